/** The worker that runs Bunco's Python, and answers the requests of every window. */

import { HOME, named, ROOT } from "./channels.js";
import { shrink } from "./pictures.js";
import { startPython, unpack } from "./python.js";
import { readStored, Storage } from "./storage.js";

const channel = (/** @type {"requests" | "answers" | "news"} */ what) => new BroadcastChannel(named(what));
const news = channel("news");

/** Offline, Firefox may not ask the service worker, so its cache is read instead. @param {string} name */
async function library(name) {
  try {
    return await fetch(`${HOME}library/${name}`);
  } catch {
    const kept = await caches.open(named("libraries"));
    const key = (await kept.keys()).find(({ url }) => url.startsWith(`${location.origin}${HOME}${name}-`));
    const advice = "Printing isn't set up yet. Connect to the internet just this once, and try again.";
    return (key && (await kept.match(key))) ?? new Response(advice, { status: 503 });
  }
}

/** In a worker that is then thrown away, with all the memory that it took. @param {{library: string, seconds: number}} job */
async function runApart(job) {
  const response = await library(job.library);
  if (!response.ok) return { trouble: "unavailable", message: await response.text() };
  const bundle = await response.arrayBuffer();
  const worker = new Worker(`${HOME}apart.js`, { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.started) setTimeout(resolve, job.seconds * 1000, { trouble: "slow", message: "" });
      else resolve(data);
    };
    worker.onerror = (event) => resolve({ trouble: "failed", message: event.message });
    worker.postMessage({ job, bundle }, [bundle]);
  }).finally(() => worker.terminate());
}

async function start() {
  const app = fetch(`${HOME}app.bundle`).then((response) => response.arrayBuffer());
  const [python, bundle, stored] = await Promise.all([startPython(), app, readStored()]);
  unpack(python, bundle, "/app");
  python.FS.mkdirTree("/data");
  const storage = new Storage(python.FS, "/data/bunco.db", stored);
  python.registerJsModule("bunco_browser", { root: ROOT, store: () => storage.store(), runApart, shrink });
  const engine = python.runPython(`
    import gc, sys
    gc.disable()  # until it has started
    sys.path.insert(0, "/app")
    from bunco.launch.in_browser import Engine
    Engine("/data", "${location.origin}")`);
  const trouble = await storage.store();
  if (trouble) throw new Error(trouble);
  return engine;
}

/** @param {any} engine */
function serve(engine) {
  const [answers, busy] = [channel("answers"), new Set()];
  channel("requests").onmessage = async ({ data: request }) => {
    const { id } = request;
    if (busy.has(id)) return;
    busy.add(id);
    const begin = (/** @type {number} */ status, /** @type {string} */ lines) =>
      answers.postMessage({ id, status, headers: lines.split("\n").map((line) => line.split(/:(.*)/, 2)) });
    const more = (/** @type {import("pyodide/ffi").PyProxy} */ piece) =>
      answers.postMessage({ id, piece: piece.toJs() });
    await engine.answer(request, begin, more).catch(console.error);
    answers.postMessage({ id });
    busy.delete(id);
  };
  news.onmessage = ({ data }) => {
    if (data.asking) news.postMessage({ ready: true });
    if (data.takingOver) close();
  };
  news.postMessage({ ready: true, isNew: true });
}

start().then(serve, (error) => {
  console.error(error);
  // Python's own last line says what is wrong.
  const cause = String(error.message)
    .trim()
    .split("\n")
    .pop()
    ?.replace(/^[\w.]+Error: /, "");
  const tell = () => news.postMessage({ trouble: `Bunco couldn't start. ${cause}` });
  news.onmessage = ({ data }) => data.asking && tell();
  tell();
});
