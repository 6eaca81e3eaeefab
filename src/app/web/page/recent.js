// The games and positions that the browser has kept.

import { addressOf } from "./address.js";
import { isBlank } from "./desk.js";
import { button, closeDialog, html, openDialog, refill, row } from "./dom.js";
import * as store from "./store.js";
import { counted, playersText } from "./words.js";

/** @import { App } from "./app.js" */
/** @import { Desk } from "./desk.js" */

/** A link that was opened twice is listed once. @param {Desk} desk */
function keyOf(desk) {
  return desk.file?.id ?? addressOf(desk);
}

/** @param {App} app @param {Desk} desk @param {number} time @param {() => unknown} redraw */
function entry(app, desk, time, redraw) {
  const { id, view, study, file, draft } = desk;
  const named = app.catalog.games.find(({ game }) => game === study.game.game)?.title ?? study.game.game;
  const game = Object.keys(study.game).length > 1 ? `${named}, house rules` : named;
  const title = `${document.querySelector(`[data-view="${view}"]`)?.textContent}: ${playersText(study) || game}`;
  const facts = [
    playersText(study) && game,
    file && `game ${file.number} of a file`,
    draft?.text ?? (study.tree.end > 0 ? counted(study.tree.end, "turn") : study.position),
    new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" }),
  ];
  const open = () => {
    closeDialog();
    return app.show(store.find(id) ?? desk, "push");
  };
  const forget = () => {
    for (const kept of store.all()) if (keyOf(kept.desk) === keyOf(desk)) store.forget(kept.desk.id);
    redraw();
  };
  return html(
    "div",
    { class: "game" },
    html("div", {}, html("b", {}, title), html("small", {}, facts.filter(Boolean).join(" · "))),
    row(keyOf(desk) !== keyOf(app.desk) && button("Forget", forget), button("Open", open)),
  );
}

/** @param {App} app */
export function chooseRecent(app) {
  const list = html("div", { class: "stack", id: "recent-games", tabindex: -1 });
  const redraw = () => {
    const seen = new Set();
    const isNew = (/** @type {string} */ key) => !seen.has(key) && seen.add(key);
    const kept = store.all().filter(({ desk }) => !isBlank(desk) && isNew(keyOf(desk)));
    const entries = kept.map(({ desk, time }) => entry(app, desk, time, redraw));
    refill(list, ...entries, entries.length === 0 && html("p", {}, "Nothing yet."));
  };
  const terms = `The browser keeps the last ${store.KEPT} of each view.`;
  redraw();
  openDialog("Recent games", html("p", { class: "soft" }, terms), list);
}
