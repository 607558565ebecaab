/** The page that worker.js shows in place of the host's: lists the spare copies, and goes back when it can. */

import { all, byId, request } from "../page/dom.js";
import "../page/old_dialogs.js";
import { howRecent, keptCopies, saveCopy } from "./kept.js";

const RETRY = 3000; // ms

keptCopies().then((copies) => {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("a-copy"));
  for (const copy of copies) {
    const card = /** @type {DocumentFragment} */ (content.cloneNode(true));
    all("h2", card)[0].textContent = copy.title;
    all("b", card)[0].textContent = howRecent(copy);
    all("button", card)[0].onclick = () => saveCopy(copy);
    all("button", card)[0].classList.toggle("primary", copy === copies[0]);
    byId("copies").append(card);
  }
  byId(copies.length ? "kept" : "not-kept").hidden = false;
});

async function goBack() {
  const isBack = await request("/healthz")
    .then((response) => response.json())
    .then(({ ok }) => ok)
    .catch(() => false);
  // A dialog is part of saving a file.
  if (!isBack || all("dialog[open]").length) setTimeout(goBack, RETRY);
  else if (location.pathname.startsWith("/spare-copy/")) location.replace("/");
  else location.reload();
}
setTimeout(goBack, RETRY);
