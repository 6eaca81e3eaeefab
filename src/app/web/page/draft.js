// A position that is being set up, as text such as `a5,c5 b2 3 4 w`. It need not be one of the game's.

/** @import { Men, Side } from "./api.js" */
/** @import { Draft } from "./desk.js" */
/** @typedef {{men: Men, hands: Record<Side, number>, side: Side}} Arrangement */

/** @param {Arrangement} arrangement */
export function draftText({ men, hands, side }) {
  return [men.white.join(",") || "-", men.black.join(",") || "-", hands.white, hands.black, side[0]].join(" ");
}

/** Any quiet plies and bans after the side to move are left out. @param {string} text @returns {Arrangement} */
export function parseDraft(text) {
  const [, white = "", black = "", whiteHand, blackHand, side] =
    text.match(/^(\S+) (\S+) (1?\d) (1?\d) ([wb])\b/) ?? [];
  if (!side) throw new Error(`“${text}” is not a position such as a5,c5 b2 3 4 w.`);
  const points = (/** @type {string} */ list) => (list === "-" ? [] : list.split(","));
  return {
    men: { white: points(white), black: points(black) },
    hands: { white: Number(whiteHand), black: Number(blackHand) },
    side: side === "w" ? "white" : "black",
  };
}

/**
 * A draft whose hands follow its men. A side with an empty hand keeps it empty.
 * @param {string} text
 * @param {string} from
 * @returns {Draft}
 */
export function newDraft(text, from) {
  const { men, hands, side: mover } = parseDraft(text);
  const stock = (/** @type {Side} */ side) => hands[side] && hands[side] + men[side].length;
  return { text, stock: { white: stock("white"), black: stock("black") }, mover, unfinished: false, from };
}
