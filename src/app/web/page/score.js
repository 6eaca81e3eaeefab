// The turns of a desk with their variations and comments, and the buttons that change them.

import { at, pathOf, withTree } from "./desk.js";
import { button, closeDialog, html, openDialog, row } from "./dom.js";
import {
  childrenOf,
  gameOf,
  isSameLine,
  lineThrough,
  nodeAt,
  pathTo,
  startsWith,
  withComment,
  withGame,
  without,
} from "./tree.js";

/** @import { ReviewedTurn } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Desk } from "./desk.js" */

/** The side that has the first turn of the desk. @param {App} app */
export function firstSide({ here }) {
  return here.played[0]?.side ?? here.side;
}

/**
 * The tree, numbered as in a record, with a button for each turn.
 * @param {App} app
 * @param {ReviewedTurn[]} reviewed The turns of the game, if it is under review.
 */
export function score(app, reviewed = []) {
  const { tree } = app.desk.study;
  const [children, path] = [childrenOf(tree), pathOf(app.desk)];
  const current = nodeAt(tree, path) ?? nodeAt(tree, path.slice(0, -1));
  const opening = 2 * (reviewed[0]?.number ?? 1) + (firstSide(app) === "white" ? 0 : 1);
  const remark = (/** @type {string | undefined} */ text) => (text ? [html("q", {}, text)] : []);

  /** @param {number} node @param {number} ply @param {boolean} isNumbered @param {boolean} isSlip */
  const turn = (node, ply, isNumbered, isSlip) => {
    const [half, move] = [opening + ply, tree.nodes[node]?.move ?? ""];
    const number = (isNumbered || half % 2 === 0) && html("small", {}, `${half >> 1}${half % 2 ? "…" : "."}`);
    const attributes = {
      "aria-current": String(node === current),
      class: isSlip && "slip",
      "data-key": `turn ${node}`,
    };
    const go = () => app.change((desk) => at(desk, pathTo(tree, node)));
    return html("span", {}, number, button(move + (isSlip ? "?" : ""), go, attributes));
  };
  /** @param {number} head @param {number} ply */
  const variation = (head, ply) => {
    const element = html("div", { class: "variation", role: "group", "aria-label": "Variation" });
    write(element, [head], ply, Infinity);
    return element;
  };
  /**
   * Writes the line that begins with the first of `choices`, up to the ply `end`.
   * @param {Element} element @param {number[]} choices @param {number} first @param {number} end
   */
  function write(element, choices, first, end) {
    let isInterrupted = true;
    for (let ply = first; choices.length > 0; ply++) {
      const [node = 0, ...others] = choices;
      if (ply === end) return choices.forEach((head) => element.append(variation(head, ply)));
      const { intro, comment } = tree.nodes[node] ?? {};
      const isSlip = end !== Infinity && Boolean(reviewed[ply]?.mistake);
      element.append(...remark(intro), turn(node, ply, isInterrupted, isSlip), ...remark(comment));
      others.forEach((head) => element.append(variation(head, ply)));
      isInterrupted = Boolean(comment) || others.length > 0;
      choices = children[node] ?? [];
    }
  }

  const element = html("div", { class: "score", id: "score", role: "group", "aria-label": "The turns so far" });
  element.append(...remark(tree.nodes[0]?.comment));
  write(element, children[0] ?? [], 0, tree.end);
  return element.hasChildNodes() && element;
}

/**
 * What can be done with the turn on the board.
 * @param {App} app
 */
export function scoreTools(app) {
  const { study, line, undeleted } = app.desk;
  const [path, game] = [pathOf(app.desk), gameOf(study.tree)];
  const isInTree = nodeAt(study.tree, path) !== undefined;
  const isAside = isInTree && !startsWith(game, path);
  const fork = path.findIndex((move, i) => !startsWith([move], game.slice(i, i + 1)) || i === game.length);

  /** @param {Desk} desk */
  const backToGame = (desk) => at({ ...desk, line: game }, fork < 0 ? path : path.slice(0, fork));
  /** @param {Desk} desk */
  const promote = (desk) => {
    const promoted = withTree(desk, withGame(desk.study.tree, lineThrough(desk.study.tree, path)));
    // The record's result and its fault were those of the other line.
    return at({ ...promoted, study: { ...promoted.study, result: undefined, error: undefined } }, path);
  };
  /** @param {Desk} desk @returns {Desk} */
  const remove = (desk) => ({
    ...at(withTree(desk, without(desk.study.tree, path)), path.slice(0, -1)),
    live: false,
    undeleted: { study: desk.study, line: desk.line, ply: desk.ply, undeleted: desk.undeleted },
  });
  /** @param {Desk} desk @returns {Desk} */
  const undo = (desk) => ({ ...desk, undeleted: undefined, ...desk.undeleted, live: false });
  const tool = (/** @type {string} */ label, /** @type {(desk: Desk) => Desk} */ how) =>
    button(label, () => app.change(how));
  const tools = [
    isInTree && !isSameLine(line, game) && tool("Back to the game", backToGame),
    isAside && tool("Make this the game", promote),
    isInTree && path.length > 0 && tool("Delete from here", remove),
    undeleted && tool("Undo deletion", undo),
    isInTree &&
      study.tree.nodes.length > 1 &&
      button("Comment", () => askForComment(app), { "aria-haspopup": "dialog" }),
  ];
  return tools.some(Boolean) && html("div", { class: "row tools" }, ...tools);
}

/** @param {App} app */
function askForComment(app) {
  const { desk } = app;
  const [{ tree }, path] = [desk.study, pathOf(desk)];
  const field = html("textarea", { rows: 4 }, tree.nodes[nodeAt(tree, path) ?? 0]?.comment);
  const save = () => {
    closeDialog();
    return app.change((latest) => withTree(latest, withComment(latest.study.tree, path, field.value)), desk);
  };
  const label = html("label", {}, path.length > 0 ? `On ${path.at(-1)}` : "On the game", field);
  openDialog("Comment", label, row(button("Save", save, { class: "primary" })));
  field.focus();
}
