// Values, sizes and times as a player reads them.

/** @import { Ban, BoardState, Side, Study, Value } from "./api.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];

export const SLIP_KINDS = { short: "a club player could see it", deep: "only tables could see it" };

/**
 * Such as "Ann – Ben", or else the title of the record, if it has either.
 * @param {Study} study
 */
export function playersText({ tags, title = "" }) {
  const names = SIDES.map((side) => tags.find(([tag]) => tag.toLowerCase() === side)?.[1]);
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : title;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Side} side @returns {Side} */
export function other(side) {
  return side === "white" ? "black" : "white";
}

/** @param {number} count @param {string} one @param {string} many */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * Such as "Win in 7".
 * @param {Value} value
 */
export function valueText({ result, plies }) {
  return capital(result) + (plies === null ? "" : ` in ${plies}`);
}

/**
 * The number that turns are ranked by: the depth, or from quick tables the dtz.
 * @param {Value | null | undefined} value
 */
export function distance(value) {
  return value?.plies ?? value?.dtz ?? null;
}

/**
 * Whether a value has a dtz in the place of a depth.
 * @param {Value | null | undefined} value
 */
export function isQuick(value) {
  return value?.plies === null && distance(value) !== null;
}

/**
 * A value with the number that it is ranked by, such as "Win in 7" or "Win, dtz 3".
 * @param {Value} value
 */
export function rankText(value) {
  return valueText(value) + (isQuick(value) ? `, dtz ${value.dtz}` : "");
}

/**
 * What a position's dtz means, such as "next removal within 7 plies", if it tells anything.
 * @param {BoardState} here
 */
export function progressText({ value, milestone }) {
  return milestone ? `next ${milestone} within ${counted(value?.dtz ?? 0, "ply", "plies")}` : "";
}

/**
 * The count towards the move limit and the slides that are banned, as sentences. A limit that is only
 * the referee's is shown in a game that he keeps.
 * @param {BoardState} here
 * @param {boolean} refereed
 */
export function pastTexts({ quiet: { plies, limit, by_rules }, bans }, refereed) {
  const counts = plies > 0 && limit !== null && (by_rules || refereed);
  return [...(counts ? [`${plies} of ${limit} plies without a placement or removal.`] : []), ...bans.map(banText)];
}

/**
 * What the referee's move limit does to the value, if anything.
 * @param {BoardState} here
 */
export function warningText({ warning, quiet }) {
  return warning ? `With a draw after ${quiet.limit} plies without a placement or removal, ${warning}.` : "";
}

/** @param {Ban} ban */
export function banText({ side, move, reason }) {
  return `${capital(side)} may not play ${move}: ${reason}.`;
}

/**
 * Such as "Black wins in 7", of a value for `side`.
 * @param {Value} value
 * @param {Side} side
 */
export function verdict({ result, plies }, side) {
  if (result === "draw") return "Draw";
  return `${capital(result === "win" ? side : other(side))} wins${plies === null ? "" : ` in ${plies}`}`;
}

/**
 * @param {number} amount
 * @param {[size: number, unit: string][]} units From the smallest up.
 */
function roughly(amount, units) {
  const [size, unit] = units.findLast(([least]) => amount >= least) ?? units[0] ?? [1, ""];
  return `${Number(Math.max(amount / size, 1).toPrecision(2)).toLocaleString("en")} ${unit}`;
}

/** @param {number} bytes */
export function sizeText(bytes) {
  return roughly(bytes, [
    [1e3, "kB"],
    [1e6, "MB"],
    [1e9, "GB"],
  ]);
}

/** @param {number} seconds */
export function timeText(seconds) {
  return roughly(seconds, [
    [1, "s"],
    [60, "min"],
    [3600, "h"],
  ]);
}

/** @param {number} positions */
export function positionsText(positions) {
  return `${roughly(positions, [
    [1e3, "thousand"],
    [1e6, "million"],
    [1e9, "billion"],
  ])} positions`;
}
