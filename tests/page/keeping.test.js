// Nothing that the user has entered is lost, and nothing changes that he did not ask for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, GAME, SOLVING, pathsOf, stage, startServer, visit } from "./harness.js";

const shared = stage("five", "twelve --men 3");
const { open } = shared;

const IN_GAME = `game=five&moves=${GAME.join("+")}`;
const RECORD = `[White "Ann"]\n[Black "Ben"]\n\n${GAME.join(" ")} 1-0\n\n`;
/** White has moved five times, and the computer too. */
const MID_GAME = `game=five&view=play&you=white&level=easy&moves=${GAME.slice(0, 10).join("+")}`;

const sorted = (paths) => [...paths].sort();
const names = async (user) => [await user.text("#white b"), await user.text("#black b")];

test("another turn adds a variation, which can be followed, promoted, deleted and brought back", async (t) => {
  const user = await open(t, `${IN_GAME}&ply=2`);
  await user.play("d4 b2");
  const tree = sorted([...pathsOf(GAME), "a5 a1 d4", "a5 a1 d4 b2"]);
  assert.deepEqual(sorted(await user.tree()), tree);
  await user.press("Back to the game");
  assert.deepEqual([user.linked("moves"), user.linked("ply")], [GAME.join(" "), "2"]);
  await user.play("d4");
  assert.deepEqual([user.linked("moves"), sorted(await user.tree())], ["a5 a1 d4 b2", tree]);

  await user.press("Make this the game");
  assert.deepEqual(await user.page.locator("#score > span button").allInnerTexts(), ["a5", "a1", "d4", "b2"]);
  assert.deepEqual(sorted(await user.tree()), tree);
  await user.press("Delete from here");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
  await user.press("Undo deletion");
  assert.deepEqual(sorted(await user.tree()), tree);
});

test("Explore: a turn that is played again, mill and removal, keeps the turns after it", async (t) => {
  const user = await open(t, `${IN_GAME}&ply=4`);
  await user.touch("e5");
  await user.reload();
  assert.equal(await user.text("#white .task"), "to remove");
  await user.touch("a1");
  assert.deepEqual([user.linked("moves"), user.linked("ply")], [GAME.join(" "), "5"]);
  assert.deepEqual(await user.tree(), pathsOf(GAME));
});

test("Explore: the game outlasts an exercise, another game, and the browser's Back and Forward", async (t) => {
  const user = await open(t, IN_GAME);
  await user.press("Practise");
  const exercise = user.linked("position");
  await user.press("Explore");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
  await user.chooseGame("twelve --men 3");
  await user.play("d6");
  await user.chooseGame("five");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
  await user.back();
  assert.deepEqual(await user.tree(), ["d6"]);
  await user.back();
  await user.back();
  assert.deepEqual([user.linked("view"), user.linked("position")], ["practice", exercise]);
  await user.forward();
  assert.deepEqual(await user.tree(), pathsOf(GAME));
});

test("Review: the game, the names, the file and its chosen game outlast a variation and a reload", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.review(`[White "Cy"]\n\n1. a5 a1 *\n\n${RECORD}`);
  await user.choose("Game", "2");
  const [ply, held] = [Number(user.linked("ply")), await user.text(".held button >> nth=0")];
  await user.press(held);
  await user.reload();
  const tree = sorted([...pathsOf(GAME), [...GAME.slice(0, ply), held].join(" ")]);
  assert.deepEqual([sorted(await user.tree()), await names(user)], [tree, ["Ann", "Ben"]]);
  await user.choose("Game", "1");
  assert.deepEqual([await user.tree(), await names(user)], [pathsOf(["a5", "a1"]), ["Cy", "Black"]]);
  await user.choose("Game", "2");
  assert.deepEqual(sorted(await user.tree()), tree);
});

test("Review: a fault in the first turn of one game is not in the way of the others", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.review(`[White "Cy"]\n\n1. g7 a1 *\n\n${RECORD}`);
  assert.match(await user.text("#panel"), /stops at a fault[^]*g7/i);
  await user.choose("Game", "2");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
});

test("Play: the game goes on after a look at Explore", async (t) => {
  const user = await open(t, MID_GAME);
  await user.press("Explore");
  await user.play("d4");
  await user.press("Play");
  assert.deepEqual([await user.tree(), await user.text("#status h2")], [pathsOf(GAME.slice(0, 10)), "Your turn"]);
});

test("Play: looking back loses no turn, and Take back goes by the end of the game", async (t) => {
  const game = pathsOf(GAME.slice(0, 10));
  const user = await open(t, `${MID_GAME}&ply=2`);
  await user.touch("d4");
  const tree = await user.tree();
  assert.deepEqual([tree.filter((path) => !path.startsWith("a5 a1 d4")), tree.length], [game, 12]);
  await user.press("Back to the game");
  await user.press("Take back");
  assert.deepEqual([user.linked("moves"), await user.men("White")], [GAME.slice(0, 8).join(" "), "a3,a5,c5,e5"]);
  assert.deepEqual(sorted(await user.tree()), sorted(tree));
  await user.touch("b4");
  assert.equal(await user.text("#score > span:nth-of-type(9) button"), "b4", "the game goes on with the new turn");
});

test("Set up: a draft outlasts a reload and a change of tab, and its hands follow its men", async (t) => {
  const user = await open(t, "game=five");
  await user.press("Set up");
  await user.play("a5 c5 d2");
  await user.reload();
  await user.press("Play");
  await user.press("Set up");
  assert.equal(await user.men("White"), "a5,c5,d2");
  await user.press("Explore this position");
  assert.match(user.linked("position"), /^a5,c5,d2 - 2 \d [wb]$/);
  assert.equal(await user.text("#problem"), "");
});

test("Set up: Share gives the draft, and not the position before", async (t) => {
  const user = await open(t, "game=five&moves=b4");
  await user.press("Set up");
  await user.press("Black men");
  await user.play("a5 c5 d2");
  await user.press("Share");
  assert.match(await user.page.getByLabel("Position", { exact: true }).inputValue(), /^b4 a5,c5,d2 /);
  const friend = await visit(t, shared.browser, await user.page.getByLabel("Link to this view").inputValue());
  assert.deepEqual([await friend.men("White"), await friend.men("Black")], ["b4", "a5,c5,d2"]);
  await friend.play("a1 c2");
  await friend.press("Explore this position");
  assert.equal(await friend.text("#problem"), "", "the hands follow the men there too");
});

test("House rules: the counts of men are those of the game to start from", async (t) => {
  const user = await open(t, "game=five");
  await user.page.locator("#choose-game").click();
  await user.page.getByText("House rules").click();
  await user.choose("Start from", "nine");
  for (const player of ["First", "Second"])
    assert.equal(await user.page.getByLabel(`${player} player’s men`).inputValue(), "9");
});

test("a link's unknown or contradicting rule is named, for as long as its game is shown", async (t) => {
  const user = await open(t, "game=five&noflying=true&capture=any&capture=outside-mills-only&utm_source=mail");
  await user.play("a5");
  await user.reload();
  assert.match(await user.text("#notice"), /has noflying=true and capture=outside-mills-only, which/);
  assert.equal(user.linked("noflying"), "true");
  assert.match(await (await open(t, "game=five&view=practice&noflying=true")).text("#notice"), /noflying=true/);
});

test("a link has the variations, comments and names, and one that is cut short says so", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.review('[White "Änn"]\n\n1. a5 {好} a1 (1... d2 {solid} 2. c4) 2. c5 *');
  await user.press("c4");
  await user.press("Comment");
  await user.page.getByLabel("On c4").fill("better");
  await user.press("Save");
  const link = user.page.url();
  const friend = await visit(t, shared.browser, link);
  assert.equal(await friend.text("main"), await user.text("main"));
  assert.match(await friend.text("main"), /Änn[^]*好[^]*solid[^]*better/);

  const unlucky = await visit(t, shared.browser, link.slice(0, -20));
  assert.match(await unlucky.text("#problem"), /cut short/);
  assert.deepEqual(await unlucky.tree(), pathsOf(["a5", "d2", "c4"]));
});

test("a recent game is opened in another tab, and neither tab loses the other's turns", async (t) => {
  const user = await open(t, "game=five&moves=a5+a1");
  await user.press("New game");
  const tab = await user.page.context().newPage();
  await tab.goto(shared.server.url);
  await tab.waitForSelector('main[aria-busy="false"]');
  for (const page of [user.page, tab]) {
    await page.getByRole("button", { name: "Recent" }).click();
    await page.getByRole("button", { name: "Open" }).click();
    await page.waitForSelector("#score");
  }
  await tab.locator('[data-move="d4"]').click();
  await tab.waitForURL(/d4/);
  await user.touch("b2");
  assert.deepEqual(sorted(await user.tree()), ["a5", "a5 a1", "a5 a1 b2", "a5 a1 d4"]);
});

test("where the browser refuses its store, the page works and a reload keeps what is shown", async (t) => {
  const prepare = `for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("refused", "SecurityError"); } });`;
  const user = await open(t, "game=five&moves=a5+a1&ply=1", { ...DESKTOP, prepare });
  await user.play("d4");
  await user.press("Review");
  await user.page.getByText("Review another game").click();
  await user.review(RECORD + RECORD.replace("Ann", "Cy"));
  await user.choose("Game", "2");
  await user.press("Recent");
  assert.match(await user.text("dialog"), /Cy – Ben/);
  assert.match(await user.text("#notice"), /store is refused or full/);
  await user.reload();
  assert.deepEqual([await user.tree(), await names(user)], [pathsOf(GAME), ["Cy", "Ben"]]);
  await user.back();
  await user.back();
  assert.deepEqual(await user.tree(), ["a5", "a5 a1", "a5 d4"]);
});

test("a store that is full says so and keeps what it has, and a reload goes by the address", async (t) => {
  const user = await open(t, "game=five&moves=a5");
  await user.page.evaluate(`for (let size = 1 << 22; size >= 1; size /= 2)
    try { localStorage.setItem("full", (localStorage.getItem("full") ?? "") + "x".repeat(size)); } catch {}`);
  await user.play("a1");
  assert.match(await user.text("#notice"), /store is refused or full/);
  assert.ok(await user.page.evaluate(`Object.values(localStorage).some((text) => text.includes("a5"))`));
  await user.reload();
  assert.deepEqual(await user.tree(), ["a5", "a5 a1"]);
});

test("a game and a record are still there when Back has passed the forms that began them", async (t) => {
  const user = await open(t, "game=five");
  await user.press("Play");
  await user.press("Start a game");
  await user.press("Review");
  await user.review(RECORD);
  await user.back();
  await user.back();
  assert.equal(user.linked("view"), null);
  await user.press("Play");
  assert.equal(await user.text("#status h2"), "Your turn");
  await user.press("Review");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
});

test("deletions are undone one by one, also in Play and after a reply that failed", async (t) => {
  const user = await open(t, `${MID_GAME}&ply=4`);
  await user.press("Delete from here");
  await user.intercept("board", () => false);
  await user.press("Delete from here");
  await user.intercept("board", () => true);
  assert.deepEqual(await user.tree(), ["a5", "a5 a1"]);
  await user.press("Undo deletion");
  await user.press("Undo deletion");
  assert.deepEqual(await user.tree(), pathsOf(GAME.slice(0, 10)));
});

test("two tabs work on different games of one file", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.review(`[White "Cy"]\n\n1. a5 a1 *\n\n${RECORD}`);
  const tab = await user.page.context().newPage();
  await tab.goto(shared.server.url);
  await tab.waitForSelector('main[aria-busy="false"]');
  for (const name of ["Recent", "Open"]) await tab.getByRole("button", { name }).click();
  await tab.getByLabel("Game", { exact: true }).selectOption("2");
  await tab.waitForURL(/e5xa1/);
  await user.play("d4");
  assert.deepEqual([await user.tree(), await user.men("White")], [pathsOf(["a5", "a1", "d4"]), "a5,d4"]);
});

test("a solve that ends after its dialog was closed switches no game", SOLVING, async (t) => {
  const own = await startServer("twelve --men 3");
  t.after(own.stop);
  const user = await visit(t, shared.browser, `${own.url}?game=twelve&men=3&moves=d6`);
  const release = await user.delay("solve");
  await user.page.locator("#choose-game").click();
  await user.page.locator('dialog [data-game="five"]').getByRole("button", { name: "Solve now" }).click();
  await user.page.keyboard.press("Escape");
  await user.page.locator("#share").click();
  await release();
  assert.deepEqual([user.linked("game"), await user.tree(), await user.text("dialog h2")], ["twelve", ["d6"], "Share"]);
});

test("a late review, exercise or best line takes the user nowhere, and waits for him", async (t) => {
  const user = await open(t, "game=five&view=review");
  const releases = [await user.delay("studies/read"), await user.delay("practice"), await user.delay("line")];
  await user.page.getByRole("textbox").fill(RECORD);
  for (const name of ["Review this game", "Practise", "Explore", "Best line", "Play"])
    await user.page.getByRole("button", { name, exact: true }).click();
  await Promise.all(releases.map((release) => release()));
  assert.equal(await user.text("#status h2"), "Play against the computer");
  await user.press("Review");
  assert.deepEqual(await user.tree(), pathsOf(GAME));
});

test("a double click makes one turn, and a click on a board that is out of date none", async (t) => {
  const user = await open(t, "game=five");
  await user.page.mouse.move(...(await user.spot("#turns button")));
  for (const clickCount of [1, 2]) {
    await user.page.mouse.down({ clickCount });
    await user.page.mouse.up({ clickCount });
    await user.settled();
  }
  assert.equal((await user.tree()).length, 1);
  await user.press("New game");
  const release = await user.delay("board");
  for (const point of ["a5", "c5"]) await user.page.mouse.click(...(await user.spot(point)));
  await release();
  assert.deepEqual(await user.tree(), ["a5"]);
});

test("a drag that fails plays nothing, and in Set up removes no man", async (t) => {
  const user = await open(t, "game=five&moves=a5+a1");
  for (const from of ["a1", "a5", "c5"]) await user.drag(from, "d4");
  await user.drag("#white .hand .disc", "a1");
  assert.deepEqual(await user.tree(), ["a5", "a5 a1"]);
  await user.press("Set up");
  await user.drag("a5", "a1");
  assert.deepEqual([await user.men("White"), await user.men("Black")], ["a5", "a1"]);
});

test("a turn that gets no answer is kept, and the page goes on afterwards", async (t) => {
  const user = await open(t, "game=five&moves=a5");
  await user.intercept("board", () => false);
  await user.touch("a1");
  assert.match(await user.text("#problem"), /does not answer/);
  assert.deepEqual([await user.men("Black"), await user.tree()], ["", ["a5", "a5 a1"]]);
  await user.intercept("board", () => true);
  await user.touch("a1");
  assert.deepEqual([await user.men("Black"), await user.text("#problem")], ["a1", ""]);
});

test("Practise always has somebody to move: after a look back, a turn played again, or a reload", async (t) => {
  const { position } = await (await fetch(`${shared.server.api}practice?game=five&plies=5&seed=1`)).json();
  const [{ move }] = JSON.parse(shared.server.merels("query", "five", "--json", position)).moves;
  const isMine = async () => !(await user.page.getByRole("button", { name: "Hint" }).isDisabled());
  const user = await open(t, `game=five&view=practice&position=${position}&moves=${move}`);
  const tree = await user.tree();
  assert.deepEqual([tree.length, await isMine()], [2, true]);
  await user.press("First position");
  await user.play(move);
  assert.deepEqual([await user.tree(), await isMine()], [tree, true]);
  await user.press("Back");
  await user.reload();
  await user.press("Go on");
  assert.deepEqual([await user.tree(), await isMine()], [tree, true]);
});
