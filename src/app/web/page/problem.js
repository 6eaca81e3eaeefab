// Telling what went wrong.

import { byId, fill, html } from "./dom.js";
import { capital } from "./words.js";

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
