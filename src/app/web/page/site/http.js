// A file on a web host, which may lie there in parts, read by ranges (RFC 9110, section 14).

/** @import { Origin, Span } from "./volume.js" */

/** @typedef {{url: string, size: number}} Part */

/** Ranges with no more bytes between them share a request, as one more would take longer. */
const NEAR = 8 << 10;
const LONGEST_REQUEST = 128 << 10;
/** A request that has been sent is not dropped, since that may cost its connection. So most wait here. */
const AT_ONCE = 24;
/** A connection that is silent for so many milliseconds counts as lost. */
const PATIENCE = 30_000;

/** The host sends whole files only, or compresses them, so that a range is not one of the file's bytes. */
export class NoRanges extends Error {}
export class LostConnection extends Error {}
/** The file is gone, or has another size. */
export class Replaced extends Error {}

/** @implements {Origin} */
export class HostedFile {
  #parts;
  #free = AT_ONCE;
  /** @type {(() => void)[]} */
  #queue = [];

  /** @param {string} name @param {Part[]} parts */
  constructor(name, parts) {
    this.name = name;
    this.size = 0;
    this.#parts = parts.map(({ url, size }) => ({ url, start: this.size, end: (this.size += size) }));
  }

  /** Asks the host for the sizes of the parts. @param {string} name @param {string[]} urls */
  static async at(name, urls) {
    const measure = async (/** @type {string} */ url) => {
      const { headers } = await answerTo(name, url, { method: "HEAD", signal: AbortSignal.timeout(PATIENCE) }, "0-");
      const size = Number(headers.get("Content-Length"));
      if (!size) throw new NoRanges(`The host does not tell the size of ${name}.`);
      return { url, size };
    };
    return new HostedFile(name, await Promise.all(urls.map(measure)));
  }

  /** @param {Span[]} spans @param {AbortSignal} [signal] */
  later(spans, signal) {
    /** @type {Span[]} */
    const runs = [];
    const runOf = new Map();
    for (const span of spans.toSorted((a, b) => a.start - b.start)) {
      const last = runs.at(-1);
      if (last && span.start - last.end <= NEAR && span.end - last.start <= LONGEST_REQUEST)
        last.end = Math.max(last.end, span.end);
      else runs.push({ ...span });
      runOf.set(span, runs.at(-1));
    }
    const coming = new Map(runs.map((run) => [run, this.#inTurn(run, signal)]));
    return spans.map(async (span) => {
      const run = runOf.get(span);
      const bytes = /** @type {Uint8Array} */ (await coming.get(run));
      return bytes.slice(span.start - run.start, span.end - run.start);
    });
  }

  /** Nothing is kept here, but the host may send better bytes the next time. */
  forget() {}

  /**
   * The bytes of `span` as they come.
   * @param {Span} span
   * @param {{signal?: AbortSignal, atAnyCost?: boolean}} options With the latter, a host without ranges is asked for whole parts.
   */
  async *stream({ start, end }, { signal, atAnyCost = false } = {}) {
    for (const part of this.#parts.filter((it) => it.start < end && start < it.end)) {
      const rest = { start: Math.max(start - part.start, 0), end: Math.min(end, part.end) - part.start };
      const source = { url: part.url, size: part.end - part.start };
      for (let byRange = true; rest.start < rest.end;) {
        try {
          for await (const chunk of chunks(this.name, source, rest, byRange, signal)) {
            rest.start += chunk.length;
            yield chunk;
          }
        } catch (error) {
          if (!(atAnyCost && byRange && error instanceof NoRanges)) throw error;
          byRange = false;
        }
      }
    }
  }

  /** @param {Span} span @param {AbortSignal} [signal] */
  async #inTurn(span, signal) {
    if (this.#free-- <= 0) await new Promise((resolve) => this.#queue.push(() => resolve(null)));
    try {
      signal?.throwIfAborted();
      const bytes = new Uint8Array(span.end - span.start);
      let filled = 0;
      for await (const chunk of this.stream(span)) {
        bytes.set(chunk, filled);
        filled += chunk.length;
      }
      return bytes;
    } finally {
      this.#free++;
      // The latest is for the position that the user is looking at.
      this.#queue.pop()?.();
    }
  }
}

/**
 * The bytes of `span` in one part, or the first of them, as a host may send a shorter range.
 * @param {string} name
 * @param {Part} part
 * @param {Span} span
 * @param {boolean} byRange
 * @param {AbortSignal} [signal]
 */
async function* chunks(name, { url, size }, { start, end }, byRange, signal) {
  const leash = new AbortController();
  const pull = () => leash.abort();
  let timer = setTimeout(pull, PATIENCE);
  signal?.addEventListener("abort", pull);
  try {
    signal?.throwIfAborted();
    const response = await answerTo(name, url, { signal: leash.signal }, byRange ? `${start}-${end - 1}` : "");
    let place = firstByteOf(name, response, size);
    if (place > start) throw new NoRanges(`The host sends other parts of ${name} than it is asked for.`);
    if (byRange && response.status !== 206 && end - start < size)
      throw new NoRanges(`The host sends ${name} only as a whole.`);
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    for (;;) {
      clearTimeout(timer);
      timer = setTimeout(pull, PATIENCE);
      const { value } = await reader.read().catch((cause) => Promise.reject(lost(name, cause)));
      if (!value && (place <= start || (place < end && response.status !== 206))) throw lost(name);
      if (!value || place >= end) return;
      const [from, to] = [Math.max(start - place, 0), end - place];
      place += value.length;
      if (from < value.length) yield value.subarray(from, to);
    }
  } catch (error) {
    signal?.throwIfAborted();
    // To a script, a reply that Chromium rejects for its compression looks like none at all.
    if (byRange && error instanceof LostConnection && (await isCompressed(name, url, leash.signal)))
      throw compressed(name);
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", pull);
    pull();
  }
}

/**
 * @param {string} name
 * @param {string} url
 * @param {RequestInit} init
 * @param {string} range With one, a browser also asks for no compression.
 */
async function answerTo(name, url, init, range) {
  /** @type {Record<string, string>} */
  const headers = range ? { Range: `bytes=${range}` } : {};
  // A browser's cache lets only one request at a time have a file, and might hold damaged bytes.
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch((cause) =>
    Promise.reject(lost(name, cause)),
  );
  // Some hosts answer with their front page for a file that they lack.
  const isPage = response.ok && response.headers.get("Content-Type")?.startsWith("text/html");
  if (isPage || [404, 410, 416].includes(response.status)) throw replaced(name);
  if (!response.ok) throw new Error(`The host refuses ${name}, with the status ${response.status}.`);
  return response;
}

/** Where in a part of `size` bytes the body of `response` begins. @param {string} name @param {Response} response @param {number} size */
function firstByteOf(name, { status, headers }, size) {
  if (status === 206 && isEncoded(headers)) throw compressed(name);
  const [, first, total] = headers.get("Content-Range")?.match(/^bytes (\d+)-\d+\/(\d+|\*)$/i) ?? [];
  if (status === 206 && !first)
    throw new NoRanges(`The host does not tell which part of ${name} it sends: it has to expose Content-Range.`);
  const told = status === 206 ? total : isEncoded(headers) ? undefined : headers.get("Content-Length");
  if (Number(told) >= 0 && told !== null && Number(told) !== size) throw replaced(name);
  return status === 206 ? Number(first) : 0;
}

/** @param {Headers} headers */
function isEncoded(headers) {
  return (headers.get("Content-Encoding") ?? "identity") !== "identity";
}

/** Whether the host compresses a file even when it is asked for a range. @param {string} name @param {string} url @param {AbortSignal} signal */
async function isCompressed(name, url, signal) {
  const head = (/** @type {string} */ range) =>
    answerTo(name, url, { method: "HEAD", signal }, range).catch(() => undefined);
  const [whole, part] = await Promise.all([head(""), head("0-0")]);
  return whole !== undefined && isEncoded(whole.headers) && (!part || isEncoded(part.headers));
}

/** @param {string} name */
function compressed(name) {
  return new NoRanges(`The host compresses ${name}, and so has no ranges of it.`);
}

/** @param {string} name @param {unknown} [cause] */
function lost(name, cause) {
  return new LostConnection(`The connection was lost while fetching ${name}.`, { cause });
}

/** @param {string} name */
function replaced(name) {
  return new Replaced(`${name} is missing on the host, or has been replaced.`);
}
