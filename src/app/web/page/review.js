// Review: a recorded game with a graph of its value, and the turns that changed its result.

import { queryOf } from "./address.js";
import * as api from "./api.js";
import { button, card, html, menu, numbers, row } from "./dom.js";
import { graph } from "./graph.js";
import { badge, score, valueStatus } from "./parts.js";
import { capital, other, valueText, verdict } from "./words.js";

/** @import { Review, ReviewedTurn, Value } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Moment } from "./graph.js" */

/**
 * The game under review, from which the line on the board may branch off.
 * @type {{report: Review, record: string | Blob, number: number, game: string, position: string, line: string[]} | undefined}
 */
let shown;
/** Kept between drawings, with what was pasted into it. */
const field = html("textarea", { rows: 6, spellcheck: "false", placeholder: "1. d6 f4 2. d2 b4 …" });
/**
 * The choices of `--format`, which a note names where a record can be read in two ways.
 * @type {[string, string][]}
 */
const FORMATS = [
  ["", "Tell from the record"],
  ["playok", "playok: points from 1"],
  ["openspiel", "openspiel: actions from 0"],
  ["numbered", "numbered: rows begin with their number"],
  ["unnumbered", "unnumbered: every number is a move"],
  ["one-game", "one-game"],
  ["paragraphs", "paragraphs: a game in each"],
  ["lines", "lines: a game on each"],
  ["cells", "cells: semicolons separate moves"],
  ["comments", "comments: a semicolon begins one"],
];
let format = "";

/**
 * Reviews one game of `record`, or the line on the board if `record` is empty.
 * @param {App} app
 * @param {string | Blob} record
 */
async function fetchReview({ state, game }, record, number = 1) {
  /** @type {Record<string, string>} */
  const where = record
    ? { position: "", moves: "", format }
    : { position: state.position, moves: state.line.join(" ") };
  const report = await api.review({ ...state.game, ...where, number }, record);
  const { men } = queryOf(report.query) === queryOf(game.query) ? game : await api.game(report.query);
  const position = !record ? state.position : report.start === `- - ${men.join(" ")} w` ? "" : report.start;
  return { report, record, number, game: queryOf(report.query), position, line: report.turns.map((turn) => turn.move) };
}

/** @param {App} app @param {string | Blob} record */
function load(app, record, number = 1) {
  return app.attempt(async () => {
    if (!record) throw new Error("Paste a record first.");
    shown = await fetchReview(app, record, number);
    const slip = shown.report.turns.findIndex((turn) => turn.mistake);
    const { report, position, line } = shown;
    await app.begin({ game: report.query, position, line, ply: slip < 0 ? line.length : slip });
  });
}

/** @param {App} app */
function form(app) {
  const file = html("input", { type: "file", change: () => file.files?.[0] && load(app, file.files[0]) });
  return html(
    "div",
    { class: "stack" },
    html(
      "label",
      {},
      `A game of ${app.game.title}: a list of turns, a spreadsheet, or PGN from Sanmill or PlayOK`,
      field,
    ),
    row(menu("Format", FORMATS, format, (chosen) => (format = chosen))),
    row(
      button("Review this game", () => load(app, field.value.trim()), { class: "primary" }),
      html("label", {}, "Or a file", file),
    ),
  );
}

/** @param {ReviewedTurn} turn */
function label({ number, side, move }) {
  return `${number}${side === "white" ? "." : "…"}\u00a0${move}`;
}

/** @param {ReviewedTurn} turn @returns {Value | null} */
function valueOf({ result, plies }) {
  return result && { result, plies };
}

/** @param {ReviewedTurn[]} turns @returns {Moment[]} */
function moments(turns) {
  const [first] = turns;
  if (!first) return [];
  const start = { value: first.mistake ?? valueOf(first), side: first.side, label: "The start", slip: false };
  const after = (/** @type {ReviewedTurn} */ turn) => {
    const value = valueOf(turn);
    return {
      value,
      side: turn.side,
      label: `${label(turn)}: ${value ? verdict(value, turn.side) : "no value"}`,
      slip: Boolean(turn.mistake),
    };
  };
  return [start, ...turns.map(after)];
}

/**
 * The turns that changed the result. The one on the board shows what would have held.
 * @param {App} app
 * @param {NonNullable<typeof shown>} game
 * @param {number | undefined} current
 */
function turningPoints(app, { report, line }, current) {
  const rows = report.turns.flatMap((turn, ply) => {
    const { mistake } = turn;
    if (!mistake) return [];
    const lost = `${capital(turn.side)} gives away ${mistake.result === "draw" ? "the draw" : `a ${valueText(mistake).toLowerCase()}`}`;
    const attributes = { "aria-current": String(ply === current), click: () => app.go({ line, ply }) };
    const holds = mistake.better.map(({ move }) =>
      button(move, () => app.go({ line: [...line.slice(0, ply), move], ply: ply + 1 })),
    );
    return [
      html("button", attributes, html("b", {}, `${label(turn)}?`), html("small", {}, lost), badge(valueOf(turn))),
      ply === current && html("div", { class: "score held" }, html("small", {}, "Would have held:"), ...holds),
    ];
  });
  const complete = report.turns.every((turn) => turn.result);
  const none = html("p", {}, complete ? "No turn changed the result." : "None, as far as the tables go.");
  return card(
    html("h3", {}, "Turns that changed the result"),
    rows.length > 0 ? html("div", { class: "list", id: "slips" }, ...rows) : none,
  );
}

/** @type {import("./app.js").View} */
export const review = {
  /** Whatever game is on the board is the one to review. */
  async enter(app) {
    const { game, position, line } = app.state;
    if (shown?.game === queryOf(game) && shown.position === position && String(shown.line) === String(line)) return;
    shown = undefined;
    if (line.length > 0) shown = await fetchReview(app, "");
  },

  draw(app) {
    const { here, state } = app;
    const scene = { steps: here.steps, values: true };
    if (!shown) return { scene, status: { title: "Review a game" }, panel: [card(form(app))] };

    const { report, record, number, line } = shown;
    const inGame = (/** @type {number} */ count) => state.line.slice(0, count).every((move, i) => move === line[i]);
    const current = inGame(state.ply) ? state.ply : undefined;
    const next = current === undefined ? undefined : report.turns[current];
    const comment = current && report.turns[current - 1]?.comment;
    const status = valueStatus(app);
    if (next?.mistake)
      status.detail += ` The game went ${label(next)}, and ${next.result === "draw" ? "the win was gone" : `${capital(other(next.side))} could win`}.`;
    const fork = line.findIndex((move, i) => move !== state.line[i]);
    return {
      scene,
      status,
      names: { white: report.tags.White, black: report.tags.Black },
      panel: [
        report.error &&
          card(html("h3", {}, "The record stops at a fault"), html("p", { role: "alert" }, capital(report.error))),
        card(
          report.games > 1 &&
            row(menu("Game", numbers(1, report.games), String(number), (n) => load(app, record, Number(n)))),
          report.title && html("h2", {}, report.title),
          graph(moments(report.turns), current, (ply) => app.go({ line, ply })),
          score(app, (i) => Boolean(report.turns[i]?.mistake) && inGame(i + 1)),
          comment ? html("p", { class: "soft" }, `“${comment}”`) : null,
          fork >= 0 && button("Back to the game", () => app.go({ line, ply: fork })),
        ),
        turningPoints(app, shown, current),
        card(
          ...report.notes.map((note) => html("p", { class: "soft" }, note)),
          html("details", {}, html("summary", {}, "Review another game"), form(app)),
        ),
      ],
    };
  },
};
