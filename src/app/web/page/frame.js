// Drawing a view's picture into the frame that all views share.

import { diagramAddress } from "./api.js";
import { isBlank, onBoard } from "./desk.js";
import { byId, fill, html, refill } from "./dom.js";
import { complain } from "./problem.js";
import { isSaved } from "./store.js";
import { SIDES, banText, capital, pastTexts } from "./words.js";

/** @import { Ban, Side, Step } from "./api.js" */
/** @import { App } from "./app.js" */
/** @import { Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */

/**
 * What a view puts on the page.
 * @typedef {object} Picture
 * @property {Partial<Scene>} scene
 * @property {{title: string, detail?: string, caveat?: string, result?: string}} [status]
 * @property {Child[]} panel
 * @property {Partial<Record<Side, string>>} [names] If not those of the record.
 * @property {{hands: Record<Side, number>, side: Side}} [players] If not those of the position.
 */

/** @param {App} app @param {Picture} picture */
export function drawFrame(app, { scene, status, panel, names, players = app.here }) {
  const { desk, here, game, board } = app;
  const onStep = (/** @type {Step} */ step) => app.play(step.move);
  const onBanned = (/** @type {Ban} */ ban) => complain(new Error(banText(ban)));
  const isReal = players === here;
  board.lay(game.layout);
  board.show({ men: here.men, last: here.played.at(-1), bans: isReal ? here.bans : [], onStep, onBanned, ...scene });
  const task = isReal && here.ending ? "" : isReal && here.removing ? "to remove" : "to move";
  for (const side of SIDES) {
    const name = names?.[side] ?? desk.study.tags.find(([tag]) => tag.toLowerCase() === side)?.[1];
    drawPlayer(app, side, name, players.hands[side], players.side === side ? task : "");
  }
  const unknown = desk.unknown?.join(" and ");
  const notices = [
    unknown && `The link has ${unknown}, which merels does not know. The values are those of ${game.title}.`,
    !isBlank(desk) && !isSaved(desk.id) && "The browser’s store is refused or full. To keep this game, use Share.",
  ];
  const notice = notices.filter(Boolean).join(" ");
  // A screen reader would read it out again at each change.
  if (byId("notice").textContent !== notice) fill(byId("notice"), notice);
  byId("status").className = status?.result ?? "";
  fill(
    byId("status"),
    status && html("h2", {}, status.title),
    status?.detail && html("p", { class: "soft" }, status.detail),
    ...(isReal ? pastTexts(here, desk.view === "play") : []).map((text) => html("p", { class: "soft past" }, text)),
    status?.caveat && html("small", {}, status.caveat),
  );
  refill(byId("panel"), ...panel);
  const current = document.querySelector('#score [aria-current="true"]');
  if (current instanceof HTMLElement) byId("score").scrollTo(0, current.offsetTop - current.offsetHeight);

  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.setAttribute("aria-current", String(tab.getAttribute("data-view") === desk.view));
  }
  // A button that is really disabled would drop the keyboard's focus.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(desk.ply === 0));
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", String(desk.ply === desk.line.length));
  fill(byId("choose-game"), game.title);
  // A draft may be no position, and then has no picture.
  diagramAddress(onBoard(desk)).then(
    (address) => app.desk === desk && byId("sheet").setAttribute("src", address),
    () => app.desk === desk && byId("sheet").removeAttribute("src"),
  );
  document.title = `${game.title} · merels`;
}

/** @param {App} app @param {Side} side @param {string | undefined} name @param {number} hand @param {string} task */
function drawPlayer({ board }, side, name, hand, task) {
  const disc = () => html("span", { class: `disc ${side}` });
  /** @param {Event} event */
  const pointerdown = (event) => task && event instanceof PointerEvent && board.lift(side, event);
  byId(side).classList.toggle("acting", Boolean(task));
  fill(
    byId(side),
    disc(),
    html("b", {}, name || capital(side)),
    task && html("span", { class: "task" }, task),
    hand > 0 &&
      html(
        "span",
        { class: "hand", pointerdown },
        ...Array.from({ length: hand }, disc),
        html("small", {}, `${hand} in hand`),
      ),
  );
}
