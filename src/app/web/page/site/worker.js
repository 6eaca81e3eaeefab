// The worker that answers for a static site, so that the page never waits for the module.

import { Copy } from "./copy.js";
import { Engine } from "./engine.js";
import { Shelf } from "./shelf.js";
import { Volume } from "./volume.js";

/** @import { Listing } from "./copy.js" */
/** @import { Answer, Mounted } from "./engine.js" */
/** @import { Span } from "./volume.js" */

/** @typedef {{signal: AbortSignal, tell: (news: unknown) => void, giveUp: () => void}} Errand */
/** @typedef {Record<string, {size: number, stored: number}>} Standing How much of each game is kept. */

const site = new URL("../..", import.meta.url);
const shelf = new Shelf(site.pathname);
/** @type {{copy: Copy, volume: Volume}[]} */
let hosted = [];
/** @type {Mounted[]} The files that the user has opened. */
const own = [];

async function loadEngine() {
  const response = await fetch(new URL("../module.deflate", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the host answers with ${response.status}`);
  const inflated = response.body.pipeThrough(new DecompressionStream("deflate"));
  const headers = { "Content-Type": "application/wasm" };
  return new Engine(await WebAssembly.compileStreaming(new Response(inflated, { headers })));
}

const loaded = loadEngine().catch((cause) => {
  throw new Error(`The page’s WebAssembly module cannot be loaded: ${cause.message}. Try a reload.`, { cause });
});
/** @type {Promise<unknown>} Errands wait for it. */
let started = loaded;

/** @param {Engine} engine @returns {Standing} */
function mount(engine) {
  const games = hosted.map(({ copy: { listing, size, stored }, volume }) => {
    return { game: listing.game, files: listing.files, volume, isFar: !listing.is_small && stored < size };
  });
  engine.mount([...games, ...own]);
  return standing();
}

/** @returns {Standing} */
function standing() {
  return Object.fromEntries(hosted.map(({ copy: { listing, size, stored } }) => [listing.game, { size, stored }]));
}

/** @param {string} game */
function copyOf(game) {
  const found = hosted.find(({ copy }) => copy.listing.game === game);
  if (!found) throw new Error(`This site has no file of ${game}.`);
  return found.copy;
}

/** @param {File} file */
function fileVolume(file) {
  const now = (/** @type {Span} */ { start, end }) => {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end)));
    } catch (cause) {
      throw new Error(`${file.name} cannot be read. If it has changed or moved, open it again.`, { cause });
    }
  };
  return new Volume({ name: file.name, size: file.size, now, later: (spans) => spans.map(async (span) => now(span)) });
}

/** What the page can ask for. */
const tasks = {
  /** @param {Engine} engine @param {Listing[]} listings */
  async start(engine, listings) {
    const copies = listings.map((listing) => new Copy(listing, site, shelf, (bytes) => engine.checksum(bytes)));
    hosted = copies.map((copy) => ({ copy, volume: new Volume(copy) }));
    await Promise.all(copies.map((copy) => copy.open()));
    return mount(engine);
  },

  /** Frees the room of games that the site no longer has. */
  async tidy() {
    await shelf.keepOnly(hosted.map(({ copy }) => copy.listing.id));
  },

  /**
   * Tells of answers that are unfinished, if the page `listens`. After `once` it gives up.
   * @param {Engine} engine
   * @param {{route: string, query: Record<string, string>, body?: string | Blob, listens?: "once" | "always"}} request
   * @param {Errand} errand
   * @returns {Promise<Answer>}
   */
  async ask(engine, { route, query, body, listens }, { signal, tell, giveUp }) {
    /** One byte more than any route takes, which is enough to be refused. */
    const LONGEST = (96 << 20) + 1;
    const bytes = body instanceof Blob ? new Uint8Array(await body.slice(0, LONGEST).arrayBuffer()) : body;
    const meanwhile = (/** @type {Answer} */ answer) => {
      if (listens) tell(answer);
      if (listens === "once") giveUp();
    };
    return engine.ask(route, query, bytes, { signal, meanwhile });
  },

  /** Tells the standing as it grows. @param {Engine} engine @param {string} game @param {Errand} errand */
  async keep(engine, game, { signal, tell }) {
    await copyOf(game).keep(signal, () => tell(standing()));
    return mount(engine);
  },

  /** @param {Engine} engine @param {string} game */
  async discard(engine, game) {
    await copyOf(game).discard();
    return mount(engine);
  },

  /** Another tab may have changed it. */
  async standing() {
    await Promise.all(hosted.map(({ copy }) => copy.open()));
    return standing();
  },

  /** Gives the parameters of the file's game. @param {Engine} engine @param {File} file */
  async open(engine, file) {
    const found = await engine.identify(fileVolume(file));
    own.push(found);
    mount(engine);
    return found.query;
  },
};

/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {{id: number, task: keyof typeof tasks, subject: never}} message */
async function carryOut({ id, task, subject }) {
  const leash = new AbortController();
  running.set(id, leash);
  try {
    const tell = (/** @type {unknown} */ news) => postMessage({ id, news });
    const errand = { signal: leash.signal, tell, giveUp: () => leash.abort() };
    // The pause lets word arrive that the user has gone on.
    const turn = started.then(() => new Promise((resolve) => setTimeout(resolve)));
    const done = turn.then(async () => tasks[task](await loaded, subject, errand));
    if (task === "start") started = done;
    postMessage({ id, result: await done });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  } finally {
    running.delete(id);
  }
}

addEventListener("message", ({ data }) => (data.task ? carryOut(data) : running.get(data.id)?.abort()));
