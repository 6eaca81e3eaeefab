// Bringing records to Review: the form, and the choice of a game in a file of many.

import * as api from "./api.js";
import { at, newDesk, studyOf } from "./desk.js";
import { button, card, html, menu, row } from "./dom.js";
import { keepFile } from "./files.js";
import * as store from "./store.js";
import { showSummary } from "./summary.js";
import { gameOf } from "./tree.js";
import { counted, playersText } from "./words.js";

/** @import { Review, Study } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Desk } from "./desk.js" */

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
/** How many games before and after the one shown are in the menu. The summary leads to all. */
const NEIGHBOURS = 1000;

/** Kept between drawings, with what was pasted into it. */
const field = html(
  "textarea",
  { rows: 6, spellcheck: "false", placeholder: "1. d6 f4 2. d2 b4 …", input: () => store.note("record", field.value) },
  store.noted("record"),
);
let format = "";
let isFormOpen = false;
/** @type {{asked: string, report: Promise<Review | Error>} | undefined} */
let last;

/**
 * The review of the game alone, so that a new variation needs none.
 * @param {Study} study
 * @param {boolean} anew Whether to ask again for the last one.
 * @param {AbortSignal} [signal]
 */
export function reportOn(study, anew, signal) {
  const game = { ...study, tree: studyOf(study.game, "", gameOf(study.tree)).tree };
  const asked = JSON.stringify(game);
  if (!anew && last?.asked === asked) return last.report;
  const forget = () => last?.report === report && (last = undefined);
  const failed = (/** @type {Error} */ error) => (forget(), error);
  signal?.addEventListener("abort", forget);
  /** @type {Promise<Review | Error>} */
  const report = api
    .review(game, { signal })
    .catch(failed)
    .finally(() => signal?.removeEventListener("abort", forget));
  last = { asked, report };
  return report;
}

/**
 * The place right before the turn that decided the game, or else at its end.
 * @param {Study} study
 * @returns {Promise<Pick<Desk, "study" | "line" | "ply">>}
 */
async function placeIn(study) {
  const [report, line] = [await reportOn(study, true), gameOf(study.tree)];
  return { study, line, ply: (report instanceof Error ? null : report.decisive) ?? line.length };
}

/** @param {App} app @param {string | Blob} record */
function load(app, record) {
  const { home, study } = app.desk;
  return app.begin("review", async () => {
    if (!record) throw new Error("Paste a record first.");
    const studies = await api.studies({ ...home, format }, record);
    const [first = study] = studies;
    const desk = { ...newDesk("review", home), ...(await placeIn(first)) };
    isFormOpen = false;
    return studies.length > 1 ? { ...desk, file: { id: await keepFile(studies), number: 1, edited: {} } } : desk;
  });
}

/**
 * The games of a file as the user has left them.
 * @param {Desk} desk
 * @param {Study[]} studies
 */
function asEdited({ file, study }, studies) {
  return studies.map((read, i) => (i + 1 === file?.number ? study : (file?.edited[i + 1] ?? read)));
}

/** @param {App} app @param {Study[]} studies @param {number} number */
function turnTo(app, studies, number) {
  const latest = () => store.find(shown.id) ?? shown;
  const shown = app.desk;
  const make = async () => {
    const { line, ply } = await placeIn(asEdited(latest(), studies)[number - 1] ?? shown.study);
    const desk = latest();
    const [{ file }, study = desk.study] = [desk, asEdited(desk, studies)[number - 1]];
    if (!file) return desk;
    const isEdited = JSON.stringify(desk.study) !== JSON.stringify(studies[file.number - 1]);
    const edited = isEdited || file.edited[file.number] ? { ...file.edited, [file.number]: desk.study } : file.edited;
    return at({ ...desk, study, line, undeleted: undefined, file: { ...file, number, edited } }, line.slice(0, ply));
  };
  return app.begin("review", make);
}

/** @param {App} app @param {Study[] | undefined} studies */
export function fileCard(app, studies) {
  const { file } = app.desk;
  if (!file) return null;
  if (!studies) return card(html("p", {}, `This was game ${file.number} of a file that the browser has not kept.`));
  const first = Math.max(file.number - NEIGHBOURS, 1);
  /** @type {[string, string][]} */
  const entries = studies.slice(first - 1, file.number + NEIGHBOURS).map((study, i) => {
    const words = [`${first + i}.`, playersText(study), study.result, study.error && "(has a fault)"];
    return [String(first + i), words.filter(Boolean).join(" ")];
  });
  const open = (/** @type {number} */ number) => turnTo(app, studies, number);
  const summarise = () => showSummary(app, asEdited(app.desk, studies), open);
  return card(
    html(
      "div",
      { class: "row copyable" },
      menu("Game", entries, String(file.number), (number) => open(Number(number))),
      button(`Summary of ${counted(studies.length, "game")}`, summarise, { "aria-haspopup": "dialog" }),
    ),
  );
}

/** @param {App} app */
export function recordForm(app) {
  const file = html("input", { type: "file", change: () => file.files?.[0] && load(app, file.files[0]) });
  return html(
    "div",
    { class: "stack" },
    html("label", {}, "One game or many: a list of turns, a spreadsheet, or PGN from Sanmill or PlayOK", field),
    row(menu("Format", FORMATS, format, (chosen) => (format = chosen))),
    row(
      button("Review this game", () => load(app, field.value.trim()), { class: "primary" }),
      html("label", {}, "Or a file", file),
    ),
  );
}

/** The form, folded away. @param {App} app */
export function anotherGame(app) {
  const details = html(
    "details",
    { open: isFormOpen, toggle: () => details.isConnected && (isFormOpen = details.open) },
    html("summary", {}, "Review another game"),
    recordForm(app),
  );
  return details;
}
