/** Keeps a late update from the server from moving a control out from under a finger. */

/** @type {Promise<unknown> | null} */
let press = null;
/** @type {EventTarget | null} */
let lastUsed = null;

document.addEventListener("pointerdown", (event) => {
  lastUsed = event.target; // Safari gives no focus to a clicked button or box
  press = new Promise((resolve) => {
    // A moment later, so that the click lands first; and in any case soon, as an open menu swallows the pointerup.
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => setTimeout(resolve, 30), { once: true });
    }
    setTimeout(resolve, 1500);
  });
});

document.addEventListener("focusin", (event) => {
  lastUsed = event.target;
});

export async function fingerLifted() {
  for (let waitedFor = null; waitedFor !== press; await waitedFor) waitedFor = press;
}

/** Makes a change, and scrolls so that the control in use stays where it was on the screen. @param {() => void} change */
export function keepingPlace(change) {
  const control = lastUsed instanceof Element ? lastUsed.closest("label, summary, button, input, select") : null;
  const was = control?.getBoundingClientRect();
  change();
  if (!was || !control?.isConnected || was.bottom <= 0 || was.top >= innerHeight) return;
  const moved = control.getBoundingClientRect().top - was.top;
  if (moved) scrollBy(0, moved);
}
