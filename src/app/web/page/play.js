// Play: a game against one of the levels of `merels play`.

import * as api from "./api.js";
import { following, newDesk, pathOf, studyOf, whereOf, withTree } from "./desk.js";
import { button, card, menu, row } from "./dom.js";
import { answer, endingStatus, goOnButton, handOver, missingCard, seed } from "./parts.js";
import { firstSide, score, scoreTools } from "./score.js";
import * as store from "./store.js";
import { gameOf, startsWith } from "./tree.js";
import { SIDES, capital, other, progressText, valueText, warningText } from "./words.js";

/** @import { BoardState, Side, Study } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Picture } from "./frame.js" */

/** @type {Desk | undefined} The desk for which a hint was asked. */
let hinted;
/** @type {Study | undefined} The position that was on the board when the user came here. */
let offered;

/** The whole turns up to the board, as a game to go on with. @param {App} app */
function upToHere({ desk, here }) {
  const path = here.removing ? pathOf(desk).slice(0, -1) : pathOf(desk);
  const { game, position } = desk.study;
  return (position || path.length > 0) && !here.ending && !desk.draft ? studyOf(game, position, path) : undefined;
}

/** @param {App} app @returns {Picture} */
function invitation(app) {
  const { desk, catalog } = app;
  const side = () => store.noted("side") ?? "white";
  const level = () => store.noted("level") ?? catalog.levels[catalog.levels.length >> 1]?.name ?? "";
  /** @param {Study} study */
  const start = (study) => {
    const you = SIDES.find((one) => one === side()) ?? (seed() % 2 ? "white" : "black");
    /** @type {Study["tags"]} */
    const tags = SIDES.map((one) => [capital(one), one === you ? "You" : `Computer (${level()})`]);
    const begun = { ...newDesk("play", desk.home, { ...study, tags }), match: { you, level: level() } };
    return app.show(following(begun, desk));
  };
  const from = upToHere(app);
  /** @type {[string, string][]} */
  const sides = [...SIDES.map((one) => /** @type {[string, string]} */ ([one, capital(one)])), ["", "Drawn by lot"]];
  const form = card(
    row(menu("You play", sides, side(), (chosen) => store.note("side", chosen))),
    row(
      menu(
        "Level",
        catalog.levels.map(({ name, about }) => [name, `${capital(name)}: ${about.toLowerCase()}`]),
        level(),
        (chosen) => store.note("level", chosen),
      ),
    ),
    row(
      button("Start a game", () => start(studyOf(desk.study.game)), { class: "primary" }),
      from && button("Play from here", () => start(from)),
    ),
  );
  return { scene: {}, status: { title: "Play against the computer" }, panel: [missingCard(app), form] };
}

/**
 * Goes back before the user's last turn in the line, wherever he is looking. It stays as a variation.
 * @param {Desk} desk
 * @param {number} first The ply of his first turn.
 * @returns {Desk}
 */
function takenBack(desk, first) {
  const { line, study } = desk;
  const ply = line.findLastIndex((_, i) => i % 2 === first);
  if (ply < 0) return desk;
  const end = startsWith(line, gameOf(study.tree)) ? Math.min(ply, study.tree.end) : study.tree.end;
  return { ...withTree(desk, { ...study.tree, end }), line: line.slice(0, ply), ply, live: false };
}

/** @param {BoardState} here */
function hintOf({ moves, hint }) {
  return moves.find(({ move }) => move === hint) ?? moves[0];
}

/** @param {App} app @param {Side} you @returns {Picture["status"]} */
function status({ here, desk }, you) {
  const ending = here.ending ?? here.referee;
  if (ending) return endingStatus(ending);
  if (here.side !== you) return { title: desk.live ? "The computer is to move" : "Looking back" };
  const [best, last] = [hintOf(here), here.played.at(-1)];
  const title = here.removing ? "Remove a man" : desk.ply < desk.line.length ? "Looking back" : "Your turn";
  if (hinted === desk && best?.value) {
    const worth = [valueText(best.value), progressText(here)].filter(Boolean).join("; ");
    return { title, detail: `Hint: ${best.move}. ${worth}.`, caveat: warningText(here) };
  }
  if (desk.ply < desk.line.length)
    return { title, detail: "Another turn here begins a variation, and the game stays." };
  const news = last && !here.removing && `The computer played ${[last.move, ...last.notes].join(", ")}.`;
  return { title, detail: news || "" };
}

/** @param {App} app */
function isComputersTurn({ here, desk }) {
  return Boolean(desk.match && here.side !== desk.match.you && !here.ending && !here.referee);
}

/** @type {import("./app.js").View} */
export const play = {
  /** Until a game is begun, the board is that of the view before. */
  open(app, kept) {
    offered = upToHere(app);
    return kept.match ? kept : following(newDesk("play", kept.home, offered), kept);
  },

  draw(app) {
    const { here, desk } = app;
    if (!desk.match) return invitation(app);
    const { you, level } = desk.match;
    const yours = here.side === you && !here.ending && !here.referee;
    const first = firstSide(app) === you ? 0 : 1;
    const hint = () => {
      hinted = desk;
      app.draw();
    };
    const isOffered = offered && api.queryOf(offered.game) === api.queryOf(desk.study.game);
    const actions = row(
      isComputersTurn(app) && goOnButton(app),
      button("Hint", hint, { disabled: !yours || !here.value || here.waiting }),
      button("Take back", () => app.change((latest) => takenBack(latest, first)), {
        disabled: desk.line.length <= first,
      }),
      desk.study.tree.end > 0 && handOver(app, "review"),
      handOver(app, "explore"),
      button("New game", () => app.show(newDesk("play", desk.home, isOffered ? offered : undefined), "push")),
    );
    return {
      scene: { steps: yours ? here.steps : [], hint: hinted === desk ? hintOf(here) : null },
      status: status(app, you),
      names: { [you]: "You", [other(you)]: `Computer (${level})` },
      panel: [missingCard(app), card(score(app), scoreTools(app)), card(actions)],
    };
  },

  settle(app) {
    const { desk } = app;
    const choose = async () =>
      (await api.turn({ ...whereOf(desk), level: desk.match?.level ?? "", seed: seed() }, app.signal)).move;
    return isComputersTurn(app) && answer(app, choose);
  },
};
