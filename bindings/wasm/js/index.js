// The package in a browser. `index.d.ts` describes it.

import { Engine, resultOf } from "./engine.js";
import { HostedFile } from "./http.js";
import { Volume } from "./volume.js";

/** @import { Options, Pocket, Reader, Source, Where } from "./index.d.ts" */
/** @import { Origin, Span } from "./volume.js" */

/** The positions of one request. Each round of fetching goes through them all. */
const AT_ONCE = 100;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch(new URL("merels.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} cannot be fetched: the status is ${response.status}.`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {Source} source @returns {Promise<Origin>} */
async function originOf(source) {
  if (typeof source === "string" || source instanceof URL || Array.isArray(source)) {
    const urls = [source].flat().map(String);
    return HostedFile.at(urls[0] ?? "an empty list", urls);
  }
  if (source instanceof Uint8Array || source instanceof ArrayBuffer) {
    const bytes = source instanceof Uint8Array ? source : new Uint8Array(source);
    const now = (/** @type {Span} */ { start, end }) => bytes.subarray(start, end);
    return { name: "the data", size: bytes.length, now, later: (spans) => spans.map(async (span) => now(span)) };
  }
  /** @type {Reader["read"] | undefined} */
  const read =
    source instanceof Blob
      ? async (start, end) => new Uint8Array(await source.slice(start, end).arrayBuffer())
      : source?.read?.bind(source);
  if (!read || !Number.isSafeInteger(source.size))
    throw new TypeError("A pocket file is given by its address, its bytes, or an object with size and read.");
  const name = "name" in source ? String(source.name) : "the file";
  return { name, size: source.size, later: (spans) => spans.map(async ({ start, end }) => read(start, end)) };
}

/** @type {typeof import("./index.d.ts").openPocket} */
export async function openPocket(source, { module } = {}) {
  const own = () => (compiled ??= compile().catch((error) => ((compiled = undefined), Promise.reject(error))));
  const [origin, engine] = await Promise.all([originOf(source), (async () => new Engine(module ?? (await own())))()]);
  const found = await engine.identify(new Volume(origin));
  engine.mount([{ ...found, isFar: origin instanceof HostedFile }]);

  /** @type {(route: string, where?: Where, options?: Options, more?: object) => ReturnType<Engine["ask"]>} */
  const ask = (route, where = {}, { signal } = {}, more = {}) => {
    const given = Object.entries({ ...(typeof where === "string" ? { position: where } : where), ...more });
    const query = given.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
    return engine.ask(route, { ...Object.fromEntries(query), ...found.query }, "", { signal });
  };

  /** @type {Pocket["probeAll"]} */
  const probeAll = async (positions, { signal } = {}) => {
    const values = [];
    for (let first = 0; first < positions.length; first += AT_ONCE) {
      const body = JSON.stringify(positions.slice(first, first + AT_ONCE));
      for (const value of resultOf(await engine.request({ probe: { game: found.query } }, body, { signal }))) {
        if (value.error)
          throw new Error(positions.length > 1 ? `position ${values.length}: ${value.error}` : value.error);
        values.push(value);
      }
    }
    return values;
  };

  return {
    game: found.game,
    probeAll,
    probe: async (position, options) => /** @type {any[]} */ (await probeAll([position], options))[0],
    analyse: async (where, options) => resultOf(await ask("position", where, options, { frugal: true })),
    line: async (where, options) => resultOf(await ask("line", where, options)).moves,
    async choose(where, { level, seed, traps, signal } = {}) {
      const more = { level, seed, frugal: traps === undefined ? undefined : !traps };
      return resultOf(await ask("turn", where, { signal }, more)).move;
    },
    async diagram(where) {
      const answer = await ask("diagram", where);
      return answer.ok ? answer.text : resultOf(answer);
    },
  };
}
