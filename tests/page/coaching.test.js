// A coach's tools, in the page and on paper.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GAME, stage } from "./harness.js";

const shared = stage("five");
const { open } = shared;

const record = (white, black, turns) => `[White "${white}"]\n[Black "${black}"]\n\n${turns} *\n\n`;

/** Writes `text` to a file, and gives its path. */
function file(text) {
  const path = join(shared.server.db, "games.pgn");
  writeFileSync(path, text);
  return path;
}

const printed = (text, ...flags) => shared.server.merels("review", "five", file(text), ...flags);

test("a review leads with the command's sentence, and is saved as the command's PGN", async (t) => {
  const text = record("Ann", "Ben", `a5 {bold} (1. c4 {usual} c2) ${GAME.slice(1).join(" ")}`);
  const user = await open(t, "game=five&view=review");
  await user.review(text);
  const { verdict, decisive } = JSON.parse(printed(text, "--json"));
  assert.match(verdict, /^The game was decided by/);
  assert.deepEqual([await user.text("#panel p >> nth=0"), user.linked("ply")], [verdict, String(decisive)]);
  assert.match(await user.text("#slips"), /(a club player|only tables) could see it/);
  await user.press("Share");
  assert.equal(await user.saved("Save as PGN"), printed(text, "--pgn"));
});

test("a file of 1,000 games opens, and has the command's summary, CSV and puzzles", async (t) => {
  const games = Array.from({ length: 1000 }, (_, i) =>
    record(`=Ann ${i % 7}`, `<b>Ben ${i % 3}`, GAME.slice(0, 8 + (i % 10)).join(" ")),
  );
  const user = await open(t, "game=five&view=review");
  await user.page.getByLabel("Or a file").setInputFiles(file(games.join("")));
  await user.settled();
  await user.press("Summary of 1,000 games");
  const { players } = JSON.parse(printed(games.join(""), "--summary", "--json"));
  const cells = await user.page.getByRole("region", { name: "Players" }).locator("td:nth-child(-n+2)").allInnerTexts();
  assert.deepEqual(
    cells,
    players.flatMap((player) => [player.name, String(player.games)]),
  );
  for (const rows of ["players", "games"])
    assert.equal(await user.saved(`Save ${rows} as CSV`), `\ufeff${printed(games.join(""), "--csv", rows)}`);
  await user.page.getByRole("combobox", { name: "Games" }).selectOption("950");
  await user.press("Open game 1000");
  await user.reload();
  assert.deepEqual(
    [await user.text("#white b"), await user.page.getByLabel("Game", { exact: true }).inputValue()],
    ["=Ann 5", "1000"],
  );
});

test("a player's slips are saved as puzzles, and a player with none is told so", async (t) => {
  const sheet = shared.server.merels("puzzles", "five", "--count", "1", "--seed", "1");
  const [, position] = sheet.match(/data-position="([^"]*)"/);
  const { moves } = JSON.parse(shared.server.merels("query", "five", "--json", position));
  const user = await open(t, "game=five&view=review");
  await user.review(`[Position "${position}"]\n${record("Ann", "Ben", moves[1].move)}`.repeat(2));
  await user.press("Summary of 2 games");
  assert.ok((await user.saved("Save puzzles from the slips of Ann")).includes(position));
  await user.press("Save puzzles from the slips of Ben");
  assert.match(await user.text("dialog"), /No slip in these games/);
});

test("twelve puzzles fit one page of A4 or Letter, their solutions another, and query confirms each", async (t) => {
  const user = await open(t, "game=five&view=practice");
  const sheet = await user.page.context().newPage();
  await sheet.setContent(await user.saved("Save a sheet to print"));
  for (const format of ["A4", "Letter"]) {
    const pdf = (await sheet.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type\s*\/Page\b/g).length, 2, format);
  }
  const isWhole = (figures) => figures.map((figure) => figure.scrollHeight <= figure.clientHeight);
  assert.deepEqual(await sheet.locator("figure").evaluateAll(isWhole), Array(12).fill(true));
  for (const { position, solution } of await sheet
    .locator("li")
    .evaluateAll((items) => items.map((item) => ({ ...item.dataset })))) {
    const { moves } = JSON.parse(shared.server.merels("query", "five", "--json", position));
    const winning = moves.filter(({ result }) => result === "win").map(({ move }) => move);
    assert.deepEqual(winning, [solution]);
  }
});
