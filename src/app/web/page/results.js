// Results: the value of the start of each solved game, and the verdict on Twelve.

import * as api from "./api.js";
import { at, newDesk, pathOf, studyOf } from "./desk.js";
import { button, card, html, row } from "./dom.js";
import { badge, handOver, valueStatus } from "./parts.js";
import { score, scoreTools } from "./score.js";
import { startsWith } from "./tree.js";
import { capital, counted, valueText, verdict } from "./words.js";

/** @import { GameQuery, Opening, Results } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Child } from "./dom.js" */
/** @import { Picture } from "./frame.js" */

const SOURCES = { tables: "From the tables", manifest: "As published with merels" };

/** @type {Results | undefined} */
let known;

/**
 * Puts a game on the board, with a line to step through.
 * @param {App} app
 * @param {GameQuery} game
 * @param {string[] | null} line Without one, the tables are asked for the best.
 */
async function show(app, game, line) {
  const { home } = app.desk;
  await app.begin("results", async () => {
    const turns = line ?? (await api.line(game)).moves.map((turn) => turn.move);
    return at(newDesk("results", home, studyOf(game, "", turns)), []);
  });
  if (app.desk.view !== "results") return;
  document.querySelector("#panel")?.scrollTo(0, 0);
  scrollTo(0, 0);
}

/** @param {App} app @param {Opening} opening */
function resultRow(app, { game, title, query, source, start, line }) {
  const shallow = start.result !== "draw" && start.plies === null;
  const name = html(
    "div",
    {},
    html("b", {}, title),
    html("small", {}, SOURCES[source], shallow && ", which hold no depths"),
  );
  const best = (line || source === "tables") && button("Best line", () => show(app, query, line), { "data-key": game });
  return html("div", { class: "game", "data-game": game }, name, row(best, badge(start, verdict(start, "white"))));
}

/**
 * White's first moves, those of one value together.
 * @param {Opening} opening
 */
function firstMoves({ first_moves }) {
  const moves = Object.entries(first_moves);
  const values = new Map(moves.map(([, value]) => [valueText(value), value]));
  const sorted = [...values].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  return sorted.map(([text, value]) => {
    const points = moves.filter(([, other]) => valueText(other) === text).map(([point]) => point);
    return html("div", { class: "openings" }, badge(value, text), html("small", {}, points.join(" ")));
  });
}

/** @param {string} title @param {...Child} answer */
function question(title, ...answer) {
  return html("section", { class: "stack question" }, html("b", {}, title), ...answer);
}

/** @param {App} app @param {Results} all */
function twelveCard(app, { results, full_boards: filling }) {
  const [twelve, blocked] = ["twelve", "twelve --full-board loss"].map((name) =>
    results.find(({ game }) => game === name),
  );
  const command = app.catalog.games.find(({ game }) => game === "twelve")?.command;
  const outcome = (/** @type {Opening | undefined} */ opening) =>
    opening ? verdict(opening.start, "white") : "not solved here";
  const answer = twelve
    ? twelve.start.result === "draw"
      ? "Yes."
      : `No: ${outcome(twelve)}.`
    : "The answer needs its tables.";
  const query = { game: "twelve" };
  return card(
    html("h2", {}, "Is Twelve Men’s Morris a draw?"),
    html("p", { id: "verdict" }, answer),
    html(
      "p",
      { class: "soft" },
      twelve && `${SOURCES[twelve.source]}. `,
      "The rule books say that it is: the 24 men fill the board, and nobody makes a mill.",
    ),
    question(
      "Can the board fill with no mill?",
      html(
        "p",
        {},
        `Yes: ${counted(filling.count, "board")}, or ${filling.up_to_symmetry.toLocaleString("en")} up to symmetry.`,
      ),
      row(button("Step through such a game", () => show(app, query, filling.moves))),
    ),
    question(
      "Is a full board a draw?",
      html(
        "p",
        {},
        `That is a choice of rule. If it draws: ${outcome(twelve)}. If the blocked player loses: ${outcome(blocked)}.`,
      ),
    ),
    question(
      "Where does perfect play lead?",
      ...(twelve ? firstMoves(twelve) : []),
      twelve && (twelve.line || twelve.source === "tables")
        ? row(button("Step through the best line", () => show(app, query, twelve.line), { class: "primary" }))
        : command && html("div", {}, html("small", {}, "The best line needs the tables:"), html("code", {}, command)),
    ),
  );
}

/**
 * The tables' word on the board or, without them, what follows from the published line.
 * @param {App} app
 * @returns {Picture["status"]}
 */
function status(app) {
  const { desk, here, game } = app;
  const opening = known?.results.find((result) => result.game === game.game);
  const onLine = !desk.study.position && startsWith(opening?.line ?? [], pathOf(desk));
  if (here.value || here.ending || !opening?.line || !onLine) return valueStatus(app);
  const { result, plies } = opening.start;
  const title = verdict({ result, plies: plies && plies - desk.ply }, "white");
  return { title, detail: "Along the published line. The values of other turns need the tables." };
}

/** @type {import("./app.js").View} */
export const results = {
  async load(_, anew) {
    const loaded = known && !anew ? known : await api.results();
    return () => (known = loaded);
  },

  draw(app) {
    const stepping = app.desk.study.tree.nodes.length > 1;
    const rows = known?.results.map((opening) => resultRow(app, opening)) ?? [];
    return {
      scene: { steps: app.here.steps, values: true },
      status: stepping ? status(app) : undefined,
      panel: [
        stepping && card(html("h3", {}, app.game.title), score(app), scoreTools(app), row(handOver(app, "explore"))),
        known && twelveCard(app, known),
        rows.length > 0 && card(html("h2", {}, "The start, with perfect play"), ...rows),
        ...(known?.problems ?? []).map((problem) => card(html("p", { role: "alert" }, capital(problem)))),
      ],
    };
  },
};
