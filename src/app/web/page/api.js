// The server's JSON API, and the shapes of its answers.

import { queryOf } from "./address.js";

/** @import { GameQuery } from "./address.js" */

/** @typedef {"white" | "black"} Side */
/** @typedef {{result: "win" | "draw" | "loss", plies: number | null, dtz?: number | null}} Value */
/** @typedef {Record<Side, string[]>} Men */
/** @typedef {{move: string, from: string | null, to: string | null, removes: string[]}} Parts */
/** @typedef {Parts & {value: Value | null, flies: boolean}} Step */
/** @typedef {Parts & {value: Value | null, notes: string[], trap: string | null}} Choice */
/** @typedef {Parts & {from: string, to: string, side: Side, reason: string}} Ban */
/** @typedef {{winner: Side | null, reason: string}} Ending */
/** @typedef {{files: number, points: {name: string, column: number, row: number}[], edges: [string, string][]}} Layout */
/** @typedef {Record<string, string | number>} Query */

/**
 * @typedef {object} BoardState
 * @property {string} position
 * @property {string | null} fen
 * @property {Men} men
 * @property {Record<Side, number>} hands
 * @property {Side} side
 * @property {boolean} removing
 * @property {Ending | null} ending
 * @property {Ending | null} referee
 * @property {{plies: number, limit: number | null, by_rules: boolean}} quiet
 * @property {Ban[]} bans
 * @property {Value | null} value
 * @property {string | null} warning What the referee's move limit does to the value.
 * @property {string | null} hint The best turn under that limit.
 * @property {string} [milestone] What the dtz counts up to, such as "removal".
 * @property {{error: string, command?: string} | null} unknown
 * @property {(Parts & {side: Side, notes: string[]})[]} played
 * @property {Choice[]} moves
 * @property {Step[]} steps
 */

/**
 * @typedef {object} GameInfo
 * @property {string} game
 * @property {string} name
 * @property {string} title
 * @property {GameQuery} query
 * @property {[number, number]} men
 * @property {Record<string, string>} rules The word for each option.
 * @property {Layout} layout
 * @property {number} tables
 * @property {number} solved_tables
 * @property {boolean} results_only
 * @property {true} [pocket]
 * @property {boolean} [quick]
 * @property {Value | null} start
 * @property {{positions: number, memory_bytes: number, disk_bytes: number, seconds: number}} cost
 * @property {boolean} solvable
 * @property {string} command
 */

/**
 * @typedef {object} Games
 * @property {GameInfo[]} games
 * @property {{name: string, about: string, reads_tables: boolean}[]} levels
 * @property {{name: string, label: string, choices: [word: string, entry: string][]}[]} options
 */

/**
 * @typedef {object} Opening
 * @property {string} game
 * @property {string} title
 * @property {GameQuery} query
 * @property {"tables" | "manifest"} source
 * @property {Value} start
 * @property {Record<string, Value>} first_moves
 * @property {string[] | null} line
 */

/** @typedef {{results: Opening[], full_boards: {count: number, up_to_symmetry: number, moves: string[]}, problems: string[]}} Results */

/**
 * @typedef {object} ReviewedTurn
 * @property {string} move
 * @property {Value["result"] | null} result
 * @property {number | null} plies
 * @property {number | null} [dtz]
 * @property {number} number
 * @property {Side} side
 * @property {Value & {better: (Value & {move: string})[]}} [mistake]
 * @property {string} [comment]
 */

/**
 * @typedef {object} Review
 * @property {number} games
 * @property {GameQuery} query The game that it is reviewed as.
 * @property {string} [title]
 * @property {Record<string, string>} tags
 * @property {string} start
 * @property {ReviewedTurn[]} turns
 * @property {string[]} notes
 * @property {string} [error]
 */

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} [request]
 */
async function ask(route, query, request) {
  const response = await fetch(`api/${route}?${queryOf(query)}`, request).catch(() => {
    throw new Error("The server does not answer. Is merels serve still running?");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  // A review that stops at a fault is still worth showing as far as it goes.
  if (!response.ok && !answer.turns?.length) throw Object.assign(new Error(answer.error), { command: answer.command });
  return answer;
}

/** @type {() => Promise<Games>} */
export const games = () => ask("games", {});

/** @type {() => Promise<Results>} */
export const results = () => ask("results", {});

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const game = (query) => ask("game", query);

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const solve = (query) => ask("solve", query, { method: "POST" });

/** @type {(query: Query) => Promise<BoardState>} */
export const board = (query) => ask("board", query);

/** @type {(query: Query) => Promise<{moves: {move: string}[]}>} */
export const line = (query) => ask("line", query);

/** @type {(query: Query) => Promise<{move: string}>} */
export const turn = (query) => ask("turn", query);

/** @type {(query: Query) => Promise<Value & {position: string, side: Side}>} */
export const practice = (query) => ask("practice", query);

/** @type {(query: Query, record: string | Blob) => Promise<Review>} */
export const review = (query, record) => ask("review", query, { method: "POST", body: record });

/** @param {Query} query */
export function diagramAddress(query) {
  return `api/diagram?${queryOf(query)}`;
}
