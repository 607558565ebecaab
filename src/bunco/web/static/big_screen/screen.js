/** The big screen turns its own pages, and fills the projector at a double-click. */

import { all, on } from "../page/dom.js";
import { whenShown } from "../page/page.js";

const A_PAGE = 7000; // ms
let turns = 0;

/** A long name is set smaller before any of it is cut off. @param {HTMLElement} line */
function fit(line) {
  line.style.fontSize = "";
  if (line.scrollWidth <= line.clientWidth) return;
  const scale = Math.max(Number(line.dataset.fit), (line.clientWidth - 2) / line.scrollWidth);
  line.style.fontSize = `${Number.parseFloat(getComputedStyle(line).fontSize) * scale}px`;
}

function showLeaf() {
  const leaves = all("[data-leaf]");
  if (!leaves.length) turns = 0;
  for (const [place, leaf] of leaves.entries()) leaf.hidden = place !== turns % leaves.length;
  all("[data-fit]").forEach(fit);
}

whenShown(showLeaf);
addEventListener("resize", showLeaf);
setInterval(() => {
  turns++;
  showLeaf();
}, A_PAGE);

on("dblclick", ".screen", () => {
  // Safari has these only with its prefix before 16.4, and an iPhone has neither.
  const [page, root] = /** @type {any[]} */ ([document, document.documentElement]);
  if (page.fullscreenElement ?? page.webkitFullscreenElement)
    (page.exitFullscreen ?? page.webkitExitFullscreen).call(page);
  else (root.requestFullscreen ?? root.webkitRequestFullscreen)?.call(root);
});
