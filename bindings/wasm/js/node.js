// The package in Node, which also reads files.

import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { openPocket as open } from "./index.js";

/** @import { Source } from "./index.d.ts" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** The path that `place` stands for, unless it is on the web. @param {string | URL} place */
function pathOf(place) {
  if (/^https?:/i.test(String(place))) return undefined;
  return /^file:/i.test(String(place)) ? fileURLToPath(place) : String(place);
}

/** @param {string} path */
async function blobAt(path) {
  // `openAsBlob` would not say what is wrong.
  if (!(await stat(path)).isFile()) throw new Error(`${path} is not a file.`);
  return openAsBlob(path);
}

/** @param {Source} source @returns {Promise<Source>} */
async function fromDisk(source) {
  const isPlace = typeof source === "string" || source instanceof URL || Array.isArray(source);
  const paths = isPlace ? [source].flat().flatMap((place) => pathOf(place) ?? []) : [];
  if (!paths[0]) return source;
  const blobs = /** @type {Blob[]} */ (await Promise.all(paths.map(blobAt)));
  return new File(blobs, paths[0]);
}

/** @type {typeof import("./index.d.ts").openPocket} */
export async function openPocket(source, { module } = {}) {
  const own = () => (compiled ??= readFile(new URL("merels.wasm", import.meta.url)).then(WebAssembly.compile));
  return open(await fromDisk(source), { module: module ?? (await own()) });
}
