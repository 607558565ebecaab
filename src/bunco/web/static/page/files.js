/** Hands a file to the device. A page is never told whether that saved it, so nothing here says "saved". */

import { keep, recall } from "../phone/outbox.js";
import { choose, IN_A_BROWSER, NO_CONNECTION, ON_A_HOME_SCREEN, on, ROOT, request, toast } from "./dom.js";

/** @param {File} file */
function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  toast(`Look in your downloads for ${file.name}`);
  return true;
}

/** The share sheet opens only just after a tap, and making the file may have taken longer. @param {File} file */
async function share(file) {
  const where = file.type === "application/pdf" ? "Print or Save to Files" : "Save to Files";
  if ((await choose(`${file.name} is ready. In the list that opens next, tap ${where}.`, ["Open the list"])) !== 0)
    return false;
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const wasClosed = error instanceof DOMException && error.name === "AbortError";
    toast(wasClosed ? "The file wasn't saved." : "This device couldn't save the file. Please try again.", true);
    return false;
  }
}

/**
 * A Home Screen app has no downloads: a link saves nothing, or opens a preview with no way back.
 * @param {File} file @returns {Promise<boolean>} false if it is known not to be saved
 */
export const handOver = async (file) => (ON_A_HOME_SCREEN ? share(file) : download(file));

/** @param {Response} response */
export async function fileIn(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "bunco");
  const data = await response.blob();
  return new File([data], name, { type: data.type });
}

/** Notes which nights a file holds, for the first page. @param {Response} response @param {string} how */
export function noteCopy(response, how) {
  const day = new Date().toLocaleDateString("en-US", { month: "long", day: "numeric" });
  for (const [code, progress] of Object.entries(JSON.parse(response.headers.get("Bunco-Holds") ?? "{}")))
    keep(`${ROOT} copy of ${code}`, JSON.stringify({ progress, said: `${how} on ${day}.` }));
  dispatchEvent(new Event("copied"));
}

/** @param {string} code @returns {{progress: string, said: string} | null} */
export const lastCopy = (code) => JSON.parse(recall(`${ROOT} copy of ${code}`) ?? "null");

/** @param {string} code */
export const forgetCopy = (code) => keep(`${ROOT} copy of ${code}`, "null");

/** @param {Response} response */
export async function save(response) {
  if (!(await handOver(await fileIn(response)))) return false;
  noteCopy(response, ON_A_HOME_SCREEN ? "A file was shared" : "A file was sent to your downloads");
  const warning = JSON.parse(response.headers.get("Bunco-Warning") ?? '""');
  if (warning) toast(warning, true);
  return true;
}

// In the browser edition the link would go to the web host, which has no such file.
on("click", "a[download]", async (link, event) => {
  if (!(IN_A_BROWSER || ON_A_HOME_SCREEN)) return;
  event.preventDefault();
  try {
    const response = await request(link.href, {}, 120);
    if (response.ok) await save(response);
    else toast((await response.json()).error.message, true);
  } catch {
    toast(`${NO_CONNECTION}, so the file wasn't saved. Try again in a moment.`, true);
  }
});
