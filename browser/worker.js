/** The service worker. It keeps Bunco's files, and passes the app's requests to the engine. */

/** @typedef {{from: string, bytes: number, sha256: string, type: string, packed: boolean}} Shipped */

/** The build fills this in. @type {{version: string, files: Record<string, Shipped>, libraries: Record<string, Shipped>}} */
const BUILD = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// As in channels.js, which not every browser's service worker can import.
const HOME = new URL(".", worker.location.href).pathname;
const ROOT = `${HOME}app`;
const named = (/** @type {string} */ what) => `bunco ${HOME} ${what}`;
const [FILES, LIBRARIES] = [named(`files ${BUILD.version}`), named("libraries")];
const [requests, answers, news] = ["requests", "answers", "news"].map((what) => new BroadcastChannel(named(what)));

/** Checked against the build, so that two versions can never mix. @param {Shipped} file @param {(bytes: number) => void} got */
async function download(file, got) {
  const response = await fetch(HOME + file.from, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${file.from} is missing from the web host.`);
  const counted = new TransformStream({
    transform(piece, next) {
      got(piece.length);
      next.enqueue(piece);
    },
  });
  const data = await new Response(response.body.pipeThrough(counted)).arrayBuffer();
  const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))];
  if (hash.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== file.sha256)
    throw new Error(`${file.from} was damaged on the way.`);
  const unpacked = file.packed && new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked ? await new Response(unpacked).blob() : data, {
    headers: { "Content-Type": file.type },
  });
}

/** @param {string} doing @param {Shipped[]} files @param {() => boolean} isUnasked */
function progress(doing, files, isUnasked) {
  const whole = files.reduce((sum, file) => sum + file.bytes, 0);
  let [done, told] = [0, -1];
  return (/** @type {number} */ bytes) => {
    done += bytes;
    const percent = Math.floor((100 * done) / whole);
    if (percent > told) news.postMessage({ doing: `${doing} ${percent}%`, share: done / whole, unasked: isUnasked() });
    told = percent;
  };
}

/** @param {unknown} error */
const why = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? "This device's storage is full. Free up some space, and try again."
    : `Connect to the internet just this once, and try again. (${/** @type {Error} */ (error).message})`;

async function install() {
  try {
    const [cache, kept] = await Promise.all([caches.open(FILES), caches.open(LIBRARIES)]);
    const doing = "Downloading Bunco. After this, it works with no internet.";
    const got = progress(doing, Object.values(BUILD.files), () => true);
    await Promise.all(
      Object.entries(BUILD.files).map(async ([name, file]) => cache.put(HOME + name, await download(file, got))),
    );
    // Printing that worked offline must go on doing so.
    for (const [name, file] of Object.entries(BUILD.libraries)) {
      const isWanted = name !== "typst" || (await kept.keys()).some((key) => key.url.includes(`/${name}-`));
      if (isWanted && !(await kept.match(HOME + file.from)))
        await kept.put(HOME + file.from, await download(file, () => {}));
    }
  } catch (error) {
    news.postMessage({ trouble: `Bunco couldn't be downloaded. ${why(error)}`, unasked: true });
    throw error;
  }
}

async function tidy() {
  for (const name of await caches.keys())
    if (name.startsWith(named("files")) && name !== FILES) await caches.delete(name);
  const [kept, wanted] = [await caches.open(LIBRARIES), Object.values(BUILD.libraries).map((file) => HOME + file.from)];
  for (const key of await kept.keys()) if (!wanted.includes(new URL(key.url).pathname)) await kept.delete(key);
  await worker.clients.claim();
}

let waitingToPrint = 0;

/** One at a time, so that a host who prints joins the download that is under way. @param {Shipped} file @param {Cache} kept */
const keep = (file, kept) =>
  navigator.locks.request(named(file.from), async () => {
    const got = progress("Setting up printing:", [file], () => !waitingToPrint);
    if (!(await kept.match(HOME + file.from))) await kept.put(HOME + file.from, await download(file, got));
  });

/** @param {string} name @param {string} how "?if-here" fetches nothing, and "?ahead" fetches in silence */
async function library(name, how) {
  const [file, kept] = [BUILD.libraries[name], await caches.open(LIBRARIES)];
  if (!how) waitingToPrint++;
  try {
    if (how !== "?if-here") await keep(file, kept);
    if (how === "?ahead") return new Response();
  } catch (error) {
    return new Response(`Printing isn't set up yet. ${why(error)}`, { status: 503 });
  } finally {
    if (!how) waitingToPrint--;
  }
  return (await kept.match(HOME + file.from)) ?? new Response("", { status: 404 });
}

/** @type {Map<string, {message: object, started: boolean, hear: (answer: any) => void}>} */
const waiting = new Map();
answers.onmessage = ({ data }) => waiting.get(data.id)?.hear(data);
// What the last engine left unanswered goes to the next. A tap or a form counts once, however often it is sent.
news.onmessage = ({ data }) => {
  for (const { message, started } of data.isNew ? waiting.values() : []) if (!started) requests.postMessage(message);
};

/** @param {Request} request @param {URL} address @returns {Promise<Response>} */
async function ask(request, address) {
  const [id, path] = [crypto.randomUUID(), address.pathname.slice(ROOT.length) || "/"];
  const { method, headers } = request;
  const message = {
    id,
    method,
    path,
    query: address.search.slice(1),
    headers: [...headers],
    body: await request.arrayBuffer(),
  };
  return new Promise((resolve) => {
    /** @type {ReadableStreamDefaultController} */
    let body;
    const stream = new ReadableStream({
      start(controller) {
        body = controller;
      },
      cancel: () => void waiting.delete(id),
    });
    const entry = {
      message,
      started: false,
      hear(/** @type {{status?: number, headers?: [string, string][], piece?: Uint8Array}} */ answer) {
        if (answer.piece) return body.enqueue(answer.piece);
        if (!answer.status) return waiting.delete(id) && body.close();
        entry.started = true;
        const elsewhere = new Headers(answer.headers).get("location");
        resolve(elsewhere ? Response.redirect(new URL(elsewhere, address), 303) : new Response(stream, answer));
      },
    };
    waiting.set(id, entry);
    requests.postMessage(message);
  });
}

/** @param {Request} request @param {URL} address */
async function answer(request, address) {
  const [name, cache] = [address.pathname.slice(HOME.length), await caches.open(FILES)];
  if (name.startsWith("library/")) return library(name.slice("library/".length), address.search);
  const kept = await cache.match(HOME + (name || "index.html"));
  if (kept) return kept;
  if (!`${address.pathname}/`.startsWith(`${ROOT}/`)) return fetch(request);
  const hasAnEngine = async () => (await navigator.locks.query()).held?.some((lock) => lock.name === named("engine"));
  if (request.mode === "navigate" && !(await hasAnEngine()))
    return Response.redirect(new URL(`${HOME}#${address.pathname.slice(ROOT.length)}${address.search}`, address), 303);
  const response = await ask(request, address);
  if (response.headers.get("Cache-Control")?.includes("immutable"))
    cache.put(address.pathname, response.clone()).catch(() => {});
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(tidy()));
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const address = new URL(event.request.url);
  if (address.origin === worker.location.origin && address.pathname.startsWith(HOME))
    event.respondWith(answer(event.request, address));
});
