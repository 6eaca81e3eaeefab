// The desks, in the browser's store. Where that is refused or full, they last as long as the page.
//
// All tabs of the browser share the desks. Which of them each view has open is one tab's affair.

import { queryOf } from "./api.js";
import { isBlank } from "./desk.js";

/** @import { GameQuery } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @typedef {"localStorage" | "sessionStorage"} Area */

const [DESK, NOTE] = ["merels.desk.1.", "merels.note.1."];
/** How many desks of each view are kept. */
export const KEPT = 50;

/** @type {Map<string, string>} What the browser has not taken. */
const unsaved = new Map();

/**
 * @template T
 * @param {Area} area
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Nothing if the browser refuses.
 */
function using(area, use) {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

/** @param {Area} area @param {string} key */
function read(area, key) {
  const text = unsaved.get(key);
  return text ? JSON.parse(text) : using(area, (storage) => JSON.parse(storage.getItem(key) ?? ""));
}

/** @param {Area} area @param {string} key @param {unknown} value */
function write(area, key, value) {
  const text = JSON.stringify(value);
  unsaved.set(key, text);
  using(area, (storage) => {
    storage.setItem(key, text);
    unsaved.delete(key);
  });
}

/** Whether the desk, as it was kept last, will outlast the page. @param {string} id */
export function isSaved(id) {
  return !unsaved.has(DESK + id);
}

/**
 * The desk of a place in the browser's history, unless its address is newer than what the store has.
 * @param {{id: string, isSaved: boolean} | null} state
 */
export function findAt(state) {
  return state && (state.isSaved || !isSaved(state.id)) ? find(state.id) : undefined;
}

/** @param {unknown} id @returns {Desk | undefined} */
export function find(id) {
  return read("localStorage", DESK + id)?.desk;
}

/** @returns {{desk: Desk, time: number}[]} The one used last comes first. */
export function all() {
  const keys = new Set([...(using("localStorage", Object.keys) ?? []), ...unsaved.keys()]);
  const entries = [...keys].flatMap((key) => (key.startsWith(DESK) && read("localStorage", key)) || []);
  return entries.sort((a, b) => b.time - a.time);
}

/** @param {string} id */
export function forget(id) {
  unsaved.delete(DESK + id);
  using("localStorage", (storage) => storage.removeItem(DESK + id));
}

/** @param {Desk} desk */
export function keep(desk) {
  if (!find(desk.id)) makeRoom();
  write("localStorage", DESK + desk.id, { desk, time: Date.now() });
}

function makeRoom() {
  const counts = new Map();
  for (const { desk } of all()) {
    const kind = isBlank(desk) ? "" : desk.view;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    if (counts.get(kind) > KEPT) forget(desk.id);
  }
}

/**
 * Notes a little text for this tab, such as a choice in a form.
 * @param {string} name
 * @param {string} text
 */
export function note(name, text) {
  write("sessionStorage", NOTE + name, text);
}

/** @param {string} name @returns {string | undefined} */
export function noted(name) {
  return read("sessionStorage", NOTE + name);
}

/** Makes `desk` the one that its view opens with. @param {Desk} desk */
export function layOut({ view, home, id }) {
  note(`${view} ${queryOf(home)}`, id);
}

/** @param {string} view @param {GameQuery} home */
export function laidOut(view, home) {
  return find(noted(`${view} ${queryOf(home)}`));
}
