// A desk is all that one view has before it: a game with its variations, and the place in it.
// It is plain data, and no function changes it.

import { gameOf, isSameLine, isSameTurn, lineThrough, nodeAt, startsWith, treeOf, withGame, withPath } from "./tree.js";

/** @import { BoardState, GameQuery, Side, Study } from "./api.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Desk
 * @property {string} id
 * @property {string} view
 * @property {GameQuery} home The game that the user has chosen. A record or a result may be of another.
 * @property {Study} study
 * @property {string[]} line The path that the arrows go along. A last turn that lacks its removal is not in the tree.
 * @property {number} ply How many of its turns are on the board.
 * @property {boolean} live Whether an opponent is to answer, as he is not while the user looks back.
 * @property {Pick<Desk, "study" | "line" | "ply" | "undeleted">} [undeleted] As it was, if the last change was a deletion.
 * @property {string[]} [unknown] The parts of its link that mean nothing here.
 * @property {{you: Side, level: string}} [match] In Play.
 * @property {number} [length] In Practise, of the next exercise.
 * @property {{id: string, number: number, edited: Record<number, Study>}} [file] In Review, which game of which file.
 * @property {Draft} [draft] In Set up.
 */

/**
 * @typedef {object} Draft
 * @property {string} text The position, which may not be one of the game's.
 * @property {Record<Side, number>} [stock] The men of each side, if those that are put down come out of its hand.
 * @property {Side} [mover] Who is then to move, wherever the men allow it.
 * @property {boolean} unfinished
 * @property {string} from The view to go back to.
 */

export function newId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2);
}

/**
 * @param {GameQuery} game
 * @param {string} position
 * @param {string[]} line
 * @returns {Study}
 */
export function studyOf(game, position = "", line = []) {
  return { game, position, tree: treeOf(line), tags: [] };
}

/**
 * A desk with the game of `study` at its end.
 * @param {string} view
 * @param {GameQuery} home
 * @param {Study} study
 * @returns {Desk}
 */
export function newDesk(view, home, study = studyOf(home)) {
  const line = gameOf(study.tree);
  return { id: newId(), view, home, study, line, ply: line.length, live: true };
}

/**
 * The same game and place for another view, to change as it likes.
 * @param {Desk} desk
 * @param {string} view
 * @returns {Desk}
 */
export function copied({ home, study, line, ply }, view) {
  return { ...newDesk(view, home, study), line, ply };
}

/** Whether there is nothing on it to come back to. @param {Desk} desk */
export function isBlank({ view, study, match, file, draft }) {
  if (view === "play") return !match;
  return !(study.position || study.tree.nodes.length > 1 || study.error || file || draft?.unfinished);
}

/**
 * `desk` in the place of `before` if that is only a form, so that the browser's history has no way
 * back to the form.
 * @param {Desk} desk
 * @param {Desk} before
 * @returns {Desk}
 */
export function following(desk, before) {
  return isBlank(before) && before.view === desk.view ? { ...desk, id: before.id, unknown: before.unknown } : desk;
}

/** The turns that are on the board. @param {Desk} desk */
export function pathOf({ line, ply }) {
  return line.slice(0, ply);
}

/** The parameters that ask the API about what is on the board. @param {Desk} desk */
export function whereOf(desk) {
  return { ...desk.study.game, position: desk.study.position, moves: pathOf(desk).join(" ") };
}

/** The same, or in Set up about the draft. @param {Desk} desk */
export function onBoard(desk) {
  return desk.draft ? { ...desk.study.game, position: desk.draft.text } : whereOf(desk);
}

/** @param {Desk} desk @param {Tree} tree @returns {Desk} */
export function withTree(desk, tree) {
  return tree === desk.study.tree ? desk : { ...desk, study: { ...desk.study, tree }, undeleted: undefined };
}

/**
 * With the position after `path` on the board. It keeps to its line if that leads there.
 * @param {Desk} desk
 * @param {string[]} path
 * @returns {Desk}
 */
export function at(desk, path) {
  const { tree } = desk.study;
  const stays = startsWith(desk.line, path) && nodeAt(tree, desk.line) !== undefined;
  const line = stays ? desk.line : lineThrough(tree, path);
  return { ...desk, line, ply: path.length, live: isSameLine(path, gameOf(tree)) };
}

/**
 * With `path` in its tree. Turns at the end of the game go on with it, unless it is under review.
 * @param {Desk} desk
 * @param {string[]} path
 */
export function entered(desk, path) {
  const [tree, game] = [withPath(desk.study.tree, path), gameOf(desk.study.tree)];
  const goesOn = desk.view !== "review" && path.length > game.length && startsWith(path, game);
  return withTree(desk, goesOn ? withGame(tree, path) : tree);
}

/**
 * The path of `turns` played from the board. The first of them ends any turn that has begun.
 * @param {Desk} desk
 * @param {BoardState} here
 * @param {string[]} turns
 */
export function pathAfter(desk, here, [first = "", ...rest]) {
  const before = pathOf(desk);
  const begun = (here.removing && before.pop()) || "";
  return [...before, begun + first, ...rest];
}

/**
 * After a turn, a step of one, or the removals that end one.
 * @param {Desk} desk
 * @param {BoardState} here
 * @param {string} text
 * @returns {Desk}
 */
export function played(desk, here, text) {
  const path = pathAfter(desk, here, [text]);
  const isWhole = here.moves.some(({ move }) => isSameTurn(move, text));
  return { ...(isWhole ? at(entered(desk, path), path) : { ...desk, line: path, ply: path.length }), live: true };
}
