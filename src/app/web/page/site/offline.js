// The controls that only a static site has: for keeping a game offline, and for a file on the user's disk.

import { button, fill, html, refill, row } from "../dom.js";
import { explanation } from "../problem.js";

/** @typedef {Record<string, {size: number, stored: number}>} Standing */

/**
 * @typedef {object} Keeper
 * @property {() => Promise<Standing>} standing
 * @property {(game: string, signal: AbortSignal, onNews: (standing: Standing) => void) => Promise<Standing>} keep
 * @property {(game: string) => Promise<Standing>} discard
 * @property {() => Promise<boolean>} install
 */

/** @param {number} bytes */
function megabytes(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}

/** The controls for one game. A download goes on when they have left the page. */
class Keeping {
  element = html("div", { class: "stack keeping", tabindex: -1 });
  /** @type {() => unknown} */
  changed = () => {};
  #game;
  #keeper;
  /** @type {Standing[string] | undefined} */
  #standing;
  /** @type {AbortController | undefined} While it is being fetched. */
  #leash;
  /** @type {unknown} */
  #problem;
  #isPageKept = true;
  #bar = html("progress", { "aria-label": "Fetched so far" });
  #words = html("small", {});

  /** @param {string} game @param {Keeper} keeper */
  constructor(game, keeper) {
    this.#game = game;
    this.#keeper = keeper;
    addEventListener("online", () => this.#problem && this.#keep());
  }

  async refresh() {
    this.#standing = (await this.#keeper.standing().catch(() => undefined))?.[this.#game];
    this.#draw();
  }

  async #keep() {
    if (this.#leash) return;
    const { signal } = (this.#leash = new AbortController());
    this.#problem = undefined;
    this.#draw();
    try {
      // Otherwise the browser may clear its store when the disk is nearly full.
      navigator.storage?.persist().catch(() => {});
      this.#isPageKept = await this.#keeper.install();
      await this.#keeper.keep(this.#game, signal, (standing) => this.#show(standing[this.#game]));
      await this.changed();
    } catch (error) {
      if (!signal.aborted) this.#problem = error;
    }
    this.#leash = undefined;
    await this.refresh();
  }

  async #discard() {
    this.#problem = undefined;
    await this.#keeper.discard(this.#game);
    await this.refresh();
    await this.changed();
  }

  /** Leaves the buttons alone, which a finger may be on. @param {Standing[string] | undefined} standing */
  #show(standing) {
    const { size, stored } = (this.#standing = standing) ?? { size: 1, stored: 0 };
    this.#bar.value = stored / size;
    const whole = `Kept offline: ${megabytes(size)}.`;
    const part = `${megabytes(stored)} of ${megabytes(size)} kept.`;
    fill(this.#words, stored === size ? whole : (stored > 0 || this.#leash) && part);
  }

  #draw() {
    if (!this.#standing) return;
    const { size, stored } = this.#standing;
    const main = { "data-key": `keep ${this.#game}` };
    const start = stored > 0 ? `Fetch the rest (${megabytes(size - stored)})` : `Keep offline (${megabytes(size)})`;
    const buttons = this.#leash
      ? [button("Stop", () => this.#leash?.abort(), main)]
      : [
          stored < size && button(start, () => this.#keep(), main),
          stored > 0 && button("Remove the copy", () => this.#discard()),
        ];
    const caveat = "The browser has not kept the page itself, so a reload needs the network. That takes HTTPS.";
    this.#show(this.#standing);
    refill(
      this.element,
      this.#leash && this.#bar,
      row(...buttons, this.#words),
      stored === size && !this.#isPageKept && html("small", {}, caveat),
      Boolean(this.#problem) && html("div", { role: "alert" }, ...explanation(this.#problem)),
    );
  }
}

/** @param {Keeper} keeper */
export function keepingControls(keeper) {
  /** @type {Map<string, Keeping>} */
  const all = new Map();
  return (/** @type {string} */ game, /** @type {() => unknown} */ changed) => {
    const keeping = all.get(game) ?? new Keeping(game, keeper);
    all.set(game, keeping);
    keeping.changed = changed;
    keeping.refresh();
    return keeping.element;
  };
}

/** @param {(file: File) => Promise<unknown>} open */
export function fileForm(open) {
  const problem = html("div", { role: "alert" });
  const change = async () => {
    const file = input.files?.[0];
    input.value = "";
    fill(problem);
    if (file) await open(file).catch((error) => fill(problem, ...explanation(error)));
  };
  const input = html("input", { type: "file", change });
  const note = html("small", {}, "It is read where it lies, and stays open until the page is closed or reloaded.");
  return html("div", { class: "stack" }, html("label", {}, "Open a pocket file", input), note, problem);
}
