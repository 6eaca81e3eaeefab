// Pieces of the panel that several views use.

import * as api from "./api.js";
import { copied, entered, pathAfter, pathOf, whereOf } from "./desk.js";
import { button, card, html, row } from "./dom.js";
import { solveButton } from "./games.js";
import { legend } from "./marks.js";
import { explanation } from "./problem.js";
import { isSameLine, nodeAt } from "./tree.js";
import { capital, counted, distance, isQuick, progressText, rankText, verdict, warningText } from "./words.js";

/** @import { Ending, Value } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Picture } from "./frame.js" */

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
  const task = `${capital(side)} to ${here.removing ? "remove a man" : "move"}`;
  if (!value) return { title: task, detail: here.waiting && "Fetching the values…" };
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
  const caveat = here.waiting ? "Fetching the order of the best turns…" : shallow ? lacking : warningText(here);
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
  const again = unknown.isPassing && button("Try again", () => app.refresh());
  const offer = again ? row(again) : app.game.solvable && row(solveButton(app, app.game));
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
  const canRank = app.here.frugal && !app.here.waiting && moves.some(({ value }) => value?.result === "draw");
  const heading = html("h3", {}, removing ? "Removals" : "Turns");
  return (
    rows.length > 0 &&
    html(
      "div",
      { class: "card scrolls" },
      heading,
      html("div", { class: "list", id: "turns" }, ...rows),
      canRank && row(button("Rank the draws", () => app.rankDraws())),
      legend(meaningOfNumbers(app)),
    )
  );
}

/**
 * Adds perfect play from the board to the tree, to step through.
 * @param {App} app
 * @param {number} [plies] The most that the whole line may have.
 */
export function addBestLine(app, plies) {
  const { desk, here } = app;
  return app.attempt(async () => {
    const best = (await api.line(whereOf(desk))).moves.map((turn) => turn.move);
    if (best.length === 0) return;
    const line = pathAfter(desk, here, best).slice(0, Math.max(plies ?? Infinity, desk.ply + 1));
    const ply = here.removing ? Math.max(desk.ply - 1, 0) : desk.ply;
    await app.change((latest) => {
      // Meanwhile the user may have deleted the turn, or gone elsewhere.
      if (nodeAt(latest.study.tree, line.slice(0, ply)) === undefined) return latest;
      const place = isSameLine(pathOf(latest), pathOf(desk)) ? { line, ply, live: false } : {};
      return { ...entered(latest, line), ...place };
    }, desk);
  });
}

/**
 * A button that gives another view a copy of the game.
 * @param {App} app
 * @param {"explore" | "review"} view
 */
export function handOver(app, view) {
  return button(`${capital(view)} a copy`, () => app.show(copied(app.desk, view), "push"));
}

/**
 * Makes the opponent's turn, unless the user is looking back. One that the line has already is made again.
 * @param {App} app
 * @param {() => Promise<string>} choose
 */
export async function answer(app, choose) {
  const { desk } = app;
  if (!desk.live) return;
  const longEnoughToSee = new Promise((resolve) => setTimeout(resolve, 350));
  const [move] = await Promise.all([desk.line[desk.ply] ?? choose(), longEnoughToSee]);
  if (app.isAt(desk)) await app.play(move);
}

/** Has the opponent move where he waits, or where no answer came. @param {App} app */
export function goOnButton(app) {
  return button("Go on", () => app.change((desk) => ({ ...desk, live: true })));
}

/** A seed for one request. */
export function seed() {
  return Math.floor(Math.random() * 2 ** 32);
}
