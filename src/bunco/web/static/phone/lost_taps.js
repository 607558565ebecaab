/** Offers the taps that a restored night has lost: to the table if their round is on the pad, or else to the Speaker. */

import { choose } from "../page/dom.js";
import { refresh } from "../page/page.js";
import { sameRound } from "./outbox.js";
import { lostTapsQuestion } from "./pad_words.js";

/** @type {Fate[]} */
const FATES = ["send", "drop"];
let offering = false;

/** @param {import("./outbox.js").Outbox} outbox @param {() => import("./pad.js").Pad | null} shownPad */
export async function offerLostTaps(outbox, shownPad) {
  const firstLost = () => outbox.taps.find((tap) => tap.lost);
  if (offering || !firstLost()) return;
  offering = true;
  await refresh(); // the restored night may be in another round than the page is
  for (let lost = firstLost(); lost; lost = firstLost()) {
    const [pad, first] = [shownPad(), lost];
    if (pad?.follows({ token: lost.token, table: lost.command.table })) {
      const held = outbox.taps.filter((tap) => !tap.seq && sameRound(tap, first));
      const question = lostTapsQuestion(pad.state, pad.score, held);
      // A question that is closed unanswered loses nothing either.
      const labels = ["Use this phone's score", "Use the saved score"];
      const answer = await choose(question, labels, `Let the ${pad.state.words.speaker} decide`);
      outbox.settle(lost, FATES[answer] ?? "set aside");
      pad.resume();
      pad.draw();
    } else outbox.settle(lost, "set aside");
  }
  offering = false;
}
