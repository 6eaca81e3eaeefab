// Choosing a game and its rules, and solving the small ones.

import * as api from "./api.js";
import { button, closeDialog, fill, html, isInDialog, menu, numbers, openDialog, refill, row } from "./dom.js";
import { explanation } from "./problem.js";
import { positionsText, sizeText, timeText } from "./words.js";

/** @import { GameInfo, GameQuery } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Child } from "./dom.js" */

/** @param {App} app @param {GameInfo} game */
function openGame(app, game) {
  closeDialog();
  return app.open(app.desk.view === "results" ? "explore" : app.desk.view, game.query);
}

/**
 * In the dialog it also opens the game, if the user is still waiting there when it is solved.
 * @param {App} app
 * @param {GameInfo} game
 */
export function solveButton(app, game) {
  const solve = async () => {
    if (control.ariaDisabled) return;
    control.ariaDisabled = "true";
    fill(control, "Solving…");
    try {
      await api.solve(game.query);
    } catch (error) {
      control.ariaDisabled = null;
      fill(control, "Solve now");
      if (isInDialog(control)) closeDialog();
      throw error;
    }
    await Promise.all([app.refresh(), isInDialog(control) && openGame(app, game)]);
  };
  const control = button("Solve now", () => app.attempt(solve), { class: "primary" });
  return control;
}

/** @param {GameInfo} game */
function standing({ tables, solved_tables: solved, results_only, quick, pocket, cost }) {
  const lacking = pocket ? ", in a pocket file" : ", without depths";
  const kind = results_only ? lacking : quick ? ", with quick tables" : "";
  const part = solved === tables ? `Solved${kind}` : solved ? `${solved} of ${tables} tables solved` : "Not solved";
  if (!cost) return solved ? part : "Not on this site: the board works, but has no values";
  if (solved === tables) return `${part} · ${positionsText(cost.positions)}`;
  const room = `${sizeText(cost.memory_bytes)} of memory and ${sizeText(cost.disk_bytes)} of disk`;
  return `${part} · ${positionsText(cost.positions)} · about ${timeText(cost.seconds)}, ${room}`;
}

/** @param {App} app @param {GameInfo} game @param {Child} [more] */
function gameRow(app, game, more) {
  const unsolved = game.solved_tables < game.tables;
  return html(
    "div",
    { class: "game", "data-game": game.game },
    html("div", {}, html("b", {}, game.title), html("small", {}, standing(game))),
    row(
      unsolved && game.solvable && solveButton(app, game),
      button("Open", () => openGame(app, game), { "data-key": game.game }),
    ),
    unsolved && !game.solvable && game.command && html("code", {}, game.command),
    more,
  );
}

/**
 * The menus for every rule, above the game that they come to.
 * @param {App} app
 */
function houseRules(app) {
  const [menus, outcome] = [row(), html("div", { id: "house-game", "aria-live": "polite" })];
  const named = app.catalog.games.filter((game) => game.game === game.name);
  /** @type {GameQuery} */
  let query = { ...app.game.query };

  const describe = async () => {
    const asked = query;
    const shown = await api.game(asked).then((game) => [gameRow(app, game)], explanation);
    if (asked === query) fill(outcome, ...shown);
  };
  /** @param {GameQuery} change */
  const set = (change) => {
    query = { ...query, ...change };
    app.attempt(describe);
  };
  const drawMenus = () => {
    const base = named.find(({ name }) => name === query.game) ?? app.game;
    const [first, second = first] = query.men ? query.men.split(",") : base.men.map(String);
    const men = [first, second];
    const count = (/** @type {string} */ label, /** @type {number} */ player) =>
      menu(label, numbers(3, base.layout.points.length / 2), men[player] ?? "", (value) => {
        men[player] = value;
        set({ men: men.join(",") });
      });
    // A switch that the named game has by itself cannot be turned off.
    const open = app.catalog.options.filter(({ name }) => base.rules[name] !== "true");
    fill(
      menus,
      menu(
        "Start from",
        named.map(({ name, title }) => [name, title]),
        base.name,
        (game) => {
          set({ game, men: "" });
          drawMenus();
          menus.querySelector("select")?.focus();
        },
      ),
      count("First player’s men", 0),
      count("Second player’s men", 1),
      ...open.map(({ name, label, choices }) => {
        const chosen = query[name] || (base.rules[name] ?? "");
        // A link may have any number of plies.
        const all = choices.some(([word]) => word === chosen) ? choices : [...choices, [chosen, `${chosen} plies`]];
        /** The named game's own rule needs no parameter. */
        const parameter = (word = "") => (word === base.rules[name] ? "" : word);
        /** @type {[string, string][]} */
        const entries = all.map(([word, entry = ""]) => [parameter(word), entry]);
        return menu(label, entries, parameter(chosen), (value) => set({ [name]: value }));
      }),
    );
  };
  drawMenus();
  app.attempt(describe);
  const content = html("div", { class: "stack" }, menus, outcome);
  return html("details", { open: app.game.game !== app.game.name }, html("summary", {}, "House rules"), content);
}

/** @param {App} app */
export function chooseGame(app) {
  const list = html("div", { class: "stack", tabindex: -1 });
  const keeping = (/** @type {GameInfo} */ { game }) => api.host.keepingOf?.(game, () => app.refresh());
  const drawList = () => refill(list, ...app.catalog.games.map((game) => gameRow(app, game, keeping(game))));
  const fileOpener = api.host.fileOpener?.(async (query) => {
    app.catalog = await api.games();
    await Promise.all([app.refresh(), openGame(app, await api.game(query))]);
  });
  drawList();
  openDialog("Choose a game", houseRules(app), list, fileOpener);
  return app.attempt(async () => {
    const before = JSON.stringify(app.catalog);
    app.catalog = await api.games();
    if (JSON.stringify(app.catalog) !== before) drawList();
  });
}
