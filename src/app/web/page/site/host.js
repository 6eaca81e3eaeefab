// The answers on a static site: from the worker, or from `site.json` where they are known beforehand.

import { Refusal, queryOf } from "../request.js";
import { fileForm, keepingControls } from "./offline.js";

/** @import { BoardState, GameInfo, GameQuery } from "../api.js" */
/** @import { Host } from "../request.js" */

const NO_TABLES = "This site has no tables for this position.";
/** A board without values is not worth drawing for fewer milliseconds. */
const BLINK = 60;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Map<number, (message: {result?: any, error?: string, news?: any}) => void>} */
const awaited = new Map();
let [count, fault] = [0, ""];
worker.addEventListener("message", ({ data }) => awaited.get(data.id)?.(data));
worker.addEventListener("error", () => {
  fault = "The page’s worker cannot be started. Try a reload.";
  awaited.forEach((hear) => hear({ error: fault }));
});

/**
 * Has the worker do one of its tasks.
 * @param {string} task
 * @param {unknown} [subject]
 * @param {{signal?: AbortSignal, onNews?: (news: any) => void}} [options]
 * @returns {Promise<any>}
 */
function send(task, subject, { signal, onNews } = {}) {
  const id = count++;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    if (fault) throw new Refusal({ error: fault });
    const cancel = () => {
      awaited.delete(id);
      worker.postMessage({ id });
      reject(signal?.reason);
    };
    awaited.set(id, ({ result, error, news }) => {
      if (news) return onNews?.(news);
      awaited.delete(id);
      signal?.removeEventListener("abort", cancel);
      return error === undefined ? resolve(result) : reject(new Refusal({ error }));
    });
    signal?.addEventListener("abort", cancel);
    worker.postMessage({ id, task, subject });
  });
}

const listed = fetch(new URL("../site.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => Promise.reject(new Error("The list of this site’s games cannot be loaded. Try a reload.")));
const started = listed.then(({ volumes }) => send("start", volumes));
started.catch(() => {});

/** @type {Promise<boolean> | undefined} */
let installing;

/** Has the browser keep the page itself, and gives whether it does. That takes HTTPS or loopback. */
function install() {
  const register = async () => {
    if (!navigator.serviceWorker) return started.then(() => send("tidy")).then(() => false);
    const registration = await navigator.serviceWorker.register(new URL("../../service.js", import.meta.url));
    // Registering again does not ask the host for a newer version.
    if (!registration.installing) await registration.update();
    const coming = registration.installing ?? registration.waiting;
    while (coming && !["activated", "redundant"].includes(coming.state))
      await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
    if (coming?.state === "redundant" || !(await caches.match(import.meta.url)))
      throw new Error("It keeps another version of the page, or none.");
    // Only the host's latest page may say which games are no longer needed.
    await started.then(() => send("tidy"));
    return true;
  };
  return (installing ??= register().catch(() => Boolean((installing = undefined))));
}

/** @type {Host["ask"]} */
export async function ask(route, query, { body, signal, meanwhile, rulesOnly } = {}) {
  const known = await listed;
  if (route === "games" || route === "results") return JSON.stringify(known[route]);
  const named = route === "game" && known.games.games.find((/** @type {GameInfo} */ it) => isSame(it.query, query));
  if (named) return JSON.stringify(named);
  await started;

  const request = { route, query: Object.fromEntries(new URLSearchParams(queryOf(query))), body };
  const answer = await (rulesOnly
    ? unfetched(request)
    : route === "board"
      ? board(request, signal, meanwhile)
      : send("ask", request, { signal }));
  // Until now it would have taken bandwidth from the first values.
  if (!rulesOnly) install();
  if (!answer.ok) throw new Refusal(withoutCommand(JSON.parse(answer.text)));
  if (route !== "board") return answer.text;
  const here = JSON.parse(answer.text);
  return JSON.stringify({ ...here, unknown: here.unknown && withoutCommand(here.unknown) });
}

/** @param {GameQuery} one @param {import("../request.js").Query} other */
function isSame(one, other) {
  const sorted = (/** @type {typeof other} */ query) => queryOf(query).split("&").sort().join("&");
  return sorted(one) === sorted(other);
}

/** A visitor has no program to solve with. @param {{error: string, command?: string}} refusal */
function withoutCommand(refusal) {
  return refusal.command ? { error: NO_TABLES } : refusal;
}

/** The first answer, finished or not. @param {{route: string}} request */
function unfetched(request) {
  return new Promise((resolve, reject) => {
    const onNews = (/** @type {{text: string}} */ { text }) => {
      resolve({ ok: true, text: request.route === "board" ? JSON.stringify(unfinished(text)) : "null" });
    };
    send("ask", { ...request, listens: "once" }, { onNews }).then(resolve, reject);
  });
}

/**
 * A board that cannot get its values still comes, with the reason.
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @param {(text: string) => void} [meanwhile]
 */
async function board(request, signal, meanwhile) {
  /** @type {BoardState | undefined} */
  let latest;
  let timer = 0;
  const onNews = (/** @type {{text: string}} */ { text }) => {
    const here = unfinished(text);
    if (latest && Boolean(here.value) === Boolean(latest.value)) return;
    latest = here;
    clearTimeout(timer);
    timer = window.setTimeout(() => meanwhile?.(JSON.stringify(here)), BLINK);
  };
  try {
    return await send("ask", { ...request, listens: "always" }, { signal, onNews });
  } catch (error) {
    if (!latest || !(error instanceof Refusal)) throw error;
    const unknown = { error: error.message, isPassing: true };
    return { ok: true, text: JSON.stringify({ ...withoutValues(latest), waiting: undefined, unknown }) };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A board for which bytes were lacking. It has all of its values or none, as some would mislead.
 * @param {string} text
 * @returns {BoardState}
 */
function unfinished(text) {
  /** @type {BoardState} */
  const here = { ...JSON.parse(text), waiting: true, unknown: null, hint: null };
  return [here, ...here.moves, ...here.steps].every(({ value }) => value) ? here : withoutValues(here);
}

/** @param {BoardState} here @returns {BoardState} */
function withoutValues(here) {
  const moves = here.moves.map((turn) => ({ ...turn, value: null, trap: null }));
  return { ...here, value: null, moves, steps: here.steps.map((step) => ({ ...step, value: null })) };
}

/** @type {string[]} Those of the last pictures. */
const addresses = [];

/** @type {Host["diagramAddress"]} */
export async function diagramAddress(query) {
  const KEPT = 16;
  const svg = await ask("diagram", query, { rulesOnly: true });
  const address = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  addresses.push(address);
  addresses.splice(0, addresses.length - KEPT).forEach((old) => URL.revokeObjectURL(old));
  return address;
}

/** @type {Host["keepingOf"]} */
export const keepingOf = keepingControls({
  standing: () => started.then(() => send("standing")),
  keep: (game, signal, onNews) => send("keep", game, { signal, onNews }),
  discard: (game) => send("discard", game),
  install,
});

/** @type {Host["fileOpener"]} */
export const fileOpener = (opened) =>
  fileForm(async (file) => {
    const [{ games }] = await Promise.all([listed, started]);
    const query = await send("open", file);
    const entry = JSON.parse((await send("ask", { route: "game", query })).text);
    const place = games.games.findIndex((/** @type {GameInfo} */ { game }) => game === entry.game);
    games.games[place < 0 ? games.games.length : place] = entry;
    await opened(query);
  });
