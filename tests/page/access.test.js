// Every view by keyboard alone, on a small phone, and before axe-core.
// With MERELS_SHOTS naming a folder, each screen is saved there to look at.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, GAME, PHONE, stage } from "./harness.js";

const shared = stage("five");

const RECORDS = `[White "Annabel Featherstonehaugh-Cholmondeley"]\n[Black "Ben"]\n
a5 {a corner} (1. c4 c2 (1... b2 {loose})) ${GAME.slice(1).join(" ")} 1-0\n\n[White "Cy"]\n\n1. a5 g7 *`;

for (const [name, device] of Object.entries({ phone: PHONE, dark: { ...DESKTOP, colorScheme: "dark" } })) {
  test(`every view and dialog fits the screen, and axe-core finds no serious fault: ${name}`, async (t) => {
    const user = await shared.open(t, `game=five&moves=${GAME.slice(0, 12).join("+")}&noflying=true`, device);
    const { page } = user;
    await page.evaluate(axe.source);
    const inspect = async (screen) => {
      const shots = process.env.MERELS_SHOTS;
      if (shots) await page.screenshot({ path: `${shots}/${name}-${screen}.png`, fullPage: !device.colorScheme });
      const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
        screen,
      );
      const overflow = await page
        .locator("html, dialog")
        .evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
      assert.deepEqual([...overflow, await page.evaluate("innerWidth")], [0, 0, device.viewport.width], screen);
    };
    const inspectDialog = async (opener, screen) => {
      await user.press(opener);
      await inspect(screen);
      await user.key("Escape");
    };
    await inspect("explore");
    await user.press("Set up");
    await inspect("setup");
    await user.press("Play");
    await inspect("invitation");
    await user.press("Start a game");
    await user.play("c4");
    await inspect("play");
    await user.press("Practise");
    await inspect("practice");
    await user.press("Results");
    await inspect("results");
    await user.press("Review");
    await inspect("form");
    await user.review(RECORDS);
    await inspect("review");
    await inspectDialog("Summary of 2 games", "summary");
    await inspectDialog("Comment", "comment");
    await inspectDialog("Share", "share");
    await inspectDialog("Recent", "recent");
    await inspectDialog(await user.text("#choose-game"), "games");
  });
}

test("every view is used by keyboard alone, and the focus is never lost", async (t) => {
  const user = await shared.open(t, "game=five");
  const { page } = user;
  const focused = () =>
    page.evaluate(`(({ activeElement: it, body }) => it === body ? "" :
      it.dataset.point ? "board" : it.ariaLabel ?? it.labels?.[0]?.firstChild.textContent ?? it.textContent)(document)`);
  const key = async (name) => {
    await user.key(name);
    assert.notEqual(await focused(), "", `the focus after ${name}`);
  };
  const reach = async (name) => {
    for (let tabs = 0; !(await focused()).startsWith(name); tabs++) {
      assert.ok(tabs < 150, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
  };
  const use = async (...names) => {
    for (const name of names) {
      await reach(name);
      await key("Enter");
    }
  };
  await use("board", "a1", "First position", "First position", "c5", "Make this the game", "Delete from here");
  assert.deepEqual(await user.tree(), ["a5", "a5 a1"]);
  await use("Undo deletion", "Comment");
  await page.keyboard.type("why not");
  await use("Save");
  assert.match(await user.text("#score"), /why not/);

  await use("Set up", "Black men", "board", "Explore this position");
  assert.match(user.linked("position"), /^c5 a5 4 4 b$/);
  await use("Play", "Start a game", "board", "Take back", "Hint");
  assert.equal((await user.tree()).length, 2);
  await use("Practise", "Solution", "Last position");
  assert.equal(await user.text("#status h2"), "Solved");
  await use("Results", "Best line", "Forward");
  assert.equal(user.linked("ply"), "1");

  await use("Review");
  await reach("One game or many");
  await page.keyboard.insertText(RECORDS);
  await use("Review this game", "Last position", "Show that turn", "Summary of", "Open game 2");
  assert.equal(await user.text("#white b"), "Cy");
  await use("Recent", "Forget", "Close", "Share", "Close");
});
