// What only a static site has: ranges of a pocket file, a copy for use offline, and all that hosts get wrong.

import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, POCKET, folderAfter, launchBrowser, run, visit } from "./harness.js";
import { startHost } from "./host.js";

/** Black has turns that lose, and draws that set traps. */
const MOVES = "d3 e5 c1 a1 c2 b4 a5 b3 e3";
const LINK = `game=five&moves=${MOVES.replaceAll(" ", "+")}`;
const AT_START = `${LINK}&ply=0`;

let browser, db;
before(async () => ([browser, db] = [await launchBrowser(), folderAfter(...POCKET)]));
after(() => browser?.close());

/** A site of five, usually in many parts. Unless `isSmall`, it is listed as if it were as large as nine. */
async function site(t, { isSmall = false, split = "4kB", ...faults } = {}) {
  const root = mkdtempSync(join(process.env.MERELS_SCRATCH, "site-"));
  run(db, "site", "five", "--split", split, "--out", root);
  const listing = join(
    root,
    readdirSync(root).find((name) => name.startsWith("app-")),
    "site.json",
  );
  writeFileSync(listing, readFileSync(listing, "utf8").replace('"is_small":true', `"is_small":${isSmall}`));
  const host = Object.assign(await startHost(root), faults);
  t.after(host.stop);
  const parts = readdirSync(join(root, "games")).map((name) => join(root, "games", name));
  return { host, root, parts, open: (query = LINK, device) => visit(t, browser, `${host.url}?${query}`, device) };
}

const results = (turns) => turns.map(([move, result]) => `${move} ${result}`).sort();
const shown = (user) =>
  user.page
    .locator("#turns button")
    .evaluateAll((all) => all.map((it) => [it.dataset.move, it.querySelector(".badge")?.classList[1]]));

async function assertRight(user) {
  const expected = JSON.parse(run(db, "query", "five", "--json", "--moves", MOVES)).moves;
  assert.deepEqual(results(await shown(user)), results(expected.map(({ move, result }) => [move, result])));
}

async function assertNoValues(user, reason) {
  assert.match(await user.text("#panel"), reason);
  assert.deepEqual(
    [await user.page.locator("#turns .badge").count(), await user.text("#status h2")],
    [0, "Black to move"],
  );
}

/** Presses a button for the copy of five, and gives its controls. */
async function pressForCopy(user, name) {
  if (!(await user.page.locator("dialog").isVisible())) await user.page.locator("#choose-game").click();
  const controls = user.page.locator('dialog [data-game="five"] .keeping');
  await controls.getByRole("button", { name }).click();
  return controls;
}

async function discard(user) {
  await (await pressForCopy(user, "Remove the copy")).getByRole("button", { name: /^Keep offline/ }).waitFor();
}

/** Begins a download, and gives the words beside it once it has stopped. */
async function keep(user, name = /^Keep offline/) {
  const controls = await pressForCopy(user, name);
  await controls.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
  await user.settled();
  return controls.innerText();
}

test("values come from a few ranges, which are kept, and draws are ranked on request", async (t) => {
  const { host, parts, open } = await site(t);
  const user = await open(AT_START);
  assert.ok(new Set(host.asked.map(({ name }) => name)).size < parts.length);
  await user.press("Last position");
  await assertRight(user);
  assert.ok(host.asked.every(({ range }) => range));
  host.asked.length = 0;
  await user.reload();
  await assertRight(user);
  assert.deepEqual(host.asked, []);
  assert.doesNotMatch(await user.text("#turns"), /replies lose/);
  await user.press("Rank the draws");
  assert.match(await user.text("#turns"), /replies lose/);
  await user.press("Review a copy");
  assert.equal(await user.page.locator("#score button").count(), 9);
  await user.press("Practise");
  assert.match(await user.text("#problem"), /no depths/);
  assert.match(await (await open("game=nine")).text("#panel"), /This site has no tables/);
});

test("while bytes are on their way the board says so and goes on, and a position that is left is dropped", async (t) => {
  /** How many requests a position takes, if it is left before the first reply or if not. */
  const requests = async (isLeft) => {
    const { host, open } = await site(t);
    const user = await open(AT_START);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    [host.meddle, host.asked.length] = [() => released, 0];
    await user.page.locator("#last").click();
    await user.page.getByText("Fetching the values…").waitFor();
    assert.equal(await user.men("White"), "a5,c1,c2,d3,e3");
    if (isLeft) await user.press("First position");
    release();
    await user.settled();
    if (!isLeft) await assertRight(user);
    await sleep(300);
    return host.asked.length;
  };
  assert.ok((await requests(true)) < (await requests(false)));
});

test("a summary that is closed is dropped", async (t) => {
  const { host, open } = await site(t);
  const user = await open("game=five&view=review");
  await user.review(["d3", MOVES].map((moves) => `[White "Ann"]\n\n${moves} *\n\n`).join(""));
  const isAsked = new Promise((resolve) => (host.meddle = () => new Promise(() => resolve())));
  await user.page.getByRole("button", { name: "Summary of 2 games" }).click();
  await isAsked;
  await user.page.getByRole("button", { name: "Close" }).click();
  await user.page.waitForSelector('main[aria-busy="false"]', { timeout: 20_000 });
  assert.equal(await user.text("#problem"), "");
});

test("after Keep offline, which goes on after a break, a reload and a game to its end need no network", async (t) => {
  const { host, parts, open } = await site(t);
  const user = await open();
  host.asked.length = 0;
  host.meddle = (_, response) => host.asked.length > 3 && response.destroy();
  assert.match(await keep(user, /^Keep offline \(\d+ kB\)$/), /12 kB of \d+ kB kept[^]*connection was lost/);
  [host.meddle, host.asked.length] = [undefined, 0];
  await user.reload();
  assert.match(await keep(user, /^Fetch the rest/), /Kept offline/);
  assert.equal(host.asked.length, parts.length - 3);

  host.isCut = true;
  await user.page.context().setOffline(true);
  await user.reload();
  await assertRight(user);
  assert.match(await user.text("#turns"), /replies lose/);
  await user.page.goto(`${host.url}?${LINK}&view=play&you=black&level=perfect`);
  await user.settled();
  while (/Your turn/.test(await user.text("#status h2"))) {
    const { moves } = JSON.parse(run(db, "query", "five", "--json", "--moves", user.linked("moves")));
    await user.play(moves.at(-1).move);
  }
  assert.equal(await user.text("#status h2"), "White has won");
  await discard(user);
});

test("it can be installed", async (t) => {
  // The headless shell installs nothing, and so finds no fault in any page.
  const whole = await launchBrowser(process.env.CHROMIUM);
  const { page } = await visit(t, whole, `${(await site(t)).host.url}?${AT_START}`);
  t.after(() => whole.close());
  await page.evaluate("navigator.serviceWorker.ready");
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("a new site takes the place of the old one, offline too", async (t) => {
  const { host, root, open } = await site(t);
  const user = await open(AT_START);
  await user.page.evaluate("navigator.serviceWorker.ready");
  await user.reload();
  run(db, "site", "five", "--out", root);
  await user.press("Last position");
  assert.match(await user.text("#panel"), /has been replaced[^]*a reload/);
  await user.reload();
  await assertRight(user);
  await discard(user);
  assert.match(await keep(user), /Kept offline: \d+ kB.$/);
  host.isCut = true;
  await user.reload();
  await assertRight(user);
});

test("without a connection the board works and says why it has no values, until there is one", async (t) => {
  const { host, open } = await site(t, { meddle: (_, response) => response.destroy() });
  const user = await open();
  await assertNoValues(user, /connection was lost/);
  host.meddle = undefined;
  await user.press("Try again");
  await assertRight(user);
});

for (const [fault, reason] of [
  ["ignoresRanges", /only as a whole[^]*Keep offline/],
  ["compresses", /compresses[^]*Keep offline/],
])
  test(`where the host ${fault}, a small game is fetched whole, and a large one on request`, async (t) => {
    await assertRight(await (await site(t, { [fault]: true, isSmall: true })).open());
    const user = await (await site(t, { [fault]: true })).open();
    await assertNoValues(user, reason);
    assert.match(await keep(user), /Kept offline/);
    await assertRight(user);
  });

test("damaged bytes are fetched again, and give no value if they stay so", async (t) => {
  const spoil = (bytes) => (bytes[bytes.length >> 1] ^= 1);
  for (const split of ["4kB", "1MB"]) {
    const [seen, once] = [new Set(), await site(t, { split })];
    once.host.meddle = (bytes) => {
      const key = JSON.stringify(once.host.asked.at(-1));
      return seen.has(key) || (seen.add(key), spoil(bytes));
    };
    await assertRight(await once.open());
  }

  const { host, open } = await site(t);
  const user = await open(AT_START);
  host.meddle = (bytes) => bytes.forEach((_, i) => (bytes[i] ^= 1));
  await user.press("Last position");
  await assertNoValues(user, /arrives damaged/);
  assert.match(await keep(user), /arrives damaged/);
  host.meddle = undefined;
  await user.reload();
  await assertRight(user);
});

test("a host that sends shorter ranges is asked for the rest", async (t) => {
  const user = await (await site(t, { longest: 700 })).open();
  await assertRight(user);
  assert.match(await keep(user), /Kept offline/);
});

test("a file that is replaced under its name gives no value, whatever its size", async (t) => {
  const reverse = (part) => writeFileSync(part, readFileSync(part).reverse());
  for (const replace of [(part) => appendFileSync(part, "more"), reverse]) {
    const { parts, open } = await site(t);
    const user = await open(AT_START);
    parts.forEach(replace);
    await user.press("Last position");
    await assertNoValues(user, /has been replaced/);
  }
});

test("a full store is named by Keep offline, and the site goes on online", async (t) => {
  const { open } = await site(t);
  const user = await open(AT_START, { ...DESKTOP, serviceWorkers: "block" });
  await user.page.workers()[0].evaluate(() => {
    globalThis.IDBObjectStore.prototype.put = () => {
      throw new DOMException("There is no room.", "QuotaExceededError");
    };
  });
  assert.match(await keep(user), /store is full or refused/);
  await user.key("Escape");
  await user.press("Last position");
  await assertRight(user);
});

test("a pocket file on the user's disk is opened, and any other file is refused", async (t) => {
  const { host, root, open } = await site(t);
  run(folderAfter("solve twelve --men 3"), "site", "--tables", "twelve --men 3", "--out", root);
  const user = await open("game=twelve&men=3");
  await user.page.locator("#choose-game").click();
  const input = user.page.getByLabel("Open a pocket file");
  await input.setInputFiles({
    name: "<b>notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("1. a5 a1 2. c5 c1 3. e5"),
  });
  await user.page.getByText(/<b>notes.txt is damaged: it does not start like a pocket file/).waitFor();
  host.asked.length = 0;
  await input.setInputFiles({ name: "Mühle (1).bin", mimeType: "", buffer: readFileSync(join(db, "five.pocket")) });
  await user.page.waitForURL(/game=five/);
  await user.settled();
  await user.play(MOVES);
  await assertRight(user);
  assert.deepEqual(host.asked, []);
});
