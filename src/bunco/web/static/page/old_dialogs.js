/** Stands in for <dialog>, which iPhones have only from iOS 15.4, and for a submit event's button, which came with it. */

import { on } from "./dom.js";

/** @type {HTMLButtonElement | null} */
let pressed = null;
document.addEventListener(
  "click",
  ({ target }) => {
    pressed = target instanceof Element ? target.closest("button") : null;
    setTimeout(() => {
      pressed = null;
    });
  },
  true,
);

/** Enter in a field clicks the form's first button, so that is covered too. @param {HTMLFormElement} form */
export const submitterOf = (form) => (pressed?.form === form && pressed.type === "submit" ? pressed : null);

const sample = document.createElement("dialog");
if (!sample.showModal) {
  document.documentElement.classList.add("no-dialogs");
  Object.assign(Object.getPrototypeOf(sample), {
    /** @this {HTMLElement} */
    showModal() {
      this.setAttribute("open", "");
      this.setAttribute("role", "dialog");
      /** @type {HTMLElement | null} */ (this.querySelector("input, button"))?.focus();
    },
    /** @this {HTMLDialogElement} */
    close() {
      if (!this.hasAttribute("open")) return;
      this.removeAttribute("open");
      setTimeout(() => this.dispatchEvent(new Event("close")));
    },
  });
  on("submit", "form[method=dialog]", (form, event) => {
    event.preventDefault();
    form.closest("dialog").returnValue = submitterOf(form)?.value ?? "";
    form.closest("dialog").close();
  });
  // Nothing behind an open one takes a tap.
  document.addEventListener(
    "click",
    (event) => {
      const open = document.querySelector("dialog[open]");
      if (!open || (event.target instanceof Node && open.contains(event.target))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}
