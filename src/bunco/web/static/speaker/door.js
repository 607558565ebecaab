/** At check-in: the guest's table, large enough to read across the desk, and an empty search for the next guest. */

import { all, byId, toast } from "../page/dom.js";

/** A tap on the card itself must not fall through to the guest behind it. @param {Event} event */
function putAway({ type, target }) {
  const [card] = all("#toast .welcome");
  if (card && (type === "click") === (target instanceof Node && card.contains(target))) card.remove();
}

/** @param {[string, string]} guest a name and a table @param {string | null} also who must move */
export function welcome([name, table], also) {
  const [search] = all("[data-search]");
  if (search instanceof HTMLInputElement && search.value) {
    search.value = "";
    search.dispatchEvent(new Event("input", { bubbles: true }));
    search.focus();
  }
  if (!table) return toast(also ?? `${name} is here.`);
  const line = (/** @type {string} */ tag, /** @type {string} */ textContent) =>
    Object.assign(document.createElement(tag), { textContent });
  const card = Object.assign(document.createElement("p"), { className: "welcome" });
  card.append(
    line("span", name),
    line("b", table),
    line("span", also?.replace(`${name} is here.`, "").replace(`${name} are here.`, "") ?? ""),
  );
  byId("toast").replaceChildren(card);
  // If somebody must be told to move, the card stays up until the next tap.
  if (!card.lastChild?.textContent) setTimeout(() => card.remove(), 8000);
}

for (const type of ["pointerdown", "keydown", "click"]) document.addEventListener(type, putAway);
