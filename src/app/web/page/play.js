// Play: a game against one of the levels of `merels play`.

import { whereOf } from "./address.js";
import * as api from "./api.js";
import { button, card, menu, row } from "./dom.js";
import { endingStatus, missingCard, pause, score, seed } from "./parts.js";
import { capital, other, progressText, valueText, warningText } from "./words.js";

/** @import { State } from "./address.js" */
/** @import { BoardState } from "./api.js" */
/** @import { App, Picture } from "./app.js" */

const choice = { side: "white", level: "" };
/** @type {State | undefined} The state in which a hint was asked for. */
let hinted;

/** @param {App} app @returns {Picture} */
function invitation(app) {
  const { levels } = app.catalog;
  const { position, line, ply } = app.state;
  choice.level ||= levels[Math.floor(levels.length / 2)]?.name ?? "";
  /** @param {Partial<State>} from */
  const start = (from) => {
    const lot = seed() % 2 ? "white" : "black";
    return app.begin({ ...from, you: choice.side || lot, level: choice.level });
  };
  const form = card(
    row(
      menu(
        "You play",
        [
          ["white", "White"],
          ["black", "Black"],
          ["", "Drawn by lot"],
        ],
        choice.side,
        (side) => (choice.side = side),
      ),
    ),
    row(
      menu(
        "Level",
        levels.map(({ name, about }) => [name, `${capital(name)}: ${about.toLowerCase()}`]),
        choice.level,
        (level) => (choice.level = level),
      ),
    ),
    row(
      button("Start a game", () => start({}), { class: "primary" }),
      (ply > 0 || position) &&
        !app.here.ending &&
        button("Play from here", () => start({ position, line: line.slice(0, ply), ply })),
    ),
  );
  return { scene: {}, status: { title: "Play against the computer" }, panel: [missingCard(app), form] };
}

/** @param {App} app */
function takeBack(app) {
  const ply = app.here.played.findLastIndex((turn) => turn.side === app.state.you);
  return app.go({ line: app.state.line.slice(0, ply), ply });
}

/** @param {BoardState} here */
function hintOf({ moves, hint }) {
  return moves.find(({ move }) => move === hint) ?? moves[0];
}

/** @param {App} app @returns {Picture["status"]} */
function status({ here, state }) {
  const ending = here.ending ?? here.referee;
  if (ending) return endingStatus(ending);
  if (here.side !== state.you)
    return { title: state.ply < state.line.length ? "Looking back" : "The computer is to move" };
  const best = hintOf(here);
  const last = here.played.at(-1);
  const title = here.removing ? "Remove a man" : "Your turn";
  if (hinted === state && best?.value) {
    const worth = [valueText(best.value), progressText(here)].filter(Boolean).join("; ");
    return { title, detail: `Hint: ${best.move}. ${worth}.`, caveat: warningText(here) };
  }
  return {
    title,
    detail: last && !here.removing ? `The computer played ${[last.move, ...last.notes].join(", ")}.` : "",
  };
}

/** @type {import("./app.js").View} */
export const play = {
  draw(app) {
    const { here, state } = app;
    const { you } = state;
    if (you !== "white" && you !== "black") return invitation(app);
    const yours = here.side === you && !here.ending && !here.referee;
    const hint = () => {
      hinted = state;
      app.draw();
    };
    const actions = row(
      button("Hint", hint, { disabled: !yours || !here.value }),
      button("Take back", () => takeBack(app), { disabled: !here.played.some((turn) => turn.side === you) }),
      button("Review", () => app.go({ view: "review" }, { history: "push" }), { disabled: state.line.length === 0 }),
      button("New game", () => app.begin({})),
    );
    return {
      scene: { steps: yours ? here.steps : [], hint: hinted === state ? hintOf(here) : null },
      status: status(app),
      names: { [you]: "You", [other(you)]: `Computer (${state.level || "perfect"})` },
      panel: [missingCard(app), card(score(app), actions)],
    };
  },

  async settle(app) {
    const { here, state } = app;
    const waits = !["white", "black"].includes(state.you) || here.side === state.you || state.ply < state.line.length;
    if (waits || here.ending || here.referee) return;
    const [turn] = await Promise.all([api.turn({ ...whereOf(state), level: state.level, seed: seed() }), pause()]);
    if (app.state === state) await app.play(turn.move);
  },
};
