// The one place where the state changes: it asks the server about the new state, then draws it.

import { addressOf, queryOf, whereOf } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, fill, html, refill } from "./dom.js";
import { banText, capital, pastTexts } from "./words.js";

/** @import { State } from "./address.js" */
/** @import { Ban, BoardState, GameInfo, Games, Side, Step } from "./api.js" */
/** @import { Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */

/**
 * What a view puts on the page.
 * @typedef {object} Picture
 * @property {Partial<Scene>} scene
 * @property {{title: string, detail?: string, caveat?: string, result?: string}} [status]
 * @property {Child[]} panel
 * @property {Partial<Record<Side, string>>} [names]
 * @property {{hands: Record<Side, number>, side: Side}} [players] If not those of the position.
 */

/**
 * @typedef {object} View
 * @property {(app: App) => Picture} draw
 * @property {(app: App) => unknown} [enter] Runs when the view is opened, before it is drawn.
 * @property {(app: App) => unknown} [settle] Runs after each change, once it is drawn.
 */

/** @typedef {{state: State, game: GameInfo, here: BoardState}} Loaded */

export class App {
  board = new Board();
  /** The state last asked for, which is ahead of `state` until the server has answered. */
  #wanted;
  #views;
  #working = 0;

  /**
   * @param {Record<string, View>} views
   * @param {Games} catalog
   * @param {Loaded} loaded
   */
  constructor(views, catalog, { state, game, here }) {
    this.#views = views;
    this.#wanted = this.state = state;
    this.catalog = catalog;
    this.game = game;
    this.here = here;
  }

  /**
   * Changes the state. A change that the server refuses leaves the page as it was, with the reason.
   * @param {Partial<State>} change
   * @param {{history?: "push" | "replace", fresh?: boolean}} how `fresh` opens the view anew.
   */
  go(change, { history: record = "replace", fresh = false } = {}) {
    const wanted = (this.#wanted = { ...this.#wanted, ...change });
    return this.attempt(async () => {
      const sameGame = !fresh && queryOf(wanted.game) === queryOf(this.state.game);
      const asked = Promise.all([sameGame ? this.game : api.game(wanted.game), api.board(whereOf(wanted))]);
      const [game, here] = await asked.catch((error) => {
        if (this.#wanted === wanted) this.#wanted = this.state;
        throw error;
      });
      if (this.#wanted !== wanted) return;
      const opened = !sameGame || wanted.view !== this.state.view;
      const line = [...here.played.map((turn) => turn.move), ...wanted.line.slice(wanted.ply)];
      const state = (this.#wanted = this.state = { ...wanted, game: game.query, line, ply: here.played.length });
      this.game = game;
      this.here = here;
      fill(byId("problem"));
      if (opened) await this.attempt(() => this.#view().enter?.(this));
      if (this.state !== state) return;
      this.draw();
      history[record === "push" ? "pushState" : "replaceState"](null, "", addressOf(state));
      await this.#view().settle?.(this);
    });
  }

  /**
   * Starts on a new line, as a page of its own in the browser's history.
   * @param {Partial<State>} change
   */
  begin(change) {
    return this.go({ position: "", line: [], ply: 0, you: "", ...change }, { history: "push" });
  }

  /**
   * Goes to another place in the line.
   * @param {(ply: number) => number} where
   */
  steer(where) {
    const { ply, line } = this.#wanted;
    return this.go({ ply: Math.max(0, Math.min(where(ply), line.length)) });
  }

  /**
   * Plays a turn, a step of one, or the removals that end one. What followed is kept if it still fits.
   * @param {string} text
   */
  play(text) {
    const { line, ply } = this.state;
    const completes = this.here.removing && ply > 0;
    const played = completes ? [...line.slice(0, ply - 1), line[ply - 1] + text] : [...line.slice(0, ply), text];
    const follows = played.every((turn, i) => turn === line[i]);
    return this.go({ line: follows ? line : played, ply: played.length });
  }

  /**
   * Runs `work`, shows the page as busy meanwhile, and shows what went wrong if it fails.
   * @param {() => unknown} work
   */
  async attempt(work) {
    const busy = (/** @type {number} */ change) =>
      document.querySelector("main")?.setAttribute("aria-busy", String((this.#working += change) > 0));
    busy(1);
    try {
      await work();
    } catch (error) {
      complain(error);
    } finally {
      busy(-1);
    }
  }

  draw() {
    const { state, here, game } = this;
    const { scene, status, panel, names, players = here } = this.#view().draw(this);
    const onStep = (/** @type {Step} */ step) => this.play(step.move);
    const onBanned = (/** @type {Ban} */ ban) => complain(new Error(banText(ban)));
    const bans = players === here ? here.bans : [];
    const past = players === here ? pastTexts(here, state.view === "play") : [];
    this.board.lay(game.layout);
    this.board.show({ men: here.men, last: here.played.at(-1), bans, onStep, onBanned, ...scene });
    const task = players === here && here.ending ? "" : players === here && here.removing ? "to remove" : "to move";
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      this.#drawPlayer(side, names?.[side], players.hands[side], players.side === side ? task : "");
    }
    byId("status").className = status?.result ?? "";
    fill(
      byId("status"),
      status && html("h2", {}, status.title),
      status?.detail && html("p", { class: "soft" }, status.detail),
      ...past.map((text) => html("p", { class: "soft past" }, text)),
      status?.caveat && html("small", {}, status.caveat),
    );
    refill(byId("panel"), ...panel);
    const current = document.querySelector('#score [aria-current="true"]');
    if (current instanceof HTMLElement)
      current.closest(".score")?.scrollTo(0, current.offsetTop - current.offsetHeight);

    for (const tab of document.querySelectorAll("[data-view]")) {
      tab.setAttribute("aria-current", String(tab.getAttribute("data-view") === state.view));
    }
    for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", state.ply === 0);
    for (const id of ["forward", "last"]) byId(id).toggleAttribute("disabled", state.ply === state.line.length);
    fill(byId("choose-game"), game.title);
    byId("sheet").setAttribute("src", api.diagramAddress(whereOf(state)));
    document.title = `${game.title} · merels`;
  }

  #view() {
    const view = Object.hasOwn(this.#views, this.state.view) ? this.#views[this.state.view] : undefined;
    if (!view) throw new Error(`There is no view called ${this.state.view}.`);
    return view;
  }

  /** @param {Side} side @param {string | undefined} name @param {number} hand @param {string} task */
  #drawPlayer(side, name, hand, task) {
    const disc = () => html("span", { class: `disc ${side}` });
    /** @param {Event} event */
    const pointerdown = (event) => task && event instanceof PointerEvent && this.board.lift(side, event);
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
}

/** @param {unknown} error */
export function complain(error) {
  fill(byId("problem"), ...explanation(error));
  byId("problem").scrollIntoView({ block: "nearest" });
}

/**
 * What went wrong, and the command that mends it if there is one.
 * @param {unknown} error
 */
export function explanation(error) {
  const { message, command } = /** @type {{message: string, command?: string}} */ (error);
  const cause = command ? message.split(";")[0] + ". This builds it:" : message;
  return [html("p", {}, capital(cause)), command && html("code", {}, command)];
}
