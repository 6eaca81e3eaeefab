// The JSON API, and the shapes of its answers.

export { Refusal, queryOf } from "./request.js";

/** @import { Host, Options } from "./request.js" */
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
/** @typedef {import("./request.js").Query} Query */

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
 * @property {{error: string, command?: string, isPassing?: true} | null} unknown
 * @property {true} [waiting] More is being fetched: the values, or the order of the best turns.
 * @property {true} [frugal] The draws are not ranked, as that would take many more bytes.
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
 * @property {{positions: number, memory_bytes: number, disk_bytes: number, seconds: number}} [cost] Only a server has the last three.
 * @property {boolean} [solvable]
 * @property {string} [command]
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

/** Where the answers come from: the server, or on a static site the WebAssembly module. @type {Host} */
export const host = await (document.querySelector('meta[name="merels-site"]')
  ? import("./site/host.js")
  : import("./server.js"));

/** @type {(...request: Parameters<Host["ask"]>) => Promise<any>} */
const ask = async (...request) => JSON.parse(await host.ask(...request));

/** @type {() => Promise<Games>} */
export const games = () => ask("games", {});

/** @type {() => Promise<Results>} */
export const results = () => ask("results", {});

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const game = (query) => ask("game", query);

/** @type {(query: GameQuery) => Promise<GameInfo>} */
export const solve = (query) => ask("solve", query, { body: "" });

/** @type {(query: Query, options?: Options) => Promise<BoardState>} */
export const board = (query, options) => ask("board", query, options);

/** The board at once, for a caller that has no use for its values. @type {(query: Query) => Promise<BoardState>} */
export const outline = (query) => board(query, { rulesOnly: true });

/** @type {(query: Query) => Promise<{moves: {move: string}[]}>} */
export const line = (query) => ask("line", query);

/** @type {(query: Query, signal: AbortSignal) => Promise<{move: string}>} */
export const turn = (query, signal) => ask("turn", query, { signal });

/** @type {(query: Query) => Promise<{position: string}>} */
export const practice = (query) => ask("practice", query);

/** @type {(query: Query) => Promise<{hands: Record<Side, number>, side: Side}>} */
export const setup = (query) => ask("setup", query);

/** @type {(query: Query, record: string | Blob) => Promise<Study[]>} */
export const studies = (query, record) => ask("studies/read", query, { body: record });

/** @type {(study: Study, options?: Options) => Promise<Review>} */
export const review = (study, options) => ask("studies/review", {}, { ...options, body: JSON.stringify(study) });

/** @type {(all: Study[], signal: AbortSignal) => Promise<Summary>} */
export const summary = (all, signal) => ask("studies/summary", {}, { signal, body: JSON.stringify(all) });

/** @type {(all: Study[]) => Promise<string>} */
export const pgn = (all) => host.ask("studies/pgn", {}, { body: JSON.stringify(all) });

/** @type {(query: Query) => Promise<string>} */
export const puzzles = (query) => host.ask("puzzles", query);

/** @type {(query: Query, all: Study[]) => Promise<string>} */
export const puzzlesFrom = (query, all) => host.ask("studies/puzzles", query, { body: JSON.stringify(all) });

export const { diagramAddress } = host;
