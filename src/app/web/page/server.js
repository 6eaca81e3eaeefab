// The answers of `merels serve`.

import { Refusal, queryOf } from "./request.js";

/** @import { Host } from "./request.js" */

/** @type {Host["ask"]} */
export async function ask(route, query, { body } = {}) {
  const request = body === undefined ? {} : { method: "POST", body };
  const response = await fetch(`api/${route}?${queryOf(query)}`, request).catch(() => {
    throw new Refusal({ error: "The server does not answer. Is merels serve still running?" });
  });
  if (!response.ok) throw new Refusal(await response.json().catch(() => ({ error: response.statusText })));
  return response.text();
}

/** @type {Host["diagramAddress"]} */
export async function diagramAddress(query) {
  return `api/diagram?${queryOf(query)}`;
}
