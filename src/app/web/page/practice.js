// Practise: win a position from the tables by the shortest way. With quick tables the task ends at the next removal.

import * as api from "./api.js";
import { isBlank, newDesk, studyOf } from "./desk.js";
import { button, card, download, menu, row } from "./dom.js";
import { addBestLine, answer, endingStatus, goOnButton, handOver, missingCard, seed } from "./parts.js";
import { score } from "./score.js";
import { capital, counted, distance, isQuick, other, progressText } from "./words.js";

/** @import { Side, Step } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Picture } from "./frame.js" */
/** @typedef {{side: Side, plies: number, quick: boolean}} Task */

const LENGTHS = [3, 5, 7, 9, 11, 15, 21];
const USUAL_LENGTH = 5;

/** @type {Task | undefined} What the start of the desk asks for, if it is a win. */
let task;
let taskStart = "";
/** @type {{desk: Desk, text: string, hint?: boolean} | undefined} What to say of one desk. */
let remark;

/** @param {App} app */
function next(app, length = app.desk.length ?? USUAL_LENGTH) {
  const [{ id, home, study, unknown }, isLinked] = [app.desk, !task];
  const make = async () => {
    const { position } = await api.practice({ ...study.game, plies: length, seed: seed() });
    // The position of a link that is no win gives way for good, or Back could never get past it.
    return { ...newDesk("practice", home, studyOf(study.game, position)), length, ...(isLinked && { id, unknown }) };
  };
  return app.begin("practice", make);
}

/**
 * Plays a step that keeps to the shortest win, and says what is wrong with any other.
 * @param {App} app
 * @param {Step} step
 */
function attempt(app, { move, value }) {
  if (value?.result === "win" && distance(value) === distance(app.here.value)) return app.play(move);
  const slower = isQuick(value) ? `takes ${value?.dtz} plies to make progress` : `in ${value?.plies}`;
  const faults = { win: `still wins, but ${slower}`, draw: "only draws", loss: "loses" };
  remark = { desk: app.desk, text: `${move} ${value ? faults[value.result] : "has no value here"}. Try again.` };
  return app.draw();
}

/** Whether the task is still to be done, which it may not be at the end of a link's turns. @param {App} app */
function isOpen({ here, desk }) {
  const isDone = here.ending || (task?.quick && desk.ply >= task.plies && !here.removing);
  return Boolean(task && !isDone && keepsWin(here));
}

/** @param {App["here"]} here */
function keepsWin({ value, side }) {
  return value?.result === (side === task?.side ? "win" : "loss");
}

/** @param {App} app @param {Task} goal @returns {Picture["status"]} */
function status(app, { side, plies, quick }) {
  const { here, desk } = app;
  const title = `${capital(side)} to win${quick ? "" : ` in ${plies}`}`;
  if (here.ending && here.ending.winner !== side) return endingStatus(here.ending);
  if (here.ending) return { title: "Solved", detail: `${capital(here.ending.reason)}.`, result: "win" };
  if (!keepsWin(here)) return { title, detail: "The win is gone. Go back, and try again.", result: "loss" };
  if (!isOpen(app))
    return { title: "Solved", detail: `${capital(side)} has made progress, and still wins.`, result: "win" };
  if (remark?.desk === desk) return { title, detail: remark.text, result: remark.hint ? "" : "loss" };
  if (desk.ply > 0) return { title, detail: `${counted(distance(here.value) ?? 0, "ply", "plies")} to go.` };
  const winners = here.moves.filter((turn) => turn.value?.result === "win").length;
  const aim = quick
    ? here.milestone && `Force the ${progressText(here)}.`
    : `You have ${counted((plies + 1) / 2, "turn")} to end the game.`;
  return {
    title,
    detail: `${winners} of ${counted(here.moves.length, "turn")} ${winners === 1 ? "wins" : "win"}. ${aim ?? ""}`,
  };
}

/** @param {App} app */
function sheetButton(app) {
  const query = { ...app.desk.study.game, plies: app.desk.length ?? USUAL_LENGTH };
  const save = async () => download("puzzles.html", await api.puzzles({ ...query, seed: seed() }));
  return button("Save a sheet to print", () => app.attempt(save));
}

/** @type {import("./app.js").View} */
export const practice = {
  async load({ study: { game, position } }, anew) {
    if (!anew && position === taskStart) return () => {};
    const { side, value } = await api.board({ ...game, position });
    const plies = position && value?.result === "win" && distance(value);
    return () => ([taskStart, task] = [position, plies ? { side, plies, quick: isQuick(value) } : undefined]);
  },

  draw(app) {
    const { here, desk } = app;
    const yours = isOpen(app) && here.side === task?.side && !here.waiting;
    const hint = () => {
      remark = { desk, text: `Try ${here.moves[0]?.move}.`, hint: true };
      app.draw();
    };
    const lengths = menu(
      task?.quick ? "Progress in" : "Win in",
      LENGTHS.map((n) => [String(n), `${n} plies`]),
      String(desk.length ?? USUAL_LENGTH),
      (n) => next(app, Number(n)),
    );
    const actions = row(
      button("Next position", () => next(app), { class: "primary" }),
      isOpen(app) && !yours && goOnButton(app),
      button("Hint", hint, { disabled: !yours }),
      button("Solution", () => addBestLine(app, task?.plies), { disabled: !yours }),
      !isBlank(desk) && handOver(app, "explore"),
      task && sheetButton(app),
    );
    return {
      scene: {
        steps: yours ? here.steps : [],
        onStep: (step) => attempt(app, step),
        hint: remark?.desk === desk && remark.hint ? here.moves[0] : null,
      },
      status: task ? status(app, task) : { title: "Practise winning" },
      names: task && { [task.side]: "You", [other(task.side)]: "Perfect defence" },
      panel: [!task && missingCard(app), card(task && score(app), row(lengths), actions)],
    };
  },

  settle(app) {
    const { here, game } = app;
    if (!task) return game.solved_tables > 0 && next(app);
    return isOpen(app) && here.side !== task.side && answer(app, async () => here.moves[0]?.move ?? "");
  },
};
