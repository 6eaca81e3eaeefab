// Hundreds of seeded actions in all views, against a model of what has been entered.
// MERELS_SEED and MERELS_ACTIONS give another run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GAME, pathsOf, seeded, stage } from "./harness.js";

const shared = stage("five", "twelve --men 3");
const TABS = {
  explore: "Explore",
  review: "Review",
  play: "Play",
  practice: "Practise",
  results: "Results",
  setup: "Set up",
};

const ask = async (route, query) => (await fetch(`${shared.server.api}${route}?${new URLSearchParams(query)}`)).json();

/** It runs in the browser: the turns that its store has for each view of five. */
function stored() {
  const turns = {};
  for (const [key, text] of Object.entries(localStorage)) {
    const { view, study } = key.startsWith("merels.desk") ? JSON.parse(text).desk : {};
    if (study?.game.game !== "five") continue;
    const paths = [];
    for (const { parent, move } of study.tree.nodes) paths.push(`${paths[parent] ?? ""} ${move}`.trim());
    turns[view] = [...(turns[view] ?? []), ...paths];
  }
  return turns;
}

test("after each random action, every turn that was entered and not deleted is there", async (t) => {
  const seed = Number(process.env.MERELS_SEED ?? 19);
  const [below, delay] = [seeded(1e6 + seed), seeded(2e6 + seed)];
  const any = (list) => list[below(list.length)];
  const { position } = await ask("practice", { game: "five", plies: 11, seed });
  const links = {
    explore: "",
    review: `moves=${GAME.join("+")}`,
    play: "you=white&level=easy",
    practice: `position=${position}`,
    results: "moves=c4+c2",
    setup: "draft=a5+-+4+5+b",
  };
  const entered = { explore: [], review: pathsOf(GAME), play: [], practice: [], results: ["c4", "c4 c2"], setup: [] };
  const drafted = new Set(["a5"]);

  const user = await shared.open(t, "game=five");
  const { page } = user;
  for (const [view, link] of Object.entries(links).slice(1)) {
    await page.goto(`${shared.server.url}?game=five&view=${view}&${link}`);
    await user.settled();
  }
  let isSlow = false;
  await user.intercept("*", () => (isSlow ? sleep(delay(200)) : true));

  const view = () => user.linked("view") ?? "explore";
  const isFive = () => user.linked("game") === "five";
  const path = () => (user.linked("moves")?.split(" ") ?? []).slice(0, user.linked("ply") ?? Infinity);
  const button = (name) => page.getByRole("button", { name, exact: true }).first();
  const click = async (point) => page.mouse.click(...(await user.spot(point)));
  const counts = {};

  // None of these waits for the reply to its last click.
  const leaps = {
    tab: () => page.locator(`[data-view="${any(Object.keys(TABS))}"]`).click(),
    step: () => page.keyboard.press(any(["ArrowLeft", "ArrowLeft", "ArrowRight", "Home", "End"])),
    reload: () => page.reload(),
    back: async () => (await page.evaluate("navigation.canGoBack")) && page.goBack(),
    forward: async () => (await page.evaluate("navigation.canGoForward")) && page.goForward(),
  };
  const edits = {
    async turn() {
      if (view() === "setup") {
        const point = any(["a5", "c5", "b2", "d2", "e1"]);
        if (!drafted.delete(point)) drafted.add(point);
        return click(point);
      }
      const start = user.linked("position") && { position: user.linked("position") };
      const { moves } = await ask("board", { game: "five", ...start, moves: path().join(" ") });
      if ((await page.locator("#board .live").count()) === 0) return undefined;
      const { move } = view() === "practice" ? moves[0] : any(moves);
      entered[view()].push([...path(), move].join(" "));
      counts[view()] = (counts[view()] ?? 0) + 1;
      const points = move.match(/[a-g][1-7]/g);
      for (const point of points.slice(0, -1)) await user.touch(point);
      return click(points.at(-1));
    },
    async jump() {
      const turns = await page.locator("#score button").all();
      return turns.length > 0 && any(turns).click();
    },
    async remove() {
      if (!(await button("Delete from here").isVisible())) return;
      entered[view()] = entered[view()].filter((turn) => !`${turn} `.startsWith(`${path().join(" ")} `));
      await button("Delete from here").click();
    },
    async tool() {
      for (const name of ["Make this the game", "Take back", "Go on"])
        if ((await button(name).isVisible()) && (await button(name).isEnabled())) return button(name).click();
      return undefined;
    },
    async otherGame() {
      await user.chooseGame("twelve --men 3");
      await user.chooseGame("five");
    },
  };
  const EDITS = [...Array(10).fill("turn"), "jump", "tool", "tool", "remove", "otherGame"];
  const LEAPS = ["tab", "tab", "tab", "step", "step", "reload", "back", "forward"];

  const log = [];
  const check = async () => {
    const [shown, kept, story] = [await user.tree(), await page.evaluate(stored), log.slice(-12).join(", ")];
    const lost = (turns, there = []) => turns.filter((turn) => !there.includes(turn));
    for (const name of Object.keys(TABS)) assert.deepEqual(lost(entered[name], kept[name]), [], `${name}: ${story}`);
    if (!isFive()) return;
    assert.equal(await user.text("#problem"), "", story);
    assert.deepEqual(lost(entered[view()], shown), [], story);
    if (view() === "setup") assert.equal(await user.men("White"), [...drafted].sort().join(), story);
    // An opponent's turns are entered too. Elsewhere nothing may come by itself.
    if (["play", "practice"].includes(view())) entered[view()] = shown;
    else assert.deepEqual(lost(shown, entered[view()]), [], story);
  };

  while (log.length < Number(process.env.MERELS_ACTIONS ?? 200)) {
    if (!isFive()) await user.chooseGame("five");
    isSlow = below(3) === 0;
    const burst = [...(below(4) ? [any(EDITS)] : []), ...(below(2) ? [any(LEAPS)] : [])];
    for (const name of burst) {
      log.push(`${name} in ${view()}`);
      await (edits[name] ?? leaps[name])();
    }
    await user.settled();
    await check();
  }
  await user.chooseGame("five");
  for (const name of Object.values(TABS)) {
    await user.press(name);
    await check();
  }
  t.diagnostic(`${log.length} actions; turns by view: ${JSON.stringify(counts)}`);
  assert.equal(Object.keys(counts).length, 5, "turns were entered in every view that takes them");
});
