// The one place where the desk changes. A change is kept at once, and drawn when the host has
// described it. So a late reply can only be out of date, and is then dropped.

import { addressOf } from "./address.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { at, following, newDesk, played, whereOf } from "./desk.js";
import { byId, fill } from "./dom.js";
import { drawFrame } from "./frame.js";
import { complain } from "./problem.js";
import * as store from "./store.js";

/** @import { BoardState, GameInfo, GameQuery, Games } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Picture } from "./frame.js" */

/**
 * @typedef {object} View
 * @property {(app: App) => Picture} draw
 * @property {(app: App, kept: Desk) => Desk} [open] The desk to come to from another view, if not the one that was kept.
 * @property {(desk: Desk, anew: boolean, signal: AbortSignal) => Promise<() => void>} [load] Fetches what else it draws. The function that
 *   it gives takes that up, and is called only if the desk is still wanted.
 * @property {(app: App) => unknown} [settle] Runs after each change, once it is drawn.
 */

/** @typedef {{desk: Desk, game: GameInfo, here: BoardState}} Loaded */

export class App {
  board = new Board();
  /** The desk last asked for, which is ahead of `desk` until the host has answered. */
  #wanted;
  /** Ends the work for that desk, once another is wanted. */
  #leash = new AbortController();
  #views;
  #working = 0;
  #isDrawn = false;
  /** Whether `game` and `here` may be out of date. */
  #isStale = false;
  /** @type {Map<string, unknown>} For each view, the work on a desk that was begun last. */
  #awaited = new Map();

  /**
   * @param {Record<string, View>} views
   * @param {Games} catalog
   * @param {Loaded} loaded What is shown if the first desk cannot be.
   */
  constructor(views, catalog, { desk, game, here }) {
    this.#views = views;
    this.#wanted = this.desk = desk;
    this.catalog = catalog;
    this.game = game;
    this.here = here;
  }

  /**
   * Keeps `desk` and shows it. If the host refuses, the page stays as it was, with the reason.
   * @param {Desk} desk
   * @param {"push" | "replace"} record `push` makes it a page of its own in the browser's history.
   */
  show(desk, record = "replace") {
    this.#want(desk, record);
    return this.attempt(async () => {
      try {
        if (!(await this.#load(desk))) return;
      } catch (error) {
        if (!this.isAt(desk)) return;
        this.#turnBack();
        throw error;
      }
      fill(byId("problem"));
      this.draw();
      await this.#views[desk.view]?.settle?.(this);
    });
  }

  /** @param {Desk} desk @param {"push" | "replace"} record */
  #want(desk, record) {
    this.#wanted = desk;
    this.#leash.abort();
    this.#leash = new AbortController();
    store.keep(desk);
    store.layOut(desk);
    try {
      history[record === "push" ? "pushState" : "replaceState"](
        { id: desk.id, isSaved: store.isSaved(desk.id) },
        "",
        addressOf(desk),
      );
    } catch {
      // Safari refuses many changes in a short time, as when an arrow key is held down.
    }
  }

  /** Gives whether `desk` is still wanted when all has come. @param {Desk} desk */
  async #load(desk) {
    const isSame = (/** @type {(desk: Desk) => api.Query} */ query) =>
      !this.#isStale && api.queryOf(query(desk)) === api.queryOf(query(this.desk));
    const rest = Promise.all([
      isSame(({ study }) => study.game) ? this.game : api.game(desk.study.game),
      this.#views[desk.view]?.load?.(desk, this.#isStale || desk.id !== this.desk.id, this.signal),
    ]);
    let isFinished = false;
    /** @param {BoardState} here */
    const takeUp = async (here) => {
      const [game, takeUpView] = await rest;
      if (!this.isAt(desk) || (isFinished && here.waiting)) return false;
      [this.desk, this.game, this.here, this.#isStale] = [desk, game, here, false];
      takeUpView?.();
      return true;
    };
    /** A failure of the rest is told below. @param {string} text */
    const meanwhile = (text) =>
      takeUp(JSON.parse(text)).then(
        (isWanted) => isWanted && this.draw(),
        () => {},
      );
    const isKnown = isSame(whereOf) && !this.here.waiting && !this.here.unknown?.isPassing;
    const [here] = await Promise.all([
      isKnown ? this.here : api.board(whereOf(desk), { signal: this.signal, meanwhile }),
      rest,
    ]);
    isFinished = true;
    return takeUp(here);
  }

  /** Goes back to the place that is drawn. A turn that was entered stays in the tree. */
  #turnBack() {
    const { study, file, undeleted } = this.#latest(this.desk.id) ?? this.desk;
    const isSameGame = file?.number === this.desk.file?.number;
    this.#wanted = this.desk = isSameGame ? { ...this.desk, study, undeleted } : this.desk;
    if (this.#isDrawn) this.#want(this.desk, "replace");
    this.draw();
  }

  /**
   * The desk with all changes so far, also those made in another tab of the browser.
   * @param {string} id
   * @returns {Desk | undefined}
   */
  #latest(id) {
    const [kept, wanted] = [store.find(id), this.#wanted];
    if (id !== wanted.id) return kept;
    if (!kept) return wanted;
    if (!kept.file || !wanted.file || kept.file.number === wanted.file.number)
      return { ...kept, line: wanted.line, ply: wanted.ply, live: wanted.live };
    const edited = { ...kept.file.edited, [kept.file.number]: kept.study };
    return { ...wanted, study: edited[wanted.file.number] ?? wanted.study, file: { ...wanted.file, edited } };
  }

  /** Says when the desk that is wanted now no longer is. */
  get signal() {
    return this.#leash.signal;
  }

  /** Has the draws on the board ranked, where that is not done unasked. */
  rankDraws() {
    const { desk } = this;
    return this.attempt(async () => {
      const here = await api.board({ ...whereOf(desk), frugal: "false" }, { signal: this.signal });
      if (!this.isAt(desk)) return;
      if (here.unknown) throw new Error(here.unknown.error);
      this.here = here;
      this.draw();
    });
  }

  /** Whether nothing has been asked for since `desk`. @param {Desk} desk */
  isAt(desk) {
    return this.#wanted === desk;
  }

  /**
   * Changes a desk, by default the one that is drawn. One that the user has left is changed unseen.
   * @param {(desk: Desk) => Desk} how
   */
  change(how, { id, file } = this.desk) {
    const desk = this.#latest(id);
    if (!desk || desk.file?.number !== file?.number) return undefined;
    return id === this.#wanted.id ? this.show(how(desk)) : store.keep(how(desk));
  }

  /** Asks about the desk again, as there are new tables or a connection is back. */
  refresh() {
    this.#isStale = true;
    return this.change((desk) => desk, this.#wanted);
  }

  /**
   * Goes to `view`, which has a desk of its own for each game.
   * @param {string} view
   * @param {GameQuery} [game] If the user has just chosen one.
   */
  open(view, game) {
    if (view === this.#wanted.view && !game) return undefined;
    const home = game ?? this.#wanted.home;
    const found = store.laidOut(view, home);
    const kept = found && (!game || api.queryOf(found.study.game) === api.queryOf(game)) ? found : newDesk(view, home);
    return this.show((!game && this.#views[view]?.open?.(this, kept)) || kept, "push");
  }

  /**
   * Gives `view` the desk that `make` comes to, unless the user asks it for another meanwhile. It is
   * shown if he is still where he was.
   * @param {string} view
   * @param {() => Desk | Promise<Desk>} make
   */
  begin(view, make) {
    const from = this.#wanted.id;
    this.#awaited.set(view, make);
    return this.attempt(async () => {
      const made = await make();
      if (this.#awaited.get(view) !== make) return;
      const desk = following(made, this.#latest(from) ?? made);
      if (this.#wanted.id === from) return this.show(desk, desk.id === from ? "replace" : "push");
      store.keep(desk);
      if (this.#wanted.view !== view) store.layOut(desk);
    });
  }

  /**
   * Goes to another place in the line.
   * @param {(ply: number) => number} where
   */
  steer(where) {
    const { line, ply } = this.#wanted;
    const next = Math.max(0, Math.min(where(ply), line.length));
    return next === ply ? undefined : this.change((desk) => at(desk, line.slice(0, next)), this.#wanted);
  }

  /**
   * Plays a turn or a step of one, unless the board is out of date.
   * @param {string} text
   */
  play(text) {
    return this.isAt(this.desk) ? this.change((desk) => played(desk, this.here, text)) : undefined;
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
      if (!(error instanceof DOMException && error.name === "AbortError")) complain(error);
    } finally {
      busy(-1);
    }
  }

  draw() {
    const view = this.#views[this.desk.view];
    if (view) drawFrame(this, view.draw(this));
    this.#isDrawn = true;
  }
}
