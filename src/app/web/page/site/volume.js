// A run of bytes that lies elsewhere, and the ranges of it that are at hand.

/** @typedef {{start: number, end: number}} Span */

/**
 * Where bytes come from.
 * @typedef {object} Origin
 * @property {string} name
 * @property {number} size
 * @property {(span: Span) => Uint8Array | undefined} [now] The bytes, if it takes no waiting.
 * @property {(spans: Span[], signal?: AbortSignal) => Promise<Uint8Array>[]} later
 * @property {(span: Span) => void} [forget] Drops its own copy of damaged bytes. Without it they are not asked for again.
 */

/** The most bytes that stay in memory. */
const ROOM = 32 << 20;

/** @param {Span} span */
export function keyOf({ start, end }) {
  return `${start}-${end}`;
}

export class Volume {
  /** @type {Map<string, Uint8Array>} The one used last comes last. */
  #kept = new Map();
  #keptBytes = 0;
  /** @type {Map<string, Promise<Uint8Array | undefined>>} */
  #coming = new Map();

  /** @param {Origin} origin */
  constructor(origin) {
    this.origin = origin;
  }

  /** The bytes of `span`, if they are at hand. @param {Span} span */
  at(span) {
    const bytes = this.#kept.get(keyOf(span)) ?? this.origin.now?.(span);
    return bytes && this.#keep(span, bytes);
  }

  /**
   * Fetches `spans`. One that was on its way for somebody who then gave up comes as nothing.
   * @param {Span[]} spans
   * @param {AbortSignal} [signal]
   */
  fetch(spans, signal) {
    const fresh = spans.filter((span) => !this.#coming.has(keyOf(span)));
    this.origin.later(fresh, signal).forEach((coming, i) => {
      const span = /** @type {Span} */ (fresh[i]);
      const kept = coming.then(
        (bytes) => this.#keep(span, bytes),
        (error) => (signal?.aborted ? undefined : Promise.reject(error)),
      );
      this.#coming.set(
        keyOf(span),
        kept.finally(() => this.#coming.delete(keyOf(span))),
      );
    });
    return Promise.all(spans.map((span) => this.#coming.get(keyOf(span))));
  }

  /** Drops bytes that have failed a check. @param {Span} span */
  forget(span) {
    this.#drop(keyOf(span));
    this.origin.forget?.(span);
  }

  /** @param {Span} span @param {Uint8Array} bytes */
  #keep(span, bytes) {
    if (bytes.length !== span.end - span.start) throw new Error(`${this.origin.name} was cut short while in use.`);
    this.#drop(keyOf(span));
    for (const oldest of this.#kept.keys()) {
      if (this.#keptBytes + bytes.length <= ROOM) break;
      this.#drop(oldest);
    }
    this.#kept.set(keyOf(span), bytes);
    this.#keptBytes += bytes.length;
    return bytes;
  }

  /** @param {string} key */
  #drop(key) {
    this.#keptBytes -= this.#kept.get(key)?.length ?? 0;
    this.#kept.delete(key);
  }
}
