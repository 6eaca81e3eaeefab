// Pieces of the panel that several views use.

import * as api from "./api.js";
import { explanation } from "./app.js";
import { button, card, html, row } from "./dom.js";
import { solveButton } from "./games.js";
import { legend } from "./marks.js";
import { capital, counted, distance, isQuick, progressText, rankText, verdict, warningText } from "./words.js";

/** @import { Ending, Side, Value } from "./api.js" */
/** @import { App, Picture } from "./app.js" */

/** @param {Value | null} value @param {string} [text] */
export function badge(value, text) {
  return html("span", { class: `badge ${value?.result ?? ""}` }, text ?? (value ? rankText(value) : "Unknown"));
}

/**
 * @param {Ending} ending
 * @returns {NonNullable<Picture["status"]>}
 */
export function endingStatus({ winner, reason }) {
  return { title: winner ? `${capital(winner)} has won` : "Drawn", detail: `${capital(reason)}.` };
}

/**
 * What the tables say about the position on the board.
 * @param {App} app
 * @returns {NonNullable<Picture["status"]>}
 */
export function valueStatus({ here, game }) {
  const { ending, value, side, moves } = here;
  if (ending) return endingStatus(ending);
  if (!value) return { title: `${capital(side)} to ${here.removing ? "remove a man" : "move"}` };
  const good = moves.filter((turn) => turn.value?.result === value.result).length;
  const [kind, verb] = [
    here.removing ? "removal" : "turn",
    { win: "wins", draw: "holds", loss: "loses" }[value.result],
  ];
  const share = `${capital(side)} ${verb} with ${good === moves.length ? `every ${kind}` : `${good} of ${counted(moves.length, kind)}`}.`;
  const detail = good > 0 ? share : "";
  const values = [value, ...moves.map((turn) => turn.value)];
  const shallow = game.results_only && values.every((known) => distance(known) === null);
  const lacking = game.pocket
    ? "A pocket file holds no depths, but the first turn listed always wins a won game in the end."
    : "These tables hold no depths: a winning turn keeps the win, but may not bring it nearer.";
  const caveat = shallow ? lacking : warningText(here);
  const title = [verdict(value, side), progressText(here)].filter(Boolean).join("; ");
  return { title, detail, caveat, result: value.result };
}

/**
 * Says which table is missing, if one is, and how to get it.
 * @param {App} app
 */
export function missingCard(app) {
  const { unknown } = app.here;
  if (!unknown) return null;
  const why = explanation({ message: unknown.error, command: unknown.command });
  const offer = app.game.solvable && row(solveButton(app, app.game, () => app.go({}, { fresh: true })));
  return card(html("h3", {}, "No values yet"), ...why, offer);
}

/** @param {App} app */
function meaningOfNumbers({ here, game }) {
  if (here.moves.some((turn) => isQuick(turn.value)))
    return "The number, dtz, counts both players’ turns to the next placement, removal or blockade.";
  const hasDepths = game.quick ? here.moves.some((turn) => turn.value?.plies) : !game.results_only;
  return hasDepths ? "Depths count both players’ turns." : "";
}

/**
 * Every legal turn with its value.
 * @param {App} app
 */
export function turnList(app) {
  const { moves, removing } = app.here;
  const rows = moves.map((turn) => {
    const [point, unpoint] = [() => app.board.point(turn), () => app.board.point(null)];
    const listeners = {
      click: () => app.play(turn.move),
      pointerenter: point,
      focus: point,
      pointerleave: unpoint,
      blur: unpoint,
    };
    const notes = html("small", {}, [...turn.notes, ...(turn.trap ? [turn.trap] : [])].join(", "));
    return html(
      "button",
      { "data-move": turn.move, ...listeners },
      html("b", {}, turn.move),
      notes,
      turn.value && badge(turn.value),
    );
  });
  const heading = html("h3", {}, removing ? "Removals" : "Turns");
  return (
    rows.length > 0 &&
    html(
      "div",
      { class: "card scrolls" },
      heading,
      html("div", { class: "list", id: "turns" }, ...rows),
      legend(meaningOfNumbers(app)),
    )
  );
}

/**
 * The line, numbered as in a record, with a button for each turn.
 * @param {App} app
 * @param {(index: number) => boolean} slipped Whether a turn changed the result.
 */
export function score(app, slipped = () => false) {
  const { line, ply } = app.state;
  const first = app.here.played[0]?.side ?? app.here.side;
  const parts = line.flatMap((move, i) => {
    const number = (i === 0 || (i % 2 === 0) === (first === "white")) && html("small", {}, turnNumber(i, first));
    const attributes = { "aria-current": String(i + 1 === ply), class: slipped(i) && "slip" };
    return [
      html(
        "span",
        {},
        number,
        button(move + (slipped(i) ? "?" : ""), () => app.steer(() => i + 1), attributes),
      ),
    ];
  });
  return (
    line.length > 0 &&
    html("div", { class: "score", id: "score", role: "group", "aria-label": "The turns so far" }, ...parts)
  );
}

/**
 * Such as "3." for White's third turn and "3…" for Black's.
 * @param {number} index
 * @param {Side} first
 */
export function turnNumber(index, first) {
  const ply = index + (first === "white" ? 0 : 1);
  return `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;
}

/**
 * Replaces the rest of the line with perfect play, to step through.
 * @param {App} app
 * @param {Record<string, string>} where
 */
export async function followBestLine(app, where) {
  const { state, here } = app;
  const best = (await api.line(where)).moves.map((turn) => turn.move);
  const before = state.line.slice(0, state.ply);
  if (here.removing && before.length > 0) best[0] = `${before.pop()}${best[0]}`;
  if (app.state === state) await app.go({ line: [...before, ...best] });
}

/** A seed for one request. */
export function seed() {
  return Math.floor(Math.random() * 2 ** 32);
}

/** Waits long enough for the user to see one turn before the next. */
export function pause() {
  return new Promise((resolve) => setTimeout(resolve, 350));
}
