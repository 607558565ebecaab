/** The guest list's preview. The host's changes are kept in the form, and the laptop reads the list again with them. */

import { all, byId, on, request, toast } from "./dom.js";
import { fingerLifted, keepingPlace } from "./finger.js";
import { patch } from "./patch.js";

let typing = 0;
let asked = 0;

/** @param {HTMLFormElement} form @param {string} name */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {HTMLFormElement} form */
async function preview(form) {
  const mine = ++asked;
  try {
    const response = await request(form.dataset.preview ?? "", { method: "POST", body: new FormData(form) }, 60);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
    await fingerLifted();
    if (mine !== asked || !response.ok || !fresh) return;
    const shown = byId("preview").firstElementChild;
    keepingPlace(() =>
      shown && field(form, "choices").value ? patch(shown, fresh) : byId("preview").replaceChildren(fresh),
    );
    for (const option of all("#preview th select:not(:focus) [selected]")) Object.assign(option, { selected: true });
    // A control that has been used no longer follows its attributes.
    for (const control of all("#preview input")) {
      if (!(control instanceof HTMLInputElement) || control === document.activeElement) continue;
      Object.assign(
        control,
        control.type === "checkbox" ? { checked: control.defaultChecked } : { value: control.defaultValue },
      );
    }
  } catch {
    toast("The list could not be sent. If you changed the file, choose it again.", true);
  }
}

let typed = "";

/** What was chosen for a row holds only while the rows keep their numbers. @param {HTMLFormElement} form */
function stillChosen(form) {
  const [was, now] = [typed, field(form, "names").value.trimEnd()];
  typed = now;
  const { rows, names, ...others } = JSON.parse(field(form, "choices").value || "{}");
  const [before, after] = [was, now].map((text) => text.split("\n"));
  const moved = before.filter((line, place) => line !== after[place]).length;
  if (moved <= 1 && after.length >= before.length) return field(form, "choices").value;
  if (rows || names) toast("The rows have moved, so your changes to single rows were dropped.");
  return before[0] === after[0] ? JSON.stringify(others) : "";
}

/** @param {HTMLFormElement} form @param {string} choices */
function readAgain(form, choices) {
  const hasFile = Boolean(field(form, "file").value);
  byId("clear-file").hidden = !hasFile;
  byId("typed-names").hidden = hasFile;
  field(form, "choices").value = choices;
  clearTimeout(typing);
  typing = setTimeout(() => preview(form), 300);
}

on("input", "[data-previewed]", (control) =>
  readAgain(control.form, control.type === "file" ? "" : stillChosen(control.form)),
);

on("click", "[data-clear-file]", (button) => {
  field(button.form, "file").value = "";
  readAgain(button.form, "");
  field(button.form, "names").focus();
});

on("change", "[data-choice]", (control) => {
  const { choice, key } = control.dataset;
  const kept = field(control.form, "choices");
  const choices = choice === "sheet" ? { sheet: Number(control.value) } : JSON.parse(kept.value || "{}");
  if (key)
    choices[choice] = { ...choices[choice], [key]: control.type === "checkbox" ? control.checked : control.value };
  else if (choice !== "sheet") choices[choice] = control.value;
  if (choice === "names") delete choices.rows?.[key];
  kept.value = JSON.stringify(choices);
  preview(control.form);
});
