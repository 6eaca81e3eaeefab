// Set up: any position, by hand or pasted. The server says whether it is one of the game's.

import { button, card, html, menu, numbers, row } from "./dom.js";
import { capital, other } from "./words.js";

/** @import { Men, Side } from "./api.js" */
/** @import { App } from "./app.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];

/** @type {{men: Men, hands: Record<Side, number>, side: Side}} */
let draft = { men: { white: [], black: [] }, hands: { white: 0, black: 0 }, side: "white" };
/** @type {Side} The colour that a click puts down. */
let brush = "white";

/** The text of the draft as it began, and the quiet plies and bans that hold while it stays so. */
let origin = { text: "", past: "" };

function draftText() {
  const { men, hands, side } = draft;
  const text = [men.white.join(",") || "-", men.black.join(",") || "-", hands.white, hands.black, side[0]].join(" ");
  return text === origin.text ? text + origin.past : text;
}

/**
 * Moves the man on `from` to `point`; or with no `from` puts a man there, or takes it away.
 * @param {string} point
 * @param {string} [from]
 */
function edit(point, from) {
  const { men } = draft;
  const colour = from && !men[brush].includes(from) ? other(brush) : brush;
  const erases = !from && men[brush].includes(point);
  for (const side of SIDES) men[side] = men[side].filter((name) => name !== point && name !== from);
  if (!erases) men[colour].push(point);
}

/** @param {App} app */
function controls(app) {
  /** @template T @param {(value: T) => unknown} change */
  const redraw = (change) => (/** @type {T} */ value) => {
    change(value);
    app.draw();
  };
  const brushes = SIDES.map((side) =>
    html(
      "button",
      { "aria-pressed": String(brush === side), click: redraw(() => (brush = side)) },
      `${capital(side)} men`,
    ),
  );
  const hands = SIDES.map((side) =>
    menu(
      `${capital(side)} in hand`,
      numbers(0, Math.max(...app.game.men)),
      String(draft.hands[side]),
      redraw((n) => (draft.hands[side] = Number(n))),
    ),
  );
  const mover = menu(
    "To move",
    [
      ["white", "White"],
      ["black", "Black"],
    ],
    draft.side,
    redraw((side) => (draft.side = side === "white" ? "white" : "black")),
  );
  const clear = redraw(() => (draft = { ...draft, men: { white: [], black: [] }, hands: { white: 0, black: 0 } }));
  return [row(...brushes, html("button", { click: clear }, "Clear")), row(...hands, mover)];
}

/** @type {import("./app.js").View} */
export const setup = {
  enter({ here: { men, hands, side, position } }) {
    draft = structuredClone({ men, hands, side });
    origin = { text: "", past: "" };
    origin = { text: draftText(), past: position.match(/ \w+=.*/)?.[0] ?? "" };
  },

  draw(app) {
    const text = html("input", { value: draftText(), spellcheck: "false", autocapitalize: "off" });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      app.begin({ view: "explore", position: text.value.trim() });
    };
    const form = html(
      "form",
      { class: "stack", submit },
      html("label", {}, "Position, or paste a FEN", text),
      row(
        html("button", { class: "primary" }, "Explore this position"),
        button("Cancel", () => app.go({ view: "explore" })),
      ),
    );
    /** @param {string} point @param {string} [from] */
    const onEdit = (point, from) => {
      edit(point, from);
      app.draw();
    };
    return {
      scene: { men: draft.men, last: null, onEdit },
      players: draft,
      status: { title: "Set up a position", detail: "Click a point to add a man, again to take it away, or drag one." },
      panel: [card(...controls(app), form)],
    };
  },
};
