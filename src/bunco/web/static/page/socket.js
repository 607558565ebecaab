/** Keeps in touch with the laptop: by a socket, or by polling where no socket will open. */

import { IN_A_BROWSER, request } from "./dom.js";
import { page, refresh } from "./page.js";

const QUIET = 10_000; // ms of silence before a ping
const PATIENCE = 4000; // ms to wait for a pong, or for a new socket's hello
const POLLS_FOR = 30_000; // ms before a socket is tried again
const TURNED_AWAY = 4401;

/** Dispatches "score" with a table's news, "clash" when two phones tap at once, and "link" when the connection comes or goes. */
export const news = new EventTarget();

/** @type {WebSocket | null} */
let socket = null;
/** Names the polling that is under way, to the laptop too. */
let polling = "";
let timer = 0;
let failures = 0;
let first = true;

export const isOffline = () => document.body.classList.contains("offline");

/** @param {boolean} offline */
function setOffline(offline) {
  if (offline === isOffline()) return;
  document.body.classList.toggle("offline", offline);
  news.dispatchEvent(new Event("link"));
}

/** @param {() => void} action @param {number} delay */
function next(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function connect() {
  const path = page().dataset.socket;
  if (!path) return;
  if (IN_A_BROWSER) return void (polling || poll());
  try {
    socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`);
  } catch {
    return drop();
  }
  const mine = socket;
  mine.onmessage = (event) => {
    if (socket !== mine) return;
    polling = "";
    next(ping, QUIET);
    hear(JSON.parse(event.data));
  };
  mine.onclose = (event) => {
    if (socket !== mine) return;
    if (event.code === TURNED_AWAY) refresh();
    drop();
  };
  next(drop, PATIENCE + failures * 500);
}

function drop() {
  const worked = !polling && !isOffline();
  socket?.close();
  socket = null;
  first = false;
  next(connect, worked ? 1000 + Math.random() * 2000 : POLLS_FOR);
  if (!polling) poll();
}

/** The page is offline only when this fails too. */
async function poll() {
  const mine = Math.random().toString(36).slice(2);
  const address = new URL((page().dataset.socket ?? "").replace("/live/", "/poll/"), location.href);
  address.searchParams.set("page", mine);
  polling = mine;
  try {
    for (let turn = 0; polling === mine; turn++) {
      address.searchParams.set("turn", String(turn));
      const response = await request(address.href, {}, turn ? 9 : PATIENCE / 1000);
      if ([401, 403, 503].includes(response.status)) refresh();
      if (!response.ok) throw new Error(response.statusText);
      const messages = await response.json();
      if (polling === mine) messages.forEach(hear);
    }
  } catch {
    if (polling !== mine) return;
    polling = "";
    setOffline(true);
    // Spread out, so that a hall full of phones does not come back in one instant.
    if (!socket) next(connect, Math.min(2500, 200 * 2 ** failures) * (0.5 + Math.random()));
    failures = Math.min(failures + 1, 12);
  }
}

/** @param {{type: string, build?: string, revision?: number}} message */
function hear(message) {
  if (["score", "clash"].includes(message.type)) news.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  if (message.type === "changed") refresh();
  if (message.type !== "hello") return;
  if (message.build !== page().dataset.build) return location.reload();
  if (!first || String(message.revision) !== page().dataset.revision) refresh();
  first = false;
  failures = 0;
  setOffline(false);
}

let pinging = 0;

/** Checks the connection now, for when there is reason to doubt it. */
export function ping() {
  if (!socket) return polling ? void poll() : next(connect, 0);
  if (socket.readyState !== WebSocket.OPEN || pinging === timer) return;
  socket.send("ping");
  next(drop, PATIENCE);
  pinging = timer;
}

export function keepInTouch() {
  connect();
  document.addEventListener("visibilitychange", () => document.hidden || ping());
  addEventListener("pageshow", (event) => event.persisted && ping());
  addEventListener("online", ping);
  addEventListener("offline", ping);
}
