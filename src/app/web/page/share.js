// The link, the position as text, the game as PGN, and the picture to download or print.

import { addressOf } from "./address.js";
import * as api from "./api.js";
import { onBoard } from "./desk.js";
import { button, byId, closeDialog, download, fill, html, openDialog, row } from "./dom.js";
import { explanation } from "./problem.js";
import { capital } from "./words.js";

/** @import { App } from "./app.js" */

/** @param {string} label @param {string} value */
function copyable(label, value) {
  const field = html("input", { value, readonly: true, focus: () => field.select() });
  const copy = async () => {
    field.select();
    // Only a page on loopback or HTTPS has a clipboard. Elsewhere the text is at least selected.
    await navigator.clipboard?.writeText(value).then(
      () => fill(control, "Copied"),
      () => {},
    );
  };
  const control = button("Copy", copy);
  return html("div", { class: "row copyable" }, html("label", {}, label, field), control);
}

/** @param {App} app @param {string} picture */
async function printSheet(app, picture) {
  const sheet = /** @type {HTMLImageElement} */ (byId("sheet"));
  closeDialog();
  sheet.src = picture;
  await sheet.decode();
  addEventListener("afterprint", () => app.draw(), { once: true });
  print();
}

/** @param {App} app */
export function share(app) {
  const { desk, game } = app;
  /** @param {string} what @param {api.Query} query */
  const picture = (what, query) => {
    const name = `${game.name}-${what.replace(" ", "-")}.svg`;
    const link = html("a", { class: "button", download: name, "aria-label": `Download the ${what}` }, "Download");
    const address = api.diagramAddress(query);
    app.attempt(async () => link.setAttribute("href", await address));
    const print = () => app.attempt(async () => printSheet(app, await address));
    return row(
      html("span", { class: "grows" }, capital(what)),
      link,
      button("Print", print, { "aria-label": `Print the ${what}` }),
    );
  };
  const problem = html("div", { role: "alert" });
  const savePgn = () =>
    api.pgn([desk.study]).then(
      (text) => download(`${game.name}.pgn`, text),
      (error) => fill(problem, ...explanation(error)),
    );
  const [texts, pictures] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  /** @param {Pick<api.BoardState, "position" | "fen">} position @param {boolean} isLegal */
  const describe = ({ position, fen }, isLegal) => {
    fill(texts, position && copyable("Position", position), fen && copyable("Sanmill FEN", fen));
    fill(pictures, isLegal && picture("position", onBoard(desk)));
  };
  describe(desk.draft ? { position: desk.draft.text, fen: null } : app.here, !desk.draft);
  openDialog(
    "Share",
    copyable("Link to this view", addressOf(desk)),
    texts,
    !desk.draft && desk.line.length > 0 && copyable("Turns", desk.line.join(" ")),
    !desk.draft &&
      desk.study.tree.nodes.length > 1 &&
      row(
        html("span", { class: "grows" }, "The game with its variations, values and remarks"),
        button("Save as PGN", () => app.attempt(savePgn)),
      ),
    problem,
    html("h3", {}, "Picture (SVG, one sheet)"),
    pictures,
    picture("empty board", { ...desk.study.game, empty: "true" }),
  );
  // Only the rules can tell whether a draft is a position of the game.
  const check = () =>
    api.outline(onBoard(desk)).then(
      (here) => describe(here, true),
      (error) => fill(problem, ...explanation(error)),
    );
  return desk.draft && app.attempt(check);
}
