/** The second half of a double tap must not press whatever has appeared under the finger, or enter one roll twice. */

const SOON = 650; // ms
const QUICKEST_ROLL = 400; // ms
const NEAR = 30; // px
const CONTROLS = "button, a, label, summary";

const KEPT = "bunco last tap"; // the first half may have opened this page

/** @type {{control?: Element, x: number, y: number, at: number} | null} */
let last = null;

try {
  last = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  if (last) last.at -= performance.timeOrigin;
  sessionStorage.removeItem(KEPT);
  addEventListener("pagehide", () => {
    if (last)
      sessionStorage.setItem(KEPT, JSON.stringify({ x: last.x, y: last.y, at: last.at + performance.timeOrigin }));
  });
} catch {
  // Storage is turned off, so only taps on this page are compared.
}

/** @param {MouseEvent} event @param {Element} control */
function isTheSecondHalf(event, control) {
  if (!last || Math.abs(event.timeStamp - last.at) > SOON) return false;
  // Other keys may be tapped in a burst, as +1 is to count three points.
  if (control === last.control) return control.matches("[data-one-roll]") && event.timeStamp - last.at < QUICKEST_ROLL;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR;
  // A quick tap on the key next door is meant, and then the first key is still where it was.
  return isNear && !last.control?.contains(document.elementFromPoint(last.x, last.y));
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (!control || event.detail === 0) return; // 0 is a keyboard or a screen reader
    if (isTheSecondHalf(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
    }
  },
  true,
);
