// The board: its picture, and the clicks, drags and keys that reach it. It knows no rules, only
// the steps that the server lists.

import { byId, fill, svg } from "./dom.js";
import { mark } from "./marks.js";
import { SIDES, capital, distance, rankText } from "./words.js";

/** @import { Ban, Layout, Men, Step, Side, Parts } from "./api.js" */
/** @import { Place } from "./marks.js" */

/**
 * What the board shows and does.
 * @typedef {object} Scene
 * @property {Men} men
 * @property {Step[]} [steps] What the user may do, the best first.
 * @property {boolean} [values] Whether the steps are marked with their values.
 * @property {Parts | null} [last] The turn that led here.
 * @property {Parts | null} [hint]
 * @property {Ban[]} [bans] The slides that the return ban forbids.
 * @property {(step: Step) => unknown} [onStep] Gives nothing if it does not play the step.
 * @property {(ban: Ban) => unknown} [onBanned] Takes an attempt at one of them.
 * @property {(point: string, from?: string) => unknown} [onEdit] Takes every click and drag.
 */

const PITCH = 100;
const MARGIN = 72;
/** How far from a point a click or a drop still counts, and how far a man moves before it is dragged. */
const [REACH, SLOP] = [50, 14];
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  #root = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
  #under = svg("g");
  #menLayer = svg("g");
  #over = svg("g", { "aria-hidden": "true" });
  #hints = svg("g", { "pointer-events": "none" });
  /** @type {Map<string, Place & {target: SVGElement}>} */
  #points = new Map();
  /** @type {Map<string, SVGElement>} */
  #men = new Map();
  /** @type {Scene} */
  #scene = { men: { white: [], black: [] } };
  /** @type {string | undefined} The man that is picked up. */
  #chosen;
  /** @type {{from?: string, man: SVGElement, start: Place, moved: boolean} | undefined} */
  #drag;
  /** The last step was dragged, so that the man is there already. */
  #dropped = false;
  /** @type {{point: string | undefined} | undefined} Where the pointer went down, unless it has dragged a man since. */
  #pressed;
  #layoutKey = "";

  constructor() {
    this.#root.addEventListener("pointerdown", (event) => this.#press(event));
    // The arrow keys go on stepping through the game after a click.
    this.#root.addEventListener("mousedown", (event) => event.preventDefault());
    this.#root.addEventListener("keydown", (event) => this.#key(event));
    // Browsers do not all honour `touch-action` on the parts of an SVG picture.
    this.#root.addEventListener("touchmove", (event) => this.#drag && event.preventDefault(), { passive: false });
    this.#root.addEventListener("click", (event) => this.#click(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#cancel());
  }

  /** @param {Layout} layout */
  lay(layout) {
    const key = JSON.stringify(layout);
    if (key === this.#layoutKey) return;
    this.#layoutKey = key;
    const at = (/** @type {number} */ index) => MARGIN + PITCH * index;
    const size = at(layout.files - 1) + MARGIN;
    this.#points.clear();
    for (const { name, column, row } of layout.points) {
      const [x, y, tabindex] = [at(column), at(row), this.#points.size ? -1 : 0];
      const target = svg("circle", { cx: x, cy: y, r: 44, role: "button", tabindex, "data-point": name });
      this.#points.set(name, { x, y, target });
    }
    const points = [...this.#points.values()];
    const labels = Array.from({ length: layout.files }, (_, i) => [
      svg("text", { class: "coordinate", x: at(i), y: size - 19 }, "abcdefg"[i]),
      svg("text", { class: "coordinate", x: 18, y: at(i) }, layout.files - i),
    ]);
    this.#root.setAttribute("viewBox", `0 0 ${size} ${size}`);
    fill(
      this.#root,
      svg(
        "defs",
        {},
        gradient("wood", "50%", "", ""),
        gradient("ivory", "35%", "#fff", "#e2d8c3"),
        gradient("ebony", "35%", "#57534f", "#121110"),
      ),
      svg("rect", { width: size, height: size, fill: "url(#wood)" }),
      svg("g", { "aria-hidden": "true" }, ...labels.flat()),
      ...layout.edges.map(([a, b]) => this.#line(a, b, "edge")),
      ...points.map(({ x, y }) => svg("circle", { class: "hole", cx: x, cy: y, r: 10 })),
      this.#under,
      this.#menLayer,
      ...points.map(({ target }) => target),
      this.#hints,
      this.#over,
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene.men;
    const { from, to } = scene.last ?? {};
    const stoodOn = (/** @type {string} */ point) => SIDES.some((side) => before[side].includes(point));
    this.#scene = scene;
    this.#chosen = this.#drag = undefined;
    this.#drawMen();
    this.#drawMarks();
    this.point(scene.hint);
    if (from && to && stoodOn(from) && !stoodOn(to) && !this.#dropped) this.#glide(from, to);
    this.#dropped = false;
  }

  /**
   * Points out a turn, or none.
   * @param {Parts | null | undefined} turn
   */
  point(turn) {
    const { from, to, removes } = turn ?? this.#scene.hint ?? { removes: [] };
    const rings = [from, to].map((point) => point && this.#circle(point, "hint", 40));
    fill(this.#hints, ...rings, ...removes.map((point) => this.#circle(point, "target", 42)));
  }

  /**
   * Starts to drag a man out of the hand.
   * @param {Side} side
   * @param {PointerEvent} event
   */
  lift(side, event) {
    if (!this.#steps().some((step) => step.to && !step.from)) return;
    event.preventDefault();
    const start = this.#locate(event);
    this.#drag = { man: man(side, start), start, moved: false };
  }

  #steps() {
    return this.#scene.steps ?? [];
  }

  /** @param {string} point */
  #owner(point) {
    return SIDES.find((side) => this.#scene.men[side].includes(point));
  }

  /** @param {string} point */
  #movable(point) {
    if (this.#scene.onEdit) return Boolean(this.#owner(point));
    return this.#steps().some((step) => step.from === point) || this.#ownBan()?.from === point;
  }

  /** The ban on the side that the user is to move a man for, if it has one. */
  #ownBan() {
    const mover = this.#steps().find((step) => step.from)?.from;
    return mover ? this.#scene.bans?.find((ban) => ban.side === this.#owner(mover)) : undefined;
  }

  /**
   * Reports the slide to `to` if it is banned.
   * @param {string | undefined} from The man that is picked up, if any.
   * @param {string | undefined} to
   */
  #refuse(from, to) {
    const ban = this.#ownBan();
    if (ban && ban.to === to && (from ?? ban.from) === ban.from) this.#scene.onBanned?.(ban);
  }

  /**
   * A no-entry sign on the way back.
   * @param {Ban} ban
   */
  #sign({ from, to }) {
    const [a, b] = [this.#place(from), this.#place(to)];
    const transform = `translate(${(a.x + b.x) / 2} ${(a.y + b.y) / 2})`;
    return svg("g", { class: "banned", transform }, svg("circle", { r: 15 }), svg("path", { d: "M-8 0h16" }));
  }

  /** @param {string} point */
  #place(point) {
    return this.#points.get(point) ?? { x: 0, y: 0 };
  }

  /** @param {string} point @param {string} kind @param {number} r */
  #circle(point, kind, r) {
    const { x, y } = this.#place(point);
    return svg("circle", { class: kind, cx: x, cy: y, r });
  }

  /** @param {string} from @param {string} to @param {string} kind */
  #line(from, to, kind) {
    const [a, b] = [this.#place(from), this.#place(to)];
    return svg("line", { class: kind, x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  }

  #drawMen() {
    const { men, last } = this.#scene;
    this.#men = new Map(SIDES.flatMap((side) => men[side].map((point) => [point, man(side, this.#place(point))])));
    fill(this.#menLayer, ...this.#men.values());
    const crosses = (last?.removes ?? []).map((point) => {
      const { x, y } = this.#place(point);
      return svg("path", { class: "taken", d: `M${x - 24} ${y - 24}l48 48m0-48l-48 48` });
    });
    fill(
      this.#under,
      last?.from && this.#circle(last.from, "trail", 30),
      last?.to && this.#circle(last.to, "trail", 45),
      ...crosses,
    );
  }

  #drawMarks() {
    const chosen = this.#chosen;
    const steps = this.#steps().filter((step) => !chosen || step.from === chosen);
    const signs = (this.#scene.bans ?? []).map((ban) => this.#sign(ban));
    const marks = steps.flatMap((step) => this.#marksOf(step));
    fill(this.#over, chosen && this.#circle(chosen, "chosen", 39), ...signs, ...marks);
    for (const [point, { target }] of this.#points) {
      const step = this.#stepAt(point);
      const owner = this.#owner(point);
      const value = step?.value && this.#scene.values && rankText(step.value);
      const words = [point, owner ? capital(owner) : "empty", point === chosen && "picked up", step?.move, value];
      const movable = this.#movable(point);
      target.setAttribute("aria-label", words.filter(Boolean).join(", "));
      target.setAttribute(
        "class",
        `point${step || movable || this.#scene.onEdit ? " live" : ""}${movable ? " movable" : ""}`,
      );
    }
  }

  /** @param {Step} step @returns {import("./dom.js").Child[]} */
  #marksOf(step) {
    const {
      from,
      to,
      removes: [victim],
    } = step;
    const value = this.#scene.values ? step.value : null;
    const steps = this.#steps();
    const isQuickest = distance(value) !== null && distance(value) === distance(steps[0]?.value);
    const best = value?.result === "win" && isQuickest && steps.includes(step);
    if (victim)
      return [this.#circle(victim, "target", 42), value && mark(value, this.#place(victim), { best, scale: 0.9 })];
    if (!to) return [];
    if (!value) return [this.#chosen && this.#circle(to, "landing", 15)];
    if (!from || this.#chosen) return [mark(value, this.#place(to), { best })];
    if (step.flies) {
      // Until a man is picked up, each man and each empty point shows the best of its flights.
      const leaves = steps.find((other) => other.from === from) === step;
      const lands = !this.#stepAt(to) && steps.find((other) => other.to === to) === step;
      const goal = lands && mark(value, this.#place(to), { best, scale: 0.8 });
      if (goal) goal.dataset.step = step.move;
      return [leaves && mark(value, this.#place(from), { best, scale: 0.9 }), goal];
    }
    const [a, b] = [this.#place(from), this.#place(to)];
    const angle = Math.atan2(b.y - a.y, b.x - a.x);
    const reach = Math.hypot(b.x - a.x, b.y - a.y) > PITCH ? 64 : 54;
    const place = { x: a.x + reach * Math.cos(angle), y: a.y + reach * Math.sin(angle) };
    const arrow = mark(value, place, { best, scale: 0.86, heading: (angle * 180) / Math.PI });
    arrow.dataset.step = step.move;
    return [arrow];
  }

  /** @param {string} from @param {string} to */
  #glide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = [from, to]
      .map((point) => this.#place(point))
      .map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
    this.#men.get(to)?.animate(frames, { duration: 180, easing: "ease-out" });
  }

  /**
   * The step that a click on `point` means: with no man picked up, a placement or the only way there.
   * @param {string} point
   */
  #stepAt(point) {
    const there = this.#steps().filter((step) => (step.to ?? step.removes[0]) === point);
    const meant = there.find((step) => (step.from ?? undefined) === this.#chosen);
    return meant ?? (there.length === 1 && !this.#chosen ? there[0] : undefined);
  }

  /** @param {string | undefined} point */
  #activate(point) {
    if (point && this.#scene.onEdit) return this.#scene.onEdit(point);
    const step = point && this.#stepAt(point);
    if (step) return this.#scene.onStep?.(step);
    this.#refuse(this.#chosen, point);
    this.#chosen = point && point !== this.#chosen && this.#movable(point) ? point : undefined;
    return this.#drawMarks();
  }

  /** @param {MouseEvent} event */
  #locate(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#root.getScreenCTM()?.inverse());
  }

  /** @param {MouseEvent} event */
  #pointAt(event) {
    const { x, y } = this.#locate(event);
    return [...this.#points].find(([, place]) => Math.hypot(place.x - x, place.y - y) < REACH)?.[0];
  }

  /** @param {MouseEvent} event */
  #click(event) {
    // A browser takes any press and release on the board for a click, however far apart they are.
    const isStray = event.detail > 0 && (!this.#pressed || this.#pressed.point !== this.#pointAt(event));
    if (!(event.target instanceof SVGElement) || isStray) return;
    const arrow = event.target.closest("[data-step]")?.getAttribute("data-step");
    const step = this.#steps().find((other) => other.move === arrow);
    if (step) this.#scene.onStep?.(step);
    else this.#activate(event.target.dataset.point ?? this.#pointAt(event));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const from = this.#pointAt(event);
    this.#pressed = { point: from };
    const held = from && event.button === 0 && this.#movable(from) && this.#men.get(from);
    this.#drag = held ? { from, man: held, start: this.#locate(event), moved: false } : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag || !event.buttons) return;
    const { x, y } = this.#locate(event);
    if (!drag.moved && Math.hypot(x - drag.start.x, y - drag.start.y) < SLOP) return;
    if (!drag.moved) {
      drag.moved = true;
      this.#pressed = undefined;
      this.#chosen = drag.from;
      this.#drawMarks();
      this.#over.append(drag.man);
    }
    drag.man.setAttribute("transform", `translate(${x} ${y}) scale(1.1)`);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drag = this.#drag;
    if (!drag?.moved) {
      this.#drag = undefined;
      return;
    }
    const to = this.#pointAt(event);
    const step = this.#steps().find((other) => other.to === to && (other.from ?? undefined) === drag.from);
    this.#dropped = Boolean(step);
    // A man that is played stays where it was dropped until the board is drawn again.
    if (step && this.#scene.onStep?.(step)) this.#drag = undefined;
    else this.#cancel();
    if (!step && drag.from) this.#refuse(drag.from, to);
    if (to && to !== drag.from) this.#scene.onEdit?.(to, drag.from);
  }

  #cancel() {
    if (this.#drag?.moved) this.#chosen = undefined;
    this.#drag = undefined;
    this.#drawMen();
    this.#drawMarks();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const point = event.target instanceof SVGElement ? event.target.dataset.point : undefined;
    const arrow = ARROWS[event.key];
    if (!point || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) this.#walk(point, arrow);
    else if (event.key === "Enter" || event.key === " ") this.#activate(point);
    else if (event.key === "Escape") this.#activate(undefined);
    else return;
    event.preventDefault();
  }

  /**
   * Moves the focus to the next point on the same file or rank.
   * @param {string} point
   * @param {[number, number]} direction
   */
  #walk(point, [dx, dy]) {
    const here = this.#place(point);
    const gap = (/** @type {Place} */ { x, y }) => Math.hypot(x - here.x, y - here.y);
    const points = [...this.#points.values()];
    const ahead = points.filter(({ x, y }) => Math.sign(x - here.x) === dx && Math.sign(y - here.y) === dy);
    const [next] = ahead.sort((a, b) => gap(a) - gap(b));
    if (!next) return;
    for (const { target } of points) target.tabIndex = target === next.target ? 0 : -1;
    next.target.focus();
  }
}

/** @param {Side} side @param {Place} place */
function man(side, { x, y }) {
  return svg(
    "g",
    { class: `man ${side}`, transform: `translate(${x} ${y})` },
    svg("circle", { class: "shadow", cx: 2, cy: 4, r: 34 }),
    svg("circle", { class: "body", r: 33 }),
    svg("circle", { class: "turning", r: 22 }),
  );
}

/** @param {string} id @param {string} centre @param {...string} colours Empty if the style sheet gives them. */
function gradient(id, centre, ...colours) {
  const stops = colours.map((colour, offset) => svg("stop", { offset, "stop-color": colour || null }));
  return svg("radialGradient", { id, cx: centre, cy: centre, r: "75%" }, ...stops);
}
