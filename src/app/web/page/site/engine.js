// Drives the WebAssembly module of `bindings/wasm`.
//
// The module cannot wait for bytes. So a request goes in rounds: each tells which ranges were lacking,
// those are fetched together, and only the answer of a round that lacked none is given out.

import { keyOf } from "./volume.js";

/** @import { Span, Volume } from "./volume.js" */

/** @typedef {{name: string, start: number, size: number}} Member A file in a volume. */
/** @typedef {{game: string, volume: Volume, files: Member[], isFar: boolean}} Mounted */
/** @typedef {{ok: boolean, text: string}} Answer */
/** @typedef {{memory: WebAssembly.Memory, merels_message(len: number): number, merels_answer_1(): number}} Exports */
/** @typedef {Span & {volume: Volume}} Place */

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {(unfinished: Answer) => void} [meanwhile] Gets the answer of each round that lacked sound bytes.
 */

/** The most ranges that one round fetches. */
const MOST_AT_ONCE = 1000;
/** How often damaged bytes are fetched again. */
export const SECOND_CHANCES = 2;

/** What one request has had from the volumes. */
class Supply {
  /** @type {Map<string, Uint8Array>} No volume may drop these, or the rounds might never end. */
  held = new Map();
  /** @type {Map<string, Place>} */
  lacking = new Map();
  /** @type {Map<string, number>} */
  doubts = new Map();
  /** Whether bytes of this round were damaged, and may be sound the next time. */
  isSpoilt = false;
  /** @type {unknown} An exception may not pass through the module. */
  failure;
}

export class Engine {
  #module;
  #exports;
  /** @type {Volume[]} The module knows each by its place here. */
  #volumes = [];
  /** @type {Mounted[]} */
  #games = [];
  #supply = new Supply();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
    this.#exports = this.#instance();
  }

  /** Makes `games` all that there are. Of two for one game the later counts. @param {Mounted[]} games */
  mount(games) {
    const mounted = games.map(({ game, volume, files, isFar }) => ({
      game,
      volume: { number: this.#numberOf(volume), files },
      is_far: isFar,
    }));
    this.#games = games;
    resultOf(this.#round({ mount: mounted }));
  }

  /**
   * Finds out which game the pocket file in `volume` has.
   * @param {Volume} volume
   * @returns {Promise<Mounted & {query: Record<string, string>}>}
   */
  async identify(volume) {
    const { name, size } = volume.origin;
    const files = [{ name, start: 0, size }];
    const found = resultOf(await this.request({ identify: { number: this.#numberOf(volume), files } }));
    return {
      game: found.game,
      query: found.query,
      volume,
      files: [{ name: found.name, start: 0, size }],
      isFar: false,
    };
  }

  /** @param {Uint8Array} bytes @returns {string} */
  checksum(bytes) {
    return resultOf(this.#round({ checksum: {} }, bytes));
  }

  /**
   * Asks a route of the JSON API.
   * @param {string} route
   * @param {Record<string, string>} query
   * @param {string | Uint8Array} [body]
   * @param {Options} [options]
   */
  ask(route, query, body, options) {
    return this.request({ ask: { route, query, seed: Math.floor(Math.random() * 2 ** 32) } }, body, options);
  }

  /**
   * @param {object} request
   * @param {string | Uint8Array} [body]
   * @param {Options} [options]
   * @returns {Promise<Answer>}
   */
  async request(request, body = "", { signal, meanwhile } = {}) {
    const [supply, bytes] = [new Supply(), typeof body === "string" ? new TextEncoder().encode(body) : body];
    const leash = new AbortController();
    const pull = () => leash.abort();
    const fetchFrom = async (/** @type {Volume} */ volume) => {
      const wanted = [...supply.lacking].filter(([, place]) => place.volume === volume).slice(0, MOST_AT_ONCE);
      const spans = wanted.map(([, { start, end }]) => ({ start, end }));
      const fetched = wanted.length > 0 ? await volume.fetch(spans, leash.signal) : [];
      wanted.forEach(([key], i) => fetched[i] && supply.held.set(key, fetched[i]));
    };
    signal?.addEventListener("abort", pull);
    try {
      for (;;) {
        signal?.throwIfAborted();
        const answer = this.#round(request, bytes, supply);
        if (supply.lacking.size === 0 && !supply.isSpoilt) return answer;
        meanwhile?.(answer);
        signal?.throwIfAborted();
        await Promise.all(this.#volumes.map(fetchFrom));
      }
    } finally {
      signal?.removeEventListener("abort", pull);
      // After one range has failed, the others are of no use.
      pull();
    }
  }

  /** @param {object} request @param {Uint8Array} body @returns {Answer} */
  #round(request, body = new Uint8Array(), supply = new Supply()) {
    const { memory, merels_message: message, merels_answer_1: answer } = this.#exports;
    const view = (/** @type {number} */ len) => {
      const start = message(len) >>> 0;
      return new Uint8Array(memory.buffer, start, len);
    };
    const head = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    supply.lacking.clear();
    supply.isSpoilt = false;
    this.#supply = supply;
    let text;
    try {
      const input = view(head.length + body.length);
      input.set(head);
      input.set(body, head.length);
      text = new TextDecoder().decode(view(answer()));
    } catch (cause) {
      // Nothing is known of a module's state after a trap.
      this.#exports = this.#instance();
      if (!("mount" in request)) this.mount(this.#games);
      throw new Error("merels ran out of memory, or met a fault of its own.", { cause });
    }
    if (supply.failure) throw supply.failure;
    return { ok: text.startsWith("200\n"), text: text.slice(4) };
  }

  #instance() {
    /** @type {(number: number, start: number, len: number, into: number) => boolean} */
    const read = (number, start, len, into) => {
      const bytes = this.#read(number, { start, end: start + len });
      if (bytes) new Uint8Array(this.#exports.memory.buffer, into >>> 0, len).set(bytes);
      return Boolean(bytes);
    };
    /** @type {(number: number, start: number, end: number) => void} */
    const doubt = (number, start, end) => this.#doubt(number, { start, end });
    return /** @type {Exports} */ (new WebAssembly.Instance(this.#module, { host: { read, doubt } }).exports);
  }

  /** @param {number} number @param {Span} span */
  #read(number, span) {
    const [supply, volume, key] = [this.#supply, this.#volumes[number], `${number}:${keyOf(span)}`];
    if (span.start === span.end) return new Uint8Array();
    if (!volume || supply.failure || supply.lacking.has(key)) return undefined;
    try {
      const bytes = supply.held.get(key) ?? volume.at(span);
      if (!bytes) supply.lacking.set(key, { ...span, volume });
      return bytes;
    } catch (error) {
      supply.failure = error;
      return undefined;
    }
  }

  /** @param {number} number @param {Span} span */
  #doubt(number, span) {
    const [supply, volume, key] = [this.#supply, this.#volumes[number], `${number}:${keyOf(span)}`];
    if (!volume?.origin.forget) return;
    const count = (supply.doubts.get(key) ?? 0) + 1;
    supply.doubts.set(key, count);
    supply.held.delete(key);
    supply.isSpoilt = true;
    volume.forget(span);
    if (count > SECOND_CHANCES)
      supply.failure ??= new Error(`A part of ${volume.origin.name} arrives damaged, or the file has been replaced.`);
  }

  /** @param {Volume} volume */
  #numberOf(volume) {
    if (!this.#volumes.includes(volume)) this.#volumes.push(volume);
    return this.#volumes.indexOf(volume);
  }
}

/** The JSON of an answer, or an error with the reason for a refusal. @param {Answer} answer */
export function resultOf({ ok, text }) {
  const result = JSON.parse(text);
  if (!ok) throw new Error(result.error);
  return result;
}
