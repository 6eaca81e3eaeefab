// The page in a real browser, used as a player would use it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, GAME, PHONE, SOLVING, serve, stage, startServer, visit } from "./harness.js";

const shared = stage("five", "twelve --men 3");
const { open } = shared;
const query = (...args) => JSON.parse(shared.server.merels("query", "five", "--json", ...args));
const inWords = ({ result, plies }) =>
  `${result[0].toUpperCase()}${result.slice(1)}${plies === null ? "" : ` in ${plies}`}`;

/** In the opening of five every turn draws, so values are compared in this game. */
const SHARP = { link: "game=twelve&men=3&moves=d6+a7+b4", words: ["twelve", "--men", "3"], moves: "d6 a7 b4" };
function sharpTurns() {
  const { moves } = JSON.parse(shared.server.merels("query", ...SHARP.words, "--json", "--moves", SHARP.moves));
  assert.ok(new Set(moves.map(({ result }) => result)).size > 1, "the turns differ in result");
  return moves;
}

for (const [name, device] of Object.entries({ mouse: DESKTOP, touch: PHONE })) {
  test(`a whole game of five by ${name}, with removals and a flight`, async (t) => {
    const user = await open(t, "game=five", device);
    for (const turn of GAME) await user.play(turn);
    assert.equal(user.linked("moves"), GAME.join(" "));
    assert.equal(await user.text("#status h2"), "White has won");
    assert.deepEqual([await user.men("White"), await user.men("Black")], ["a3,a5,c4,c5,e5", "b2,d3"]);
    assert.ok(await user.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "nothing overflows");
  });
}

test("every turn is listed and marked with the value that query gives it", async (t) => {
  const user = await open(t, SHARP.link);
  const moves = sharpTurns();
  assert.deepEqual(
    await user.page.locator("#turns b").allInnerTexts(),
    moves.map(({ move }) => move),
  );
  assert.deepEqual(await user.page.locator("#turns .badge").allInnerTexts(), moves.map(inWords));
  const letters = moves.map(({ result, plies }) => ({ win: "W", draw: "=", loss: "L" })[result] + (plies ?? ""));
  assert.deepEqual(await user.page.locator("#board .mark text").allTextContents(), letters);
});

test("men are dragged from the hand and along a line, and an illegal drop changes nothing", async (t) => {
  const user = await open(t, `game=five&moves=${GAME.slice(0, 9).join("+")}`);
  await user.drag("#black .hand .disc", "d4");
  await user.drag("a3", "e1");
  assert.equal(user.linked("moves"), GAME.slice(0, 10).join(" "));
  await user.drag("e5", "e3");
  assert.equal(user.linked("moves"), GAME.slice(0, 11).join(" "));
});

test("the keyboard plays, and goes back and forth", async (t) => {
  const user = await open(t, "game=five");
  await user.page.locator('[data-point="a5"]').focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "Enter"]) await user.key(key);
  assert.equal(user.linked("moves"), "a5 a1");
  await user.page.locator("#share").focus();
  await user.key("ArrowLeft");
  assert.deepEqual([await user.men("White"), await user.men("Black")], ["a5", ""]);
  await user.key("End");
  assert.equal(await user.men("Black"), "a1");
});

test("a pasted record is reviewed, and leads to what would have held", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.page.getByRole("textbox").fill(GAME.map((turn, i) => (i % 2 ? turn : `${i / 2 + 1}. ${turn}`)).join(" "));
  await user.press("Review this game");
  assert.equal(await user.page.locator(".graph .column").count(), GAME.length + 1);

  const ply = Number(user.linked("ply"));
  const { result, moves } = query("--moves", GAME.slice(0, ply).join(" "));
  assert.notEqual(moves.find(({ move }) => move === GAME[ply]).result, result, "it stops before a mistake");
  const holding = moves.filter((turn) => turn.result === result).map(({ move }) => move);
  assert.deepEqual(await user.page.locator(".held button").allInnerTexts(), holding);
  await user.press(holding[0]);
  assert.equal(user.linked("moves"), [...GAME.slice(0, ply), holding[0]].join(" "));
  await user.press("Back to the game");
  await user.page.locator(".graph .column").last().click();
  await user.settled();
  assert.equal(await user.text("#status h2"), "White has won");
});

test("a record that can be read in two ways says so, and the format decides", async (t) => {
  const user = await open(t, "game=five&view=review");
  await user.page.getByRole("textbox").fill("b4 c4 b3\n\na5 c5 e5");
  await user.press("Review this game");
  assert.match(await user.text("#panel"), /--format paragraphs/);
  await user.page.getByText("Review another game").click();
  await user.page.getByLabel("Format").selectOption("paragraphs");
  await user.press("Review this game");
  assert.equal(user.linked("moves"), "b4 c4 b3");
});

test("HTML in a record or a link stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>Ann</b>";
  const user = await open(t, "game=five&view=review");
  await user.page.getByRole("textbox").fill(`[White "${markup}"]\n[Black "Bo"]\n\n1. a5 a1 {${markup}} *`);
  await user.press("Review this game");
  assert.equal(await user.text("#white b"), markup);
  assert.ok((await user.text("#panel")).includes(markup));
  assert.equal(await user.page.locator("main img").count(), 0);

  const misled = await open(t, "game=five&moves=<i>a5");
  assert.match(await misled.text("#problem"), /<i>a5/);
  assert.equal(await misled.page.locator("main i").count(), 0);
  await misled.touch("a5");
  assert.equal(await misled.men("White"), "a5", "a wrong link still gives a board");
});

test("a position is set up, hands included, and one that is not the game's is refused", async (t) => {
  const user = await open(t, "game=five");
  await user.press("Set up");
  await user.play("a5 c5");
  await user.press("Black men");
  await user.play("b2 d4");
  await user.choose("White in hand", "5");
  await user.press("Explore this position");
  assert.match(await user.text("#problem"), /cannot arise/);
  await user.choose("White in hand", "3");
  await user.press("Explore this position");
  assert.equal(user.linked("position"), "a5,c5 b2,d4 3 3 w");
  const { moves } = query("a5,c5 b2,d4 3 3 w");
  assert.deepEqual(await user.page.locator("#turns .badge").allInnerTexts(), moves.map(inWords));
});

test("a shared link gives the same view, and the picture is that of merels diagram", async (t) => {
  const user = await open(t, "game=twelve&men=3");
  await user.play("a7 d6 g1");
  await user.press("Back");
  await user.press("Share");
  const friend = await visit(t, shared.browser, await user.page.getByLabel("Link to this view").inputValue());
  assert.deepEqual([await friend.men("White"), await friend.men("Black")], ["a7", "d6"]);
  assert.equal(await friend.text("main"), await user.text("main"));

  const [download] = await Promise.all([
    user.page.waitForEvent("download"),
    user.page.getByLabel("Download the position").click(),
  ]);
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    shared.server.merels("diagram", "twelve", "--men", "3", "--moves", "a7 d6"),
  );
  for (const format of ["A4", "Letter"]) {
    const pdf = (await friend.page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type\s*\/Page\b/g).length, 1, `one sheet of ${format}`);
  }
});

test("the computer answers, and a turn can be taken back", async (t) => {
  const user = await open(t, "game=five&view=play");
  await user.choose("Level", "perfect");
  await user.press("Start a game");
  await user.touch("c4");
  const line = user.linked("moves");
  assert.match(line, /^c4 \w\d$/);
  assert.notEqual(query("--moves", line).result, "win");
  await user.press("Take back");
  assert.equal(await user.men("White"), "");
});

test("an exercise refuses a worse turn, and is solved by the best ones", async (t) => {
  const found = await (await fetch(`${shared.server.api}practice?game=five&plies=3&seed=1`)).json();
  const user = await open(t, `game=five&view=practice&position=${found.position}`);
  assert.match(await user.text("#status h2"), /to win in 3$/);
  const turns = () => query(found.position, "--moves", user.linked("moves") ?? "").moves;
  await user.play(turns().findLast(({ move }) => !move.includes("x")).move);
  assert.match(await user.text("#status"), /Try again/);
  await user.play(turns()[0].move);
  await user.play(turns()[0].move);
  assert.equal(await user.text("#status h2"), "Solved");
  await user.press("Next position");
  assert.equal(query(user.linked("position")).plies, 5);
});

test("the results show every published manifest, with lines to step through", async (t) => {
  const user = await open(t, "game=five&view=results");
  const folder = new URL("../../databases/", import.meta.url);
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const { game, start } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    const words = { win: `White wins in ${start.plies}`, draw: "Draw", loss: `Black wins in ${start.plies}` }[
      start.result
    ];
    assert.equal(await user.text(`[data-game="${game}"] .badge`), words, game);
    if (game === "twelve")
      assert.equal(await user.text("#verdict"), start.result === "draw" ? "Yes." : `No: ${words}.`);
  }
  await user.press("Best line");
  await user.press("Forward");
  assert.equal(await user.men("White"), query().moves[0].move);
  await user.press("Step through such a game");
  await user.press("Last position");
  assert.match(await user.text("#status"), /board is full/);
});

test("the verdict's line is stepped through without tables", async (t) => {
  // A made-up result in place of the host's, so that the page must read it.
  const user = await open(t, "game=five", { ...DESKTOP, serviceWorkers: "block" });
  await user.page.route(/api\/results|site\.json/, async (route) => {
    const json = await (await route.fetch()).json();
    const [all, start] = [json.volumes ? json.results : json, { result: "win", plies: 77 }];
    all.results = [{ ...all.results[0], game: "twelve", source: "manifest", start, line: ["b2", "f6", "a7"] }];
    await route.fulfill({ json });
  });
  await user.reload();
  await user.press("Results");
  assert.equal(await user.text("#verdict"), "No: White wins in 77.");
  await user.press("Step through the best line");
  await user.press("Last position");
  assert.deepEqual([await user.men("White"), await user.text("#status h2")], ["a7,b2", "White wins in 74"]);
  await user.touch("g1");
  assert.equal(await user.text("#status h2"), "White to move", "off the line nothing is known");
});

test("an empty folder offers the games, and solves house rules on request", SOLVING, async (t) => {
  const empty = await startServer();
  t.after(empty.stop);
  const user = await visit(t, shared.browser, empty.url);
  assert.match(await user.text('[data-game="nine"]'), /billion positions[^]*merels solve nine/);
  await user.page.getByText("House rules").click();
  await user.choose("Start from", "five");
  const rules = {
    "First player’s men": "4",
    "Second player’s men": "3",
    "With three men": "true",
    "With men in hand": "true",
    "Men in mills": "any",
    "Two mills at once": "each",
    "A full board": "loss",
  };
  for (const [label, value] of Object.entries(rules)) await user.choose(label, value);
  const flags = "--men 4,3 --no-flying --capture any --double-mill each --full-board loss --lasker".split(" ");
  await user.page.locator("#house-game").getByRole("button", { name: "Solve now" }).click();
  await user.settled();
  await user.page.reload();
  await user.settled();
  const { moves } = JSON.parse(empty.merels("query", "five", "--json", ...flags));
  assert.deepEqual(await user.page.locator("#turns .badge").allInnerTexts(), moves.map(inWords));
  assert.deepEqual(["men", "no-flying", "lasker", "capture", "double-mill", "full-board"].map(user.linked), [
    "4,3",
    "true",
    "true",
    "any",
    "each",
    "loss",
  ]);

  const unsolved = await visit(t, shared.browser, `${empty.url}?game=nine&moves=d6`);
  assert.match(await unsolved.text("#panel"), /is missing[^]*merels solve nine/);
});

test("tables of results only say that they have no depths", async (t) => {
  const folder = join(shared.server.db, "packed");
  shared.server.merels("pack", ...SHARP.words, "--results-only", "--out", folder);
  const packed = await serve([SHARP.words.join(" ")], [folder]);
  t.after(packed.stop);
  const user = await visit(t, shared.browser, `${packed.url}?${SHARP.link}`);
  const moves = sharpTurns();
  assert.deepEqual(
    await user.page.locator("#turns .badge").allInnerTexts(),
    moves.map(({ result }) => inWords({ result, plies: null })),
  );
  assert.match(await user.text("#status"), /no depths/);
  await user.press("Practise");
  assert.match(await user.text("#problem"), /no depths/);
});

test("quick tables say what their number counts, and are practised up to the next removal", async (t) => {
  const quick = await startServer("five --quick");
  t.after(quick.stop);
  const user = await visit(t, shared.browser, `${quick.url}?game=five`);
  await user.press("Practise");
  assert.match(await user.text("#status"), /to win\n[^]*Force the next removal( or blockade)? within 5 plies/);
  const position = user.linked("position");
  const analysis = (moves = "") => JSON.parse(quick.merels("query", "five", "--json", position, "--moves", moves));
  const menLeft = async () => `${await user.men("White")},${await user.men("Black")}`.split(",").length;
  const men = await menLeft();
  for (const plies of [2, 4, 5]) {
    await user.play(analysis(user.linked("moves") ?? "").moves[0].move);
    await user.page.waitForFunction(`document.querySelectorAll("#score button").length === ${plies}`);
    await user.settled();
  }
  assert.match(await user.text("#status"), /^Solved/);
  // The exercise is drawn at random, and may end in a blockade.
  const played = user.linked("moves");
  if (played.includes("x")) assert.equal(await menLeft(), men - 1);
  else assert.deepEqual(analysis(played).moves, []);

  const explorer = await visit(t, shared.browser, `${quick.url}?game=five&position=${position}`);
  assert.match(await explorer.text("#status"), /wins; next removal( or blockade)? within 5 plies/);
  assert.doesNotMatch(await explorer.text("#status"), /no depths/);
  assert.deepEqual(
    await explorer.page.locator("#turns .badge").allInnerTexts(),
    analysis().moves.map((turn) => inWords(turn) + (turn.dtz ? `, dtz ${turn.dtz}` : "")),
  );
  assert.match(await explorer.text(".legend"), /next placement, removal or blockade/);
  assert.equal(await explorer.page.locator(".mark.best text").first().textContent(), "W5");
});

test("two mills remove two men, one after the other, and in Lasker a man slides before all are placed", async (t) => {
  const user = await open(t, "game=five&double-mill=each&position=a5,c5,e3,e1+b2,b4,d2,a1+1+1+w");
  await user.play("e5xb2");
  assert.equal(await user.text("#white .task"), "to remove");
  await user.touch("b4");
  assert.deepEqual([await user.men("Black"), await user.text("#black .task")], ["a1,d2", "to move"]);

  const lasker = await open(t, "game=lasker&moves=d6+f4");
  await lasker.play("d6-d7 g4");
  assert.equal(lasker.linked("moves"), "d6 f4 d6-d7 g4");
});

test("of the turns that draw, the one that sets a trap comes first", async (t) => {
  const user = await open(t, `game=five&moves=${GAME.slice(0, 14).join("+")}`);
  const [{ move, replies }] = query("--moves", GAME.slice(0, 14).join(" ")).moves;
  const words = `${replies.losing} of ${replies.all} replies lose, the nearest in ${replies.nearest}`;
  const first = await user.text("#turns button:first-child");
  assert.ok(first.startsWith(move) && first.includes(words), first);
});

test("the mark on an empty point plays the best flight to it", async (t) => {
  const user = await open(t, `game=five&moves=${GAME.slice(0, 15).join("+")}`);
  const { moves } = query("--moves", GAME.slice(0, 15).join(" "));
  await user.touch("e5");
  assert.equal(user.linked("moves").split(" ").at(-1), moves.find(({ move }) => move.endsWith("-e5")).move);
});

test("a banned slide is shown and explained, and so is the count towards a limit", async (t) => {
  const start = "game=morabaraba&position=a7,d7,g7,b6,f6+a1,d1,b2,e4+0+0+w";
  const user = await open(t, start);
  await user.play("d7-d6xd1 e4-f4");
  assert.match(await user.text("#status"), /1 of 10 plies without[^]*White may not play d6-d7: the man on d6/);
  assert.equal(await user.page.locator("#board .banned").count(), 1);
  await user.play("d6-d7");
  assert.match(await user.text("#problem"), /may not go straight back/);
  await user.press("Set up");
  assert.match(await user.page.getByLabel("Position, or paste a FEN").inputValue(), / w quiet=1 ban=d6-d7$/);
  await user.press("Cancel");
  assert.equal(await user.text("#problem"), "");
  await user.drag("d6", "d7");
  assert.match(await user.text("#problem"), /may not go straight back/);
  await user.play("d6-d5");
  assert.equal(user.linked("moves"), "d7-d6xd1 e4-f4 d6-d5");
  assert.equal(await user.page.locator("#board .banned").count(), 0);

  const late = await open(t, "game=morabaraba&position=a7,d7,g4+b6,d6,f4+0+0+w+quiet%3D9");
  await late.play("g4-g1");
  assert.match(await late.text("#status"), /^Drawn[^]*move limit is reached/);
});

test("the house rules have the ban and both limits, of any length that a link gives", async (t) => {
  const user = await open(t, "game=five&move-limit=37");
  const chosen = (label) => user.page.getByLabel(label, { exact: true }).locator("option:checked").innerText();
  const described = () => user.page.locator("#house-game .game").getAttribute("data-game");
  const choose = (label, entry) => user.choose(label, { label: entry });
  await user.page.locator("#choose-game").click();
  await user.settled();
  assert.equal(await user.text('[data-game="morabaraba"] b'), "Morabaraba");
  assert.equal(await chosen("Move limit"), "37 plies");
  await choose("From mill to mill", "Not straight back");
  await choose("Limit with three men", "20 plies");
  assert.equal(await described(), "five --return-ban --move-limit 37 --endgame-limit 20");

  await choose("Move limit", "None");
  await user.choose("Start from", "morabaraba");
  assert.equal(await described(), "morabaraba --endgame-limit 20");
  await choose("Limit with three men", "10 plies");
  assert.equal(await described(), "morabaraba");
  await choose("Limit with three men", "None");
  assert.equal(await described(), "twelve --return-ban");
});

test("a record of Morabaraba is reviewed as that game", async (t) => {
  const own = await startServer("morabaraba --max-men 3");
  t.after(own.stop);
  const user = await visit(t, shared.browser, `${own.url}?game=twelve&view=review`);
  const record = '[Variant "Morabaraba"]\n[Position "a7,d7,g4 b6,d6,f4 0 0 w quiet=3"]\n1. g4-g1 *';
  await user.page.getByRole("textbox").fill(record);
  await user.press("Review this game");
  await user.key("End");
  assert.deepEqual([user.linked("game"), user.linked("moves")], ["morabaraba", "g4-g1"]);
  assert.match(await user.text("#status"), /4 of 10 plies/);
  assert.match(await user.text("#panel"), /a game of morabaraba, not of twelve/);
});

test("a game against the computer shows the referee's count, and its hint minds it", async (t) => {
  const position = "c1,c4,c5,d2,d3 a1,a5,e1,e3,e5 0 0 w quiet=98";
  const user = await open(t, `game=five&view=play&you=white&position=${encodeURIComponent(position)}`);
  assert.match(await user.text("#status"), /98 of 100 plies/);
  assert.doesNotMatch(query(position).moves[0].move, /x/);
  await user.press("Hint");
  assert.match(await user.text("#status"), /Hint: \S+x[^]*longer than the move limit/);
});
