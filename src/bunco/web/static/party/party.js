/** The bell, heard, seen and felt; and the cheer for a Bunco or a prize. */

import { all, announce, byId } from "../page/dom.js";
import { page, whenShown } from "../page/page.js";
import { soundBell, soundFanfare } from "./sound.js";

const CRY = 3500; // ms that a shout stays up

/** @param {number[]} pattern */
function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @param {string} tag @param {string} name */
function add(tag, name) {
  const element = document.createElement(tag);
  element.className = name;
  return byId("party").appendChild(element);
}

function confetti() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let count = Math.min(140, innerWidth / 9); count > 0; count--) {
    const piece = add("i", "");
    piece.style.left = `${Math.random() * 100}%`;
    const fall = `translate(${Math.random() * 30 - 15}vw, 110vh) rotate3d(1, ${Math.random()}, 0.5, ${Math.random() * 4}turn)`;
    const timing = { duration: 1800 + Math.random() * 1800, delay: Math.random() * 700, easing: "ease-in" };
    piece.animate({ transform: fall }, timing).onfinish = () => piece.remove();
  }
}

/** @type {{shout: string, text: string}[]} */
const cries = [];

function nextCry() {
  const banner = add("p", "cry");
  banner.append(Object.assign(document.createElement("b"), { textContent: cries[0].shout }), cries[0].text);
  setTimeout(
    () => {
      banner.remove();
      cries.shift();
      if (cries.length) nextCry();
    },
    cries.length > 2 ? CRY / 2 : CRY,
  );
}

/** Shouts take turns, so that two Buncos at once are both read. @param {string} shout @param {string} text */
function cry(shout, text) {
  if (cries.length < 8 && cries.push({ shout, text }) === 1) nextCry();
}

/** @param {string} [shout] @param {string} [text] */
export function cheer(shout, text = "") {
  if (shout) cry(shout, text);
  if (byId("party").childElementCount < 200) confetti();
  soundFanfare();
  buzz([60, 40, 60]);
}

/** @type {string | undefined} */
let rung;

/** @param {string} token "ROUND|open", "ROUND|bell", or "" between rounds */
export function ring(token) {
  const before = rung;
  rung = token;
  if (before === undefined || before === token || !token) return;
  const [round, state] = token.split("|");
  const { bellHasRung } = page().dataset;
  if (state === "open" && before.startsWith(`${round}|`)) {
    announce("The round isn't over after all. Keep playing.");
    return cry("Keep playing!", "The round isn't over after all.");
  }
  if (cries[0]?.shout === "Keep playing!") all("#party .cry")[0]?.remove();
  const flash = add("div", "flash");
  setTimeout(() => flash.remove(), 1600);
  soundBell(state === "bell" ? 7 : 2);
  buzz(state === "bell" ? [400, 150, 400, 150, 400] : [250]);
  announce(state === "bell" ? `${bellHasRung}.` : "The round has started.");
}

/** @type {Set<string | undefined> | null} */
let cheered = null;
/** @type {string | undefined} */
let announced;
let shownPage = page();

whenShown(() => {
  const text = page().dataset.announce;
  const token = all("[data-ring]").pop()?.dataset.ring; // a practice round's, if there is one
  if (announced !== undefined && text && text !== announced) announce(text);
  announced = text;
  // A pad may have heard of the bell since this copy of the page was made, so it calls ring() itself.
  if (!document.getElementById("pad")) ring(token ?? "");
  // Don't cheer for what happened while the host was on another page.
  if (shownPage !== page() && page().classList.contains("speaker")) cheered = null;
  shownPage = page();
  const causes = all("[data-cheer]");
  for (const { dataset, textContent } of causes) {
    if (cheered && !cheered.has(dataset.cheer)) cheer(dataset.shout, textContent ?? "");
  }
  cheered = new Set(causes.map((cause) => cause.dataset.cheer));
});
