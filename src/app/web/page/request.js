// How the page asks about the rules and the tables, whoever answers.

/** @import { Child } from "./dom.js" */

/** @typedef {Record<string, string | number>} Query */

/**
 * @typedef {object} Options
 * @property {string | Blob} [body]
 * @property {AbortSignal} [signal] Says that the answer is no longer wanted.
 * @property {(text: string) => void} [meanwhile] Gets the board that there is so far, while bytes are being fetched.
 * @property {boolean} [rulesOnly] Nothing is fetched, and the answer may then be `null` or lack its values.
 */

/**
 * @typedef {object} Host
 * @property {(route: string, query: Query, options?: Options) => Promise<string>} ask Fails with a {@link Refusal}.
 * @property {(query: Query) => Promise<string>} diagramAddress
 * @property {(game: string, changed: () => unknown) => Child} [keepingOf] The controls for a game's offline copy.
 * @property {(opened: (game: Record<string, string>) => unknown) => Child} [fileOpener]
 */

/** The host's reason for giving no answer. */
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
