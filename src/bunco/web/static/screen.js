/** The big screen turns its own pages, and fills the projector at a double-click. */

import { all, on } from "./dom.js";
import { whenShown } from "./page.js";

const A_PAGE = 7000; // ms
let turns = 0;

function showLeaf() {
  const leaves = all("[data-leaf]");
  if (!leaves.length) turns = 0;
  for (const [place, leaf] of leaves.entries()) leaf.hidden = place !== turns % leaves.length;
}

whenShown(showLeaf);
setInterval(() => {
  turns++;
  showLeaf();
}, A_PAGE);

on("dblclick", ".screen", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
