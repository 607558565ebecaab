/**
 * A presenter's clicker is a keyboard with two keys. They work on the Speaker's page and own big screen.
 * A tablet that is showing the big screen has two buttons for them.
 */

import { all, on } from "../page/dom.js";
import { submit } from "../page/send.js";

/** @type {Record<string, string>} */
const MOVES = {
  PageDown: "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
};
const BOUNCE = 300; // ms

let isBusy = false;
let pressedAt = Number.NEGATIVE_INFINITY;

/** @param {KeyboardEvent} event */
function isForSomethingElse(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || all("dialog[open]").length) return true;
  const field = event.target instanceof Element && event.target.closest("input, textarea, select");
  // She may have just picked a name, and still be in its empty box.
  const isEmpty = field instanceof HTMLInputElement && field.type === "search" && !field.value;
  return Boolean(field) && event.key.startsWith("Arrow") && !isEmpty;
}

/** @param {string} move @param {Event} event @param {Element | null} [button] */
async function click(move, event, button = null) {
  if (isBusy || event.timeStamp - pressedAt < BOUNCE) return;
  [isBusy, pressedAt] = [true, event.timeStamp];
  const [[show], fields] = [all("[data-clicker]"), new FormData()];
  fields.set("move", move);
  fields.set("place", show.dataset.place ?? "");
  if (show.hasAttribute("data-in-public")) fields.set("in_public", "yes");
  await submit(show.dataset.clicker ?? "", fields, button, { seconds: 8 });
  isBusy = false;
}

document.addEventListener("keydown", (event) => {
  if (!(MOVES[event.key] && all("[data-clicker]").length) || isForSomethingElse(event)) return;
  event.preventDefault();
  if (!event.repeat) click(MOVES[event.key], event);
});

on("click", "[data-show-move]", (button, event) => click(button.dataset.showMove, event, button));
