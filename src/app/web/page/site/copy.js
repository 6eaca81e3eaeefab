// The browser's copy of a game on the site: the ranges that have been needed, or all of it in pieces.

import { SECOND_CHANCES } from "./engine.js";
import { HostedFile, LostConnection, NoRanges, Replaced } from "./http.js";
import { keysFrom } from "./shelf.js";

/** @import { Member } from "./engine.js" */
/** @import { Part } from "./http.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Origin, Span } from "./volume.js" */

/**
 * A volume, as `site.json` lists it. `src/app/site/volume.rs` explains the fields.
 * @typedef {object} Listing
 * @property {string} game
 * @property {string} id
 * @property {number} size
 * @property {boolean} is_small
 * @property {Member[]} files
 * @property {Part[]} parts
 * @property {number} piece
 * @property {string[]} checksums
 */

/** @implements {Origin} */
export class Copy {
  #shelf;
  #checksum;
  #hosted;
  /** @type {(Blob | undefined)[]} */
  #pieces = [];
  /** How many bytes of them the browser's store has. */
  stored = 0;
  #isReadWhole;
  /** @type {Promise<void> | undefined} */
  #readingWhole;

  /**
   * @param {Listing} listing
   * @param {URL} site
   * @param {Shelf} shelf
   * @param {(bytes: Uint8Array) => string} checksum
   */
  constructor(listing, site, shelf, checksum) {
    this.listing = listing;
    this.name = `the file of ${listing.game}`;
    this.size = listing.size;
    const parts = listing.parts.map(({ url, size }) => ({ url: new URL(url, site).href, size }));
    this.#hosted = new HostedFile(this.name, parts);
    this.#shelf = shelf;
    this.#checksum = checksum;
    this.#isReadWhole = listing.checksums.length === 1;
  }

  /** Takes up the pieces that the store has, also from another tab. */
  async open() {
    const found = await this.#shelf.get(this.listing.checksums.map((_, number) => this.#pieceKey(number)));
    this.#pieces = found.map((piece, number) => piece ?? this.#pieces[number]);
    this.stored = found.reduce((sum, piece) => sum + (piece?.size ?? 0), 0);
  }

  /** @param {Span} span */
  now(span) {
    const numbers = this.#numbersOf(span);
    const pieces = numbers.flatMap((number) => this.#pieces[number] ?? []);
    if (pieces.length < numbers.length) return undefined;
    const offset = span.start % this.listing.piece;
    const whole = pieces.length === 1 && pieces[0] ? pieces[0] : new Blob(pieces);
    try {
      return new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(whole.slice(offset, offset + span.end - span.start)),
      );
    } catch {
      // The store has been cleared meanwhile.
      this.forget(span);
      return undefined;
    }
  }

  /** @param {Span[]} spans @param {AbortSignal} [signal] */
  later(spans, signal) {
    const coming = this.#isReadWhole ? undefined : this.#ranges(spans, signal);
    return spans.map(async (span, i) => {
      try {
        if (coming) return await /** @type {Promise<Uint8Array>} */ ((await coming)[i]);
      } catch (error) {
        if (!(error instanceof NoRanges) || !this.listing.is_small) throw advised(error);
        this.#isReadWhole = true;
      }
      this.#readingWhole ??= this.#download({ mustStore: false }).finally(() => (this.#readingWhole = undefined));
      await this.#readingWhole.catch((error) => Promise.reject(advised(error)));
      return this.now(span) ?? Promise.reject(new Error(`The browser cannot hold ${this.name}.`));
    });
  }

  /** @param {Span} span */
  forget(span) {
    const numbers = this.#numbersOf(span).filter((number) => this.#pieces[number]);
    for (const number of numbers) {
      this.stored = Math.max(this.stored - (this.#pieces[number]?.size ?? 0), 0);
      this.#pieces[number] = undefined;
    }
    this.#shelf.remove([this.#rangeKey(span), ...numbers.map((number) => this.#pieceKey(number))]);
  }

  /**
   * Fetches and stores the pieces that the store lacks.
   * @param {AbortSignal} signal
   * @param {() => void} onPiece
   */
  async keep(signal, onPiece) {
    this.#pieces = [];
    await this.open();
    await this.#download({ mustStore: true, signal, onPiece }).catch((error) =>
      Promise.reject(error instanceof LostConnection ? error : advised(error)),
    );
    await this.#shelf.remove([keysFrom(this.listing.id, "range")]);
    await this.open();
  }

  /** Frees all its room. */
  async discard() {
    await this.#shelf.remove([keysFrom(this.listing.id)]);
    this.#pieces = [];
    await this.open();
  }

  /** Each from the store, or else from the host. @param {Span[]} spans @param {AbortSignal} [signal] */
  async #ranges(spans, signal) {
    const found = await this.#shelf.get(spans.map((span) => this.#rangeKey(span)));
    const lacking = spans.filter((_, i) => !found[i]);
    const coming = this.#hosted.later(lacking, signal);
    // A store that is full only costs the next visit some time.
    Promise.allSettled(coming).then((all) => {
      /** @type {[IDBValidKey, Uint8Array][]} */
      const entries = lacking.flatMap((span, i) => {
        const one = all[i];
        return one?.status === "fulfilled" ? [[this.#rangeKey(span), one.value]] : [];
      });
      if (entries.length > 0) this.#shelf.put(entries).catch(() => {});
    });
    let next = 0;
    return found.map((bytes) => (bytes ? Promise.resolve(bytes) : coming[next++]));
  }

  /** @param {{mustStore: boolean, signal?: AbortSignal, onPiece?: () => void}} options */
  async #download({ mustStore, signal, onPiece }) {
    const { piece, checksums } = this.listing;
    for (let [number, doubts] = [0, 0]; number < checksums.length;) {
      let last = number;
      while (last < checksums.length && !this.#pieces[last]) last++;
      const span = { start: number * piece, end: Math.min(last * piece, this.size) };
      const chunks = last > number ? this.#hosted.stream(span, { signal, atAnyCost: true }) : [];
      for await (const bytes of inPieces(chunks, piece)) {
        if (this.#checksum(bytes) !== checksums[number]) break;
        await this.#store(number++, new Blob([bytes]), mustStore);
        doubts = 0;
        onPiece?.();
      }
      if (number === last) number++;
      else if (++doubts > SECOND_CHANCES)
        throw new Replaced(`A part of ${this.name} arrives damaged, or the file has been replaced.`);
    }
  }

  /** @param {number} number @param {Blob} piece @param {boolean} mustStore */
  async #store(number, piece, mustStore) {
    try {
      await this.#shelf.put([[this.#pieceKey(number), piece]]);
      this.stored += piece.size;
    } catch (cause) {
      const advice = "Free some room, or leave a private window. The site goes on working online.";
      if (mustStore) throw new Error(`The browser’s store is full or refused. ${advice}`, { cause });
    }
    // The store's own blob takes no memory.
    this.#pieces[number] = (await this.#shelf.get([this.#pieceKey(number)]))[0] ?? piece;
  }

  /** @param {Span} span */
  #numbersOf({ start, end }) {
    const first = Math.floor(start / this.listing.piece);
    return Array.from({ length: Math.ceil(end / this.listing.piece) - first }, (_, i) => first + i);
  }

  /** @param {number} number */
  #pieceKey(number) {
    return [this.listing.id, "piece", number];
  }

  /** @param {Span} span */
  #rangeKey({ start, end }) {
    return [this.listing.id, "range", start, end];
  }
}

/**
 * The bytes of `chunks` in pieces of `size`, but for the last. Each is overwritten by the next.
 * @param {AsyncIterable<Uint8Array> | Uint8Array[]} chunks
 * @param {number} size
 */
async function* inPieces(chunks, size) {
  const piece = new Uint8Array(size);
  let filled = 0;
  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      const taken = chunk.subarray(0, size - filled);
      piece.set(taken, filled);
      [filled, chunk] = [(filled + taken.length) % size, chunk.subarray(taken.length)];
      if (filled === 0) yield piece;
    }
  }
  if (filled > 0) yield piece.subarray(0, filled);
}

/** `error`, with what a visitor can do about it. @param {unknown} error */
function advised(error) {
  const withAdvice = (/** @type {Error} */ cause, /** @type {string} */ advice) =>
    new Error(`${cause.message} ${advice}`, { cause });
  if (error instanceof NoRanges) return withAdvice(error, "“Keep offline”, in the list of games, fetches all of it.");
  if (error instanceof Replaced) return withAdvice(error, "If the site has changed, a reload gets the new one.");
  return error;
}
