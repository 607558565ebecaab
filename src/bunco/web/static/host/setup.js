/** Setting up a night: the forecast and the paper size. */

import { all, byId, on, request, toast } from "../page/dom.js";
import { fingerLifted } from "../page/finger.js";
import "./guest_preview.js";
import { whenShown } from "../page/page.js";

// Enter in one of these would send the whole form, and start a night that is only half filled in.
on(
  "keydown",
  "form[data-preview] input:not([type]), [data-enter-moves-on] input, [data-planner] input",
  (field, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const planner = field.closest("[data-planner]");
    if (planner) return all("[data-plan]", planner)[0].click();
    const fields = [...field.form.elements];
    fields[fields.indexOf(field) + 1].focus();
  },
);

/** @param {ReadableStream<Uint8Array>} body */
async function* messages(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + decoder.decode(read.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

on("click", "[data-plan]", async (button) => {
  const bar = document.createElement("progress");
  bar.setAttribute("aria-label", "Working out the estimate");
  byId("plan").replaceChildren(bar);
  button.setAttribute("aria-busy", "true");
  try {
    const response = await request(button.dataset.plan, { method: "POST", body: new FormData(button.form) }, 300);
    if (!response.ok || !response.body) return toast((await response.json()).error.message, true);
    for await (const message of messages(response.body)) {
      await fingerLifted();
      if (message.html) byId("plan").innerHTML = message.html;
      else bar.value = message.progress;
    }
  } catch {
    toast("The estimate didn't finish. Please try again.", true);
  } finally {
    bar.remove();
    button.removeAttribute("aria-busy");
  }
});

export let pageSize = /^en$|-(US|CA|MX|PH)$/i.test(navigator.language) ? "letter" : "a4";
on("change", "select[data-paper]", (field) => {
  pageSize = field.value;
  showPageSize();
});
function showPageSize() {
  for (const field of all("[data-paper]")) /** @type {HTMLInputElement} */ (field).value = pageSize;
}
whenShown(showPageSize);

// A stand-in is for somebody who is away, so the two boxes go together.
on("input", ".regular input", (field) => {
  const [away, standIn] = field.closest(".regular").querySelectorAll("input");
  if (field === standIn) away.checked = true;
  else if (!away.checked) standIn.value = "";
});

// An estimate is for the rules as they were.
on("input", "form", () => all("#plan .preview")[0]?.remove());
