// Set up: any position, by hand or pasted. The server says whether it is one of the game's.

import * as api from "./api.js";
import { newDesk, studyOf } from "./desk.js";
import { button, card, html, menu, numbers, row } from "./dom.js";
import { draftText, newDraft, parseDraft } from "./draft.js";
import * as store from "./store.js";
import { SIDES, capital, other } from "./words.js";

/** @import { BoardState, Side } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Desk, Draft } from "./desk.js" */
/** @import { Arrangement } from "./draft.js" */

/** The note of what the user has written in the field since he last changed the board. */
const TYPED = "position";

/** @type {Side} The colour that a click puts down. */
let brush = "white";
/** @type {Promise<unknown> | undefined} The last man's, until the hands have been fitted to it. */
let fitting;
const field = html("input", {
  spellcheck: "false",
  autocapitalize: "off",
  input: () => store.note(TYPED, field.value),
});

/** @param {BoardState} here @param {string} from @returns {Draft} */
function draftOf(here, from) {
  return newDraft(draftText(here) + (here.position.match(/ \w+=.*/)?.[0] ?? ""), from);
}

/** That of the desk, or of its position if a link has none. @param {App} app @param {Desk} desk */
function draftOn(app, desk = app.desk) {
  return desk.draft ?? draftOf(app.here, "explore");
}

/**
 * @param {App} app
 * @param {(arrangement: Arrangement, draft: Draft) => unknown} how Changes both in place.
 */
function edit(app, how) {
  store.note(TYPED, "");
  return app.change((desk) => {
    const draft = { ...draftOn(app, desk), unfinished: true };
    const arrangement = parseDraft(draft.text);
    how(arrangement, draft);
    return { ...desk, draft: { ...draft, text: draftText(arrangement) } };
  });
}

/**
 * With hands and a side to move that can go with the men, if there are any.
 * @param {Desk} desk
 * @param {string} text
 */
function fitted({ study }, text) {
  const ofServer = (/** @type {Omit<Arrangement, "men">} */ fit) => draftText({ ...parseDraft(text), ...fit });
  return api.setup({ ...study.game, position: text }).then(ofServer, () => text);
}

/**
 * Moves the man on `from` to an empty `point`; or with no `from` puts a man there, or takes it away.
 * @param {App} app
 * @param {string} point
 * @param {string} [from]
 */
async function put(app, point, from) {
  const { desk } = app;
  let wish = "";
  await edit(app, (arrangement, { stock, mover = arrangement.side }) => {
    const { men, hands } = arrangement;
    if (from && SIDES.some((side) => men[side].includes(point))) return;
    const colour = from && !men[brush].includes(from) ? other(brush) : brush;
    const erases = !from && men[brush].includes(point);
    for (const side of SIDES) men[side] = men[side].filter((name) => name !== point && name !== from);
    if (!erases) men[colour].push(point);
    if (from || !stock) return;
    for (const side of SIDES) hands[side] = Math.max(stock[side] - men[side].length, 0);
    arrangement.side = mover;
    wish = draftText(arrangement);
  });
  const text = wish && (await fitted(desk, wish));
  if (text === wish) return;
  await app.change(
    (latest) => (latest.draft?.text === wish ? { ...latest, draft: { ...latest.draft, text } } : latest),
    desk,
  );
}

/** @param {App} app @param {Arrangement} shown */
function controls(app, shown) {
  const brushes = SIDES.map((side) => {
    const choose = () => {
      brush = side;
      app.draw();
    };
    return button(`${capital(side)} men`, choose, { "aria-pressed": String(brush === side) });
  });
  const hands = SIDES.map((side) =>
    menu(`${capital(side)} in hand`, numbers(0, Math.max(...app.game.men)), String(shown.hands[side]), (n) =>
      edit(app, (arrangement, draft) => {
        arrangement.hands[side] = Number(n);
        draft.stock = undefined;
      }),
    ),
  );
  const mover = menu(
    "To move",
    SIDES.map((side) => [side, capital(side)]),
    shown.side,
    (side) =>
      edit(app, (arrangement, draft) => (arrangement.side = draft.mover = side === "white" ? "white" : "black")),
  );
  const clear = () =>
    edit(app, (arrangement, draft) => {
      Object.assign(arrangement, { men: { white: [], black: [] }, hands: { white: 0, black: 0 } });
      draft.stock = undefined;
    });
  return [row(...brushes, button("Clear", clear)), row(...hands, mover)];
}

/** The next set-up then starts from the board again. @param {App} app @param {Desk} desk */
function finish(app, desk) {
  store.note(TYPED, "");
  return app.change((latest) => ({ ...latest, draft: latest.draft && { ...latest.draft, unfinished: false } }), desk);
}

/** @param {App} app */
function exploreDraft(app) {
  const { desk } = app;
  const typed = store.noted(TYPED)?.trim();
  return app.begin("explore", async () => {
    await fitting;
    const position = typed || draftOn(app, store.find(desk.id)).text;
    await api.outline({ ...desk.study.game, position });
    finish(app, desk);
    return newDesk("explore", desk.home, studyOf(desk.study.game, position));
  });
}

/** @type {import("./app.js").View} */
export const setup = {
  open({ desk, here }, kept) {
    if (kept.draft?.unfinished || desk.view === "setup") return kept;
    return { ...newDesk("setup", kept.home, studyOf(desk.study.game)), draft: draftOf(here, desk.view) };
  },

  draw(app) {
    const { text, from } = draftOn(app);
    const shown = parseDraft(text);
    field.value = store.noted(TYPED) || text;
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      exploreDraft(app);
    };
    const cancel = () => {
      finish(app, app.desk);
      return app.open(from);
    };
    const form = html(
      "form",
      { class: "stack", submit },
      html("label", {}, "Position, or paste a FEN", field),
      row(html("button", { class: "primary" }, "Explore this position"), button("Cancel", cancel)),
    );
    return {
      scene: {
        men: shown.men,
        last: null,
        onEdit: (point, start) => (fitting = app.attempt(() => put(app, point, start))),
      },
      players: shown,
      status: { title: "Set up a position", detail: "Click a point to add a man, again to take it away, or drag one." },
      panel: [card(...controls(app, shown), form)],
    };
  },
};
