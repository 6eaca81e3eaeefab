// A desk as a link, and back. The query has the line on the board, and the part after `#` has the
// variations, comments and names, if there are any.

import * as api from "./api.js";
import { newDesk, studyOf } from "./desk.js";
import { newDraft, parseDraft } from "./draft.js";
import { gameOf, withPath } from "./tree.js";

/** @import { GameInfo, Games, Study } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Node } from "./tree.js" */

const OWN_KEYS = ["view", "position", "moves", "ply", "you", "level", "draft"];
/** What other sites add to the links that they pass on. */
const TRACKERS = /^(utm_\w+|fbclid|gclid)$/;

/** @param {Desk} desk */
export function addressOf({ view, study, line, ply, match, draft, unknown = [] }) {
  const query = api.queryOf({
    ...study.game,
    view: view === "explore" ? "" : view,
    position: study.position,
    moves: line.join(" "),
    ply: ply === line.length ? "" : ply,
    ...match,
    draft: draft?.text ?? "",
  });
  const rest = packed(study);
  const hash = rest === packed(studyOf(study.game, "", line)) ? "" : `#${rest}`;
  return new URL(`?${[query, ...unknown].join("&")}${hash}`, location.href).href;
}

/** @param {Study} study */
function packed({ tree, tags, title, result, notes, error }) {
  const isPlain = (/** @type {Node} */ node, /** @type {number} */ place) =>
    node.parent === Math.max(place - 1, 0) && !node.comment && !node.intro;
  const nodes = tree.nodes.map((node, place) => (isPlain(node, place) ? node.move : node));
  const bytes = new TextEncoder().encode(JSON.stringify({ nodes, end: tree.end, tags, title, result, notes, error }));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @param {Study} bare Gives the game and the start.
 * @returns {Promise<Study>}
 */
async function unpacked(text, { game, position }) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const { nodes, end, ...rest } = JSON.parse(new TextDecoder().decode(bytes));
    const whole = (/** @type {Node | string} */ node, /** @type {number} */ place) =>
      typeof node === "string"
        ? { parent: Math.max(place - 1, 0), move: node }
        : { ...{ parent: 0, move: "" }, ...node };
    const study = { tags: [], ...rest, game, position, tree: { nodes: nodes.map(whole), end } };
    // Whatever is not a game is refused.
    await api.review(study, { rulesOnly: true });
    return { ...study, tree: { ...study.tree, end: gameOf(study.tree).length } };
  } catch (cause) {
    const why = cause instanceof api.Refusal ? cause.message : "the link may have been cut short";
    throw new Error(`The variations and comments of this link cannot be read: ${why}.`, { cause });
  }
}

/**
 * The desk that the page's address stands for. A link with a fault gives its parts before the faulty one.
 * @param {Games} catalog
 * @param {GameInfo} usual The game of a link that names none.
 * @param {string[]} views
 * @returns {Promise<{desk: Desk, fault?: unknown}>}
 */
export async function readAddress(catalog, usual, views) {
  const gameKeys = ["game", "men", ...catalog.options.map(({ name }) => name)];
  const [query, hash] = [new URLSearchParams(location.search), location.hash.slice(1)];
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const isKnown = (/** @type {string[]} */ [key = "", value]) =>
    TRACKERS.test(key) || ([...gameKeys, ...OWN_KEYS].includes(key) && value === text(key));
  const unknown = [...query].filter((pair) => !isKnown(pair)).map((pair) => String(new URLSearchParams([pair])));
  const view = text("view") || "explore";
  /** @type {Desk} */
  let desk = { ...newDesk(views.includes(view) ? view : "explore", usual.query), unknown };
  try {
    const rules = Object.fromEntries(gameKeys.filter(text).map((key) => [key, text(key)]));
    const game = await api.game(rules.game ? rules : { ...usual.query, ...rules });
    desk = { ...desk, home: game.query, study: studyOf(game.query) };

    const [words, position] = [text("moves").split(/\s+/).filter(Boolean), text("position")];
    const after = (/** @type {number} */ count) =>
      api.outline({ ...game.query, position, moves: words.slice(0, count).join(" ") });
    const follow = (/** @type {api.BoardState} */ { played, removing }, ply = played.length) => {
      const line = played.map(({ move }) => move);
      const study = studyOf(game.query, position, removing ? line.slice(0, -1) : line);
      desk = { ...desk, study, line, ply, live: ply === line.length };
    };
    const count = /^\d+$/.test(text("ply")) ? Math.min(Number(text("ply")), words.length) : words.length;
    follow(await after(count));
    const you = text("you");
    if (view === "play" && (you === "white" || you === "black"))
      desk.match = { you, level: text("level") || "perfect" };
    if (count < words.length) follow(await after(words.length), desk.ply);
    if (hash) {
      const study = await unpacked(hash, desk.study);
      desk.study = { ...study, tree: withPath(study.tree, gameOf(desk.study.tree)) };
    }
    if (view === "setup" && text("draft")) {
      const { men } = parseDraft(text("draft"));
      const stray = [...men.white, ...men.black].find((man) => !game.layout.points.some(({ name }) => name === man));
      if (stray) throw new Error(`The link has a man on ${stray}, which is not a point of this board.`);
      desk.draft = { ...newDraft(text("draft"), "explore"), unfinished: true };
    }
    if (desk.view !== view) throw new Error(`There is no view called ${view}.`);
    return { desk };
  } catch (fault) {
    return { desk, fault };
  }
}
