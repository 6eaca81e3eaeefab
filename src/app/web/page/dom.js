// Building elements. Strings only ever become text nodes, so no text can turn into markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * Replaces the children of `element`, leaving out those that are absent.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener for the event that it is named after.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, label);
}

/** Nothing, if it would be empty. @param {...Child} children */
export function card(...children) {
  return children.some(Boolean) && html("div", { class: "card" }, ...children);
}

/** @param {...Child} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/**
 * A labelled menu.
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function menu(label, choices, chosen, change) {
  const options = choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  const select = html("select", { "aria-label": label, change: () => change(select.value) }, ...options);
  return html("label", {}, label, select);
}

/**
 * The numbers from `least` to `most`, as the choices of a menu.
 * @param {number} least
 * @param {number} most
 * @returns {[string, string][]}
 */
export function numbers(least, most) {
  return Array.from({ length: most - least + 1 }, (_, i) => [String(least + i), String(least + i)]);
}

/**
 * Like `fill`, but a keyboard's focus stays on the same control, or else on the first of its list,
 * or else on `element`.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const before = document.activeElement;
  const hadFocus = before && before !== element && element.contains(before) && before.matches(":focus-visible");
  const list = before?.closest(".list");
  fill(element, ...children);
  if (!hadFocus) return;
  /** @param {Element} control */
  const name = (control) =>
    control.getAttribute("data-key") ?? control.getAttribute("aria-label") ?? control.textContent;
  const controls = [...element.querySelectorAll(":is(button, select, input, textarea):enabled, summary")];
  const same = before.isConnected ? before : controls.find((control) => name(control) === name(before));
  const next = same ?? (list && element.querySelector(`#${list.id} button`));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (!element.contains(document.activeElement)) element.focus({ preventScroll: true });
}

/**
 * Has the browser save `text` as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let showing = new AbortController();

/**
 * Shows `content` in the page's one dialog. The signal says when it is no longer shown.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const heading = html("h2", { id: "dialog-title" }, title);
  const top = html("div", { class: "row spread" }, heading, button("Close", closeDialog));
  fill(dialog(), html("div", { class: "stack" }, top, ...content));
  if (!dialog().open) dialog().showModal();
  showing.abort();
  showing = new AbortController();
  return showing.signal;
}

export function closeDialog() {
  dialog().close();
}

/** Whether `element` is in the dialog, and that is open. @param {Element} element */
export function isInDialog(element) {
  return dialog().open && dialog().contains(element);
}

/** The browser gives the focus back to what opened the dialog, unless that has been drawn anew. */
export function wireDialog() {
  dialog().addEventListener("close", () => {
    if (dialog().open) return;
    showing.abort();
    const isLost = document.activeElement === document.body || dialog().contains(document.activeElement);
    if (isLost) byId("panel").focus({ preventScroll: true });
  });
}

function dialog() {
  return /** @type {HTMLDialogElement} */ (byId("dialog"));
}
