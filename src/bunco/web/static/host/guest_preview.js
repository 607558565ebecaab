/** The guest list's preview. The host's changes are kept in the form, and the laptop reads the list again with them. */

import { all, byId, on, request, toast } from "../page/dom.js";
import { fingerLifted, keepingPlace } from "../page/finger.js";
import { whenShown } from "../page/page.js";
import { patch } from "../page/patch.js";

let typing = 0;
let asked = 0;
/** The list or an answer has changed since the preview was drawn. */
let isStale = false;
/** She pressed the button that saves while the preview was stale. */
let wantsToSave = false;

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
    isStale = false;
    for (const option of all("#preview th select:not(:focus) [selected]")) Object.assign(option, { selected: true });
    // A control that has been used no longer follows its attributes.
    for (const control of all("#preview input")) {
      if (!(control instanceof HTMLInputElement) || control === document.activeElement) continue;
      Object.assign(
        control,
        control.type === "text" ? { value: control.defaultValue } : { checked: control.defaultChecked },
      );
    }
    if (wantsToSave) goToAQuestion();
    wantsToSave = false;
  } catch {
    toast("We couldn't read your list. If you changed the file, choose it again.", true);
  }
}

function goToAQuestion() {
  const [first] = all("#preview [data-unanswered]");
  first?.scrollIntoView({ block: "center" });
  if (first) all("input", first)[0].focus({ preventScroll: true });
}

// The form is sent all the same: the laptop decides, and says why it refused.
on("submit", "form[data-preview]", () => {
  if (isStale) wantsToSave = true;
  else goToAQuestion();
});

/** Her answers are kept, since they name headings and rows, and not their places. @param {HTMLFormElement} form */
function readAgain(form) {
  const hasFile = Boolean(field(form, "file").value);
  byId("clear-file").hidden = !hasFile;
  byId("typed-names").hidden = hasFile;
  [isStale, wantsToSave] = [true, false];
  clearTimeout(typing);
  typing = setTimeout(() => preview(form), 300);
}

/** Answers about a file that she chose by mistake must not be saved with the right one. @param {HTMLFormElement} form */
function startOver(form) {
  field(form, "choices").value = "";
  readAgain(form);
}

on("input", "[data-previewed]", (control) => (control.type === "file" ? startOver : readAgain)(control.form));

on("click", "[data-clear-file]", (button) => {
  field(button.form, "file").value = "";
  startOver(button.form);
  field(button.form, "names").focus();
});

on("change", "[data-choice]", (control) => {
  const { choice, yes, row, seats } = control.dataset;
  const kept = field(control.form, "choices");
  const choices = JSON.parse(kept.value || "{}");
  choices[choice] = yes ? (control.checked ? yes : "no") : control.value;
  if (row) {
    // Typing names into a row also checks it.
    choices[`row ${row}`] = all("[data-yes]", control.closest("tr"))[0].dataset.yes;
    choices[`seats ${row}`] = seats;
  }
  kept.value = JSON.stringify(choices);
  [isStale, wantsToSave] = [true, false];
  preview(control.form);
});

/** Names that are typed but not yet saved outlast a look at another page, and a reload. */
const draftKey = () => `bunco names ${location.pathname}`;

/** @param {() => void} work */
function ifStorageIsOn(work) {
  try {
    work();
  } catch {
    // It was only a courtesy.
  }
}

on("input", "[data-draft]", (box) => ifStorageIsOn(() => sessionStorage.setItem(draftKey(), box.value)));
on("accepted", "form[data-preview]", () => ifStorageIsOn(() => sessionStorage.removeItem(draftKey())));
whenShown(() =>
  ifStorageIsOn(() => {
    const [box] = all("[data-draft]");
    const draft = box && sessionStorage.getItem(draftKey());
    if (!(box instanceof HTMLTextAreaElement && box.form && draft) || box.value) return;
    box.value = draft;
    readAgain(box.form);
  }),
);

// On a slow network she can paste the names or choose the file before this script has come.
for (const control of all("[data-previewed]")) {
  const { form, value } = /** @type {HTMLInputElement} */ (control);
  if (form && value) control.dispatchEvent(new Event("input", { bubbles: true }));
}
