/** "Check this device". Each trial gives an outcome, and the template has the words for it. */

import { all, byId, IN_A_BROWSER, ON_A_HOME_SCREEN, on, request, toast } from "../page/dom.js";
import { handOver, save } from "../page/files.js";
import { page } from "../page/page.js";
import { tryTheBell } from "../party/sound.js";
import { pageSize } from "./setup.js";

// Different on each visit, so that a file from an earlier check proves nothing.
const TEST_FILE = `${JSON.stringify({ "A test of Bunco, which you can delete": Date.now() })}\n`;
const report = /** @type {HTMLTextAreaElement} */ (byId("report"));

/** A browser may first have to fetch printing. @param {string} part */
const post = (part) =>
  request(`${location.pathname}/${part}`, { method: "POST", body: new URLSearchParams({ paper: pageSize }) }, 900);

/** @type {Record<string, () => Promise<string>>} */
const TRIALS = {
  async storing() {
    if (!(await post("storing")).ok) return "failed";
    return !IN_A_BROWSER || (await navigator.storage.persist()) ? "works" : "may be cleared";
  },
  async files() {
    const file = new File([TEST_FILE], "Bunco-test.jsonl", { type: "application/x-ndjson" });
    return (await handOver(file)) ? "not opened" : "not tried";
  },
  async printing() {
    const response = await post("printing").catch(() => null);
    if (!response?.headers.has("Content-Disposition")) return "no PDF";
    return (await save(response)) ? "not answered" : "not tried";
  },
  async sound() {
    tryTheBell();
    return "not answered";
  },
  // Before iOS 18.4 a Home Screen app is granted a lock that does nothing, so only she can tell.
  async awake() {
    await navigator.wakeLock.request("screen");
    return "not answered";
  },
};

function writeTheReport() {
  report.value = [
    `Bunco ${page().dataset.build}, ${IN_A_BROWSER ? "browser" : "installed"} edition`,
    ...all("[data-check]").map((check) => `${all("h2", check)[0].textContent}: ${check.dataset.check || "not tried"}`),
    `Screen: ${innerWidth} by ${innerHeight}${ON_A_HOME_SCREEN ? ", from the Home Screen" : ""}`,
    navigator.userAgent,
  ].join("\n");
}

/** @param {HTMLElement} check @param {string} outcome */
function conclude(check, outcome) {
  check.dataset.check = outcome;
  for (const words of all("[data-outcome]", check)) words.hidden = words.dataset.outcome !== outcome;
  writeTheReport();
}

on("click", "[data-try]", async (button) => {
  const check = button.closest("[data-check]");
  button.setAttribute("aria-busy", "true");
  conclude(check, await TRIALS[check.id]().catch(() => "failed"));
  button.removeAttribute("aria-busy");
});

on("click", "[data-answer]", (button) => conclude(button.closest("[data-check]"), button.dataset.answer));

on("change", "#test-file", async (field) => {
  const [file] = field.files;
  if (!file) return;
  const text = await file
    .slice(0, 1000)
    .text()
    .catch(() => "");
  field.value = "";
  if (text === TEST_FILE) conclude(byId("files"), "works");
  else toast("That isn't the test file from just now. Choose the newest one named Bunco-test.", true);
});

on("click", "#copy-report", () => {
  report.select();
  // The clipboard API is not offered on a hall's plain http address.
  toast(document.execCommand("copy") ? "Copied." : "The report is selected. Now copy it the way you'd copy any text.");
});

writeTheReport();
