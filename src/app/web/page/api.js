// The server's JSON API, and the shapes of its answers.

/** @import { Tree } from "./tree.js" */

/** @typedef {Record<string, string>} GameQuery The game and its rules, as the API takes them. */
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
 * @property {Value & {better: (Value & {move: string})[], kind: SlipKind | null}} [mistake]
 */

/** @typedef {"short" | "deep"} SlipKind */

/**
 * @typedef {object} Review
 * @property {string} [title]
 * @property {string | null} verdict
 * @property {number | null} decisive The place in `turns` of the last that changed the result.
 * @property {ReviewedTurn[]} turns
 * @property {string[]} notes
 * @property {string} [error]
 */

/**
 * A record as data.
 * @typedef {object} Study
 * @property {GameQuery} game
 * @property {string} position Where it starts; empty for the start of the game.
 * @property {Tree} tree
 * @property {[name: string, value: string][]} tags
 * @property {string} [title]
 * @property {string} [result]
 * @property {string[]} [notes] How the record was read.
 * @property {string} [error] Why it has fewer turns than the record.
 */

/**
 * @typedef {{name: string} & Record<"games" | "won" | "drawn" | "lost" | "incomplete" | "wins_given_away" |
 *   "draws_given_away" | "short" | "placing" | "moving" | "flying" | "chances" | "unpunished", number>} Standing
 */

/**
 * @typedef {object} GameRow
 * @property {number} number
 * @property {Standing} white
 * @property {Standing} black
 * @property {Side | "draw" | null} winner
 * @property {{turn: string, phase: string, kind: SlipKind | null} | null} decisive
 * @property {string} [error]
 */

/** @typedef {{games: GameRow[], players: Standing[], csv: Record<"games" | "players", string>}} Summary */

/** The server's reason for giving no answer. */
export class Refusal extends Error {
  /** @param {{error: string, command?: string}} answer */
  constructor({ error, command }) {
    super(error);
    this.command = command;
  }
}

/**
 * The parameters that are not empty, as a query that is easy to read.
 * @param {Query} parameters
 */
export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "");
  return String(new URLSearchParams(given.map(([key, value]) => [key, String(value)]))).replaceAll("%2C", ",");
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {string | Blob} [body] Makes it a POST.
 */
async function askText(route, query, body) {
  const request = body === undefined ? {} : { method: "POST", body };
  const response = await fetch(`api/${route}?${queryOf(query)}`, request).catch(() => {
    throw new Refusal({ error: "The server does not answer. Is merels serve still running?" });
  });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({ error: response.statusText })));
  return response.text();
}

/** @type {(...request: Parameters<typeof askText>) => Promise<any>} */
const ask = async (...request) => JSON.parse(await askText(...request));

/** @type {() => Promise<Games>} */
export const games = () => ask("games", {});

/** @type {() => Promise<Results>} */
export const results = () => ask("results", {});

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const game = (query) => ask("game", query);

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const solve = (query) => ask("solve", query, "");

/** @type {(query: Query) => Promise<BoardState>} */
export const board = (query) => ask("board", query);

/** @type {(query: Query) => Promise<{moves: {move: string}[]}>} */
export const line = (query) => ask("line", query);

/** @type {(query: Query) => Promise<{move: string}>} */
export const turn = (query) => ask("turn", query);

/** @type {(query: Query) => Promise<{position: string}>} */
export const practice = (query) => ask("practice", query);

/** @type {(query: Query) => Promise<{hands: Record<Side, number>, side: Side}>} */
export const setup = (query) => ask("setup", query);

/** @type {(query: Query, record: string | Blob) => Promise<Study[]>} */
export const studies = (query, record) => ask("studies/read", query, record);

/** @type {(study: Study) => Promise<Review>} */
export const review = (study) => ask("studies/review", {}, JSON.stringify(study));

/** @type {(all: Study[]) => Promise<Summary>} */
export const summary = (all) => ask("studies/summary", {}, JSON.stringify(all));

/** @type {(all: Study[]) => Promise<string>} */
export const pgn = (all) => askText("studies/pgn", {}, JSON.stringify(all));

/** @type {(query: Query) => Promise<string>} */
export const puzzles = (query) => askText("puzzles", query);

/** @type {(query: Query, all: Study[]) => Promise<string>} */
export const puzzlesFrom = (query, all) => askText("studies/puzzles", query, JSON.stringify(all));

/** @param {Query} query */
export function diagramAddress(query) {
  return `api/diagram?${queryOf(query)}`;
}
