// A file of many games at a glance: a row for each player, and one for each game.

import * as api from "./api.js";
import { button, closeDialog, download, fill, html, menu, openDialog, refill, row } from "./dom.js";
import { seed } from "./parts.js";
import { explanation } from "./problem.js";
import { SLIP_KINDS, capital } from "./words.js";

/** @import { GameRow, Standing, Study, Summary } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Child } from "./dom.js" */

const ROWS_AT_ONCE = 50;

/** @type {[Exclude<keyof Standing, "name">, string][]} */
const COUNTS = [
  ["games", "Games"],
  ["won", "Won"],
  ["drawn", "Drawn"],
  ["lost", "Lost"],
  ["wins_given_away", "Wins given away"],
  ["draws_given_away", "Draws given away"],
  ["short", "Easy to see"],
  ["placing", "While placing"],
  ["moving", "While moving"],
  ["flying", "While flying"],
  ["chances", "Opponent’s slips"],
  ["unpunished", "Left unpunished"],
  ["incomplete", "Not fully valued"],
];

/**
 * A table that shows its rows a page at a time.
 * @template Row
 * @param {string} title
 * @param {string[]} headings
 * @param {Row[]} rows
 * @param {(row: Row) => Child[]} cells
 */
function table(title, headings, rows, cells) {
  const body = html("tbody");
  const turnTo = (/** @type {number} */ first) => {
    const line = (/** @type {Row} */ one) => html("tr", {}, ...cells(one).map((cell) => html("td", {}, cell)));
    fill(body, ...rows.slice(first, first + ROWS_AT_ONCE).map(line));
  };
  /** @type {[string, string][]} */
  const pages = Array.from({ length: Math.ceil(rows.length / ROWS_AT_ONCE) }, (_, page) => {
    const first = page * ROWS_AT_ONCE;
    return [String(first), `${first + 1} to ${Math.min(first + ROWS_AT_ONCE, rows.length)}`];
  });
  const head = html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))));
  turnTo(0);
  return [
    pages.length > 1 ? row(menu(title, pages, "0", (first) => turnTo(Number(first)))) : html("h3", {}, title),
    html("div", { class: "table", role: "region", "aria-label": title, tabindex: 0 }, html("table", {}, head, body)),
  ];
}

/** @param {GameRow} game @param {(number: number) => unknown} open @returns {Child[]} */
function gameCells({ number, white, black, winner, decisive, error }, open) {
  const go = () => {
    closeDialog();
    return open(number);
  };
  const how = decisive && [`${decisive.turn} while ${decisive.phase}`, decisive.kind && SLIP_KINDS[decisive.kind]];
  return [
    button(String(number), go, { "aria-label": `Open game ${number}` }),
    white.name,
    black.name,
    winner && capital(winner),
    error ? `A fault: ${error}` : how?.filter(Boolean).join("; "),
  ];
}

/** @param {App} app @param {Study[]} studies @param {Summary} summary @param {(number: number) => unknown} open */
function content(app, studies, { players, games, csv }, open) {
  const problem = html("div", { role: "alert" });
  /** @param {string} name @param {() => Promise<string> | string} make */
  const save = (name, make) =>
    app.attempt(async () => {
      fill(problem);
      try {
        download(name, await make());
      } catch (error) {
        fill(problem, ...explanation(error));
        problem.scrollIntoView({ block: "nearest" });
      }
    });
  // Without the mark, Excel reads the names in the computer's old encoding.
  const saveCsv = (/** @type {keyof typeof csv} */ rows) => save(`${rows}.csv`, () => `\ufeff${csv[rows]}`);
  const sheet = (/** @type {string} */ player) =>
    save("puzzles.html", () => api.puzzlesFrom({ ...app.desk.study.game, player, seed: seed() }, studies));
  const standing = (/** @type {Standing} */ one) => [
    one.name,
    ...COUNTS.map(([count]) => one[count]),
    button("Puzzles", () => sheet(one.name), { "aria-label": `Save puzzles from the slips of ${one.name}` }),
  ];
  return [
    row(
      button("Save players as CSV", () => saveCsv("players")),
      button("Save games as CSV", () => saveCsv("games")),
      button("Save all as PGN", () => save("games.pgn", () => api.pgn(studies))),
    ),
    problem,
    ...table("Players", ["Player", ...COUNTS.map(([, heading]) => heading), "From the slips"], players, standing),
    ...table("Games", ["Game", "White", "Black", "Winner", "Decided by"], games, (game) => gameCells(game, open)),
  ];
}

/** @param {App} app @param {Study[]} studies @param {(number: number) => unknown} open Goes to one of them. */
export function showSummary(app, studies, open) {
  const place = html("div", { class: "stack", id: "summary" }, html("p", { role: "status" }, "Reviewing the games…"));
  const signal = openDialog("Summary", place);
  return app.attempt(async () => {
    const summary = api.summary(studies, signal);
    refill(place, ...(await summary.then((made) => content(app, studies, made, open), explanation)));
  });
}
