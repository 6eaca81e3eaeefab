// Starts the page, and wires the controls that every view shares.

import { readAddress } from "./address.js";
import * as api from "./api.js";
import { App } from "./app.js";
import { newDesk, whereOf } from "./desk.js";
import { byId, wireDialog } from "./dom.js";
import { explore } from "./explore.js";
import { chooseGame } from "./games.js";
import { play } from "./play.js";
import { practice } from "./practice.js";
import { complain } from "./problem.js";
import { chooseRecent } from "./recent.js";
import { results } from "./results.js";
import { review } from "./review.js";
import { setup } from "./setup.js";
import { share } from "./share.js";
import * as store from "./store.js";

/** @import { GameInfo } from "./api.js" */

const VIEWS = { explore, review, play, practice, results, setup };

/** @type {[id: string, key: string, where: (ply: number) => number][]} */
const STEERING = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", (ply) => ply - 1],
  ["forward", "ArrowRight", (ply) => ply + 1],
  ["last", "End", () => Infinity],
];

/** @param {App} app */
function wire(app) {
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.addEventListener("click", () => app.open(tab.getAttribute("data-view") ?? ""));
  }
  for (const [id, , where] of STEERING) byId(id).addEventListener("click", () => app.steer(where));
  byId("choose-game").addEventListener("click", () => chooseGame(app));
  byId("recent").addEventListener("click", () => chooseRecent(app));
  byId("share").addEventListener("click", () => share(app));
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const where = STEERING.find(([, key]) => key === event.key)?.[2];
    if (!where || typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    app.steer(where);
  });
  wireDialog();
  ignoreDoubleClicks();
}

/** The second click of a pair, or the repeat of a key, would meet whatever the first has put there. */
function ignoreDoubleClicks() {
  /** A finger's taps are counted as a pair even if they are on neighbouring points. */
  const NEAR = 12;
  let last = { x: 0, y: 0 };
  /** @param {Event} event */
  const drop = (event) => {
    if (event.target instanceof Element && event.target.closest("#steering, input, select, textarea, summary")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {MouseEvent} event */
  const click = (event) => {
    if (event.detail > 1 && Math.hypot(event.x - last.x, event.y - last.y) < NEAR) drop(event);
    last = event;
  };
  addEventListener("click", click, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && drop(event), { capture: true });
}

/**
 * Shows the desk of this place in the browser's history, or else that of its address.
 * @param {App} app
 * @param {GameInfo} usual
 */
function arrive(app, usual) {
  return app.attempt(async () => {
    const [kept, address] = [store.findAt(history.state), location.href];
    if (kept) return app.show(kept);
    const { desk, fault } = await readAddress(app.catalog, usual, Object.keys(VIEWS));
    if (location.href !== address) return undefined;
    await app.show({ ...desk, id: history.state?.id ?? desk.id });
    if (fault) throw fault;
    return undefined;
  });
}

/** Loads the start of a game first, so that there is a board whatever else goes wrong. */
async function start() {
  const catalog = await api.games();
  const playable = catalog.games.filter((game) => game.start);
  const usual = playable.find(({ game }) => game === "nine") ?? playable.at(-1) ?? catalog.games[0];
  if (!usual) throw new Error("There are no games.");
  const [desk, isFirstVisit] = [newDesk("explore", usual.query), !location.search];
  const app = new App(VIEWS, catalog, { desk, game: usual, here: await api.outline(whereOf(desk)) });
  addEventListener("popstate", () => arrive(app, usual));
  addEventListener("pageshow", ({ persisted }) => persisted && arrive(app, usual));
  const arrived = arrive(app, usual);
  wire(app);
  await arrived;
  if (isFirstVisit && playable.length === 0) await chooseGame(app);
}

start().catch(complain);
