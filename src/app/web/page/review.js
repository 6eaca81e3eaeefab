// Review: a recorded game with the turn that decided it, a graph of its value, and its slips.

import { at, copied, entered, following, isBlank, pathOf } from "./desk.js";
import { button, card, html } from "./dom.js";
import { findFile } from "./files.js";
import { graph } from "./graph.js";
import { badge, valueStatus } from "./parts.js";
import { explanation } from "./problem.js";
import { anotherGame, fileCard, recordForm, reportOn } from "./records.js";
import { score, scoreTools } from "./score.js";
import { gameOf, startsWith } from "./tree.js";
import { SLIP_KINDS, capital, other, valueText, verdict } from "./words.js";

/** @import { Review, ReviewedTurn, Study, Value } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Moment } from "./graph.js" */

/** @type {Review | Error | undefined} Of the game on the desk. */
let report;
/** @type {Study[] | undefined} The games of its file. */
let studies;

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

/** Goes to the position after so many turns of the game. @param {App} app @param {number} ply */
function jump(app, ply) {
  const line = gameOf(app.desk.study.tree);
  return app.change((desk) => at({ ...desk, line }, line.slice(0, ply)));
}

/**
 * The turns that changed the result. The one on the board shows what would have held.
 * @param {App} app
 * @param {Review} review
 * @param {number | undefined} current
 */
function turningPoints(app, { turns }, current) {
  const rows = turns.flatMap((turn, ply) => {
    const { mistake } = turn;
    if (!mistake) return [];
    const lost = mistake.result === "draw" ? "the draw" : `a ${valueText(mistake).toLowerCase()}`;
    const words = [`${capital(turn.side)} gives away ${lost}`, mistake.kind && SLIP_KINDS[mistake.kind]];
    const attributes = { "aria-current": String(ply === current), click: () => jump(app, ply) };
    const holds = mistake.better.map(({ move }) => {
      const path = () => [...gameOf(app.desk.study.tree).slice(0, ply), move];
      return button(move, () => app.change((desk) => at(entered(desk, path()), path())));
    });
    return [
      html(
        "button",
        attributes,
        html("b", {}, `${label(turn)}?`),
        html("small", {}, words.filter(Boolean).join("; ")),
        badge(valueOf(turn)),
      ),
      ply === current && html("div", { class: "score held" }, html("small", {}, "Would have held:"), ...holds),
    ];
  });
  const list = html("div", { class: "list", id: "slips" }, ...rows);
  return rows.length > 0 && card(html("h3", {}, "Turns that changed the result"), list);
}

/** @param {App} app @param {Review} review */
function reviewCards(app, review) {
  const { turns, title, decisive } = review;
  const path = pathOf(app.desk);
  const current = startsWith(gameOf(app.desk.study.tree), path) ? path.length : undefined;
  const lead = review.verdict && html("p", { id: "decisive" }, review.verdict);
  const show = decisive !== null && decisive !== current && button("Show that turn", () => jump(app, decisive));
  return {
    next: current === undefined ? undefined : turns[current],
    cards: [
      (title || lead) && card(title && html("h2", {}, title), lead, show && html("div", { class: "row tools" }, show)),
      review.error && card(html("h3", {}, "The record stops at a fault"), html("p", {}, capital(review.error))),
      card(
        turns.length > 0 && graph(moments(turns), current, (ply) => jump(app, ply)),
        score(app, turns),
        scoreTools(app),
      ),
      turningPoints(app, review, current),
      card(...review.notes.map((note) => html("p", { class: "soft" }, note))),
    ],
  };
}

/** @type {import("./app.js").View} */
export const review = {
  /** With nothing to review yet, it takes the game that the user has been playing. */
  open({ desk }, kept) {
    const isOffered = ["explore", "play"].includes(desk.view) && desk.study.tree.end > 0;
    return isBlank(kept) && isOffered ? following(copied(desk, "review"), kept) : kept;
  },

  async load(desk, anew, signal) {
    const loaded = await Promise.all([
      isBlank(desk) ? undefined : reportOn(desk.study, anew, signal),
      desk.file && findFile(desk.file.id),
    ]);
    return () => ([report, studies] = loaded);
  },

  draw(app) {
    const scene = { steps: app.here.steps, values: true };
    if (!report) return { scene: {}, status: { title: "Review a game" }, panel: [card(recordForm(app))] };
    const { next, cards } =
      report instanceof Error
        ? { next: undefined, cards: [card(html("h3", {}, "No review"), ...explanation(report)), card(score(app))] }
        : reviewCards(app, report);
    const status = valueStatus(app);
    if (next?.mistake) {
      const outcome = next.result === "draw" ? "the win was gone" : `${capital(other(next.side))} could win`;
      status.detail = `${status.detail ?? ""} The game went ${label(next)}, and ${outcome}.`;
    }
    return { scene, status, panel: [fileCard(app, studies), ...cards, card(anotherGame(app))] };
  },
};
