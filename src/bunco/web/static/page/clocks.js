/** Times in the reader's own zone, and countdowns that do not trust the phone's clock. */

import { all, setText } from "./dom.js";
import { refresh, whenShown } from "./page.js";

let shownAt = 0;
let movingOn = 0;

/** @type {(() => void)[]} */
const alarms = [];

/** In a timed round. A phone that is offline has only its own clock to tell it. */
export const timeIsUp = () => all(".time-left [data-countdown]")[0]?.textContent === "0:00";

/** @param {() => void} alarm */
export const whenTimeIsUp = (alarm) => alarms.push(alarm);

function tick() {
  const wasUp = timeIsUp();
  for (const clock of all("[data-countdown]")) {
    const left = Math.max(0, Math.ceil(Number(clock.dataset.countdown) - (performance.now() - shownAt) / 1000));
    setText(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  }
  if (timeIsUp() && !wasUp) for (const alarm of alarms) alarm();
}

whenShown(() => {
  shownAt = performance.now();
  tick();
  clearTimeout(movingOn);
  const [lingering] = all("[data-lingers]");
  if (lingering) movingOn = setTimeout(refresh, Number(lingering.dataset.lingers) * 1000 + 100);
  for (const time of all("time")) {
    const when = new Date(time.getAttribute("datetime") ?? "");
    if (Number.isNaN(when.getTime())) continue;
    const clock = when.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    setText(time, "clock" in time.dataset ? clock : when.toLocaleDateString([], { dateStyle: "medium" }));
  }
});
setInterval(tick, 500);
if (all("[data-tries-again]").length) setTimeout(() => location.reload(), 4000);
