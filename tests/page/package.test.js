// The npm package, packed and installed in an empty project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { GAME, POCKET, folderAfter, launchBrowser, run } from "./harness.js";
import { startHost } from "./host.js";

const project = mkdtempSync(join(process.env.MERELS_SCRATCH, "project-"));
const inProject = (program, args, input) =>
  execFileSync(program, args, { cwd: project, input, encoding: "utf8", stdio: "pipe" });
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
let openPocket, db, file;

before(async () => {
  db = folderAfter(...POCKET);
  file = join(db, "five.pocket");
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  inProject("npm", ["pack", here("../../bindings/wasm")]);
  inProject("npm", ["install", "--offline", "--no-audit", readdirSync(project).find((name) => name.endsWith(".tgz"))]);
  writeFileSync(join(project, "use.js"), 'export * from "merels";');
  ({ openPocket } = await import(pathToFileURL(join(project, "use.js"))));
});

test("in Node it gives the results of query --batch, from a path, parts on a host, bytes or a reader", async (t) => {
  const reviewed = JSON.parse(
    inProject(process.env.MERELS, ["review", "five", "-", "--json", "--db", db], GAME.join(" ")),
  );
  const positions = reviewed.turns.map(({ position }) => position);
  const batch = inProject(process.env.MERELS, ["query", "five", "--batch", "--db", db], positions.join("\n"));
  const expected = batch
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).result);
  assert.equal(new Set(expected).size, 3);

  run(db, "site", "five", "--split", "16kB", "--out", join(project, "site"));
  const host = await startHost(join(project, "site"));
  t.after(host.stop);
  const parts = readdirSync(join(project, "site/games")).map((name) => `${host.url}games/${name}`);
  const bytes = readFileSync(file);
  const reader = { size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
  for (const source of [file, pathToFileURL(file), parts, bytes, new Blob([bytes]), reader]) {
    const pocket = await openPocket(source);
    assert.deepEqual([pocket.game, (await pocket.probeAll(positions)).map(({ result }) => result)], ["five", expected]);
  }
});

test("it analyses, plays and draws as the program does", async () => {
  const [pocket, moves] = [await openPocket(file), GAME.slice(0, 12).join(" ")];
  const expected = JSON.parse(run(file, "query", "five", "--json", "--line", "--moves", moves));
  const names = (turns) => turns.map(({ move }) => move);
  assert.deepEqual(names((await pocket.analyse({ moves })).moves), names(expected.moves));
  assert.deepEqual(names(await pocket.line({ moves })), names(expected.line.moves));
  assert.equal(await pocket.choose("a5,c5,b2 e1,d4,a3 0 0 w", { seed: 1 }).then((it) => it.slice(0, 6)), "b2-e5x");
  assert.equal(await pocket.diagram({ moves }), run(db, "diagram", "five", "--moves", moves));
});

test("a fault rejects with its cause", async () => {
  const pocket = await openPocket(file);
  await assert.rejects(pocket.probeAll(["- - 5 5 w", "a5 a5 4 4 w"]), /position 1: two men share the point a5/);
  await assert.rejects(pocket.analyse({ moves: "a5 a5" }), /a5 is occupied/);
  await assert.rejects(pocket.probe("- - 5 5 w", { signal: AbortSignal.abort() }), { name: "AbortError" });
  await assert.rejects(openPocket(join(project, "none.pocket")), /no such file/);
  await assert.rejects(openPocket(readFileSync(file).subarray(0, 9000)), /is damaged: it is 9000 bytes long/);
  const spoilt = readFileSync(file).map((byte, place) => (place > 2000 ? byte ^ 1 : byte));
  await assert.rejects((await openPocket(spoilt)).probe("a5,c5,b2,c4 e1,d4,a3,d2 0 0 w"), /fails its checksum/);
});

test("it works in a browser, and its types pass a strict check", async (t) => {
  const [host, browser] = [await startHost(project), await launchBrowser()];
  t.after(() => Promise.all([host.stop(), browser.close()]));
  cpSync(file, join(project, "games/five.pocket"));
  writeFileSync(join(project, "index.html"), "<!doctype html>");
  const page = await browser.newPage();
  await page.goto(host.url);
  const probe = `import("./node_modules/merels/dist/index.js")
    .then(({ openPocket }) => openPocket("games/five.pocket")).then((pocket) => pocket.probe("- - 5 5 w"))`;
  assert.deepEqual(await page.evaluate(probe), { result: "draw", plies: null });

  const source = `import { openPocket } from "merels";
    const result: "win" | "draw" | "loss" = (await (await openPocket("a")).probe("b")).result;
    // @ts-expect-error
    await openPocket(result.length);`;
  writeFileSync(join(project, "use.ts"), source);
  inProject(here("node_modules/.bin/tsc"), ["--strict", "--noEmit", "--module", "nodenext", "use.ts"]);
});
