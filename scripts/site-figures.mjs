#!/usr/bin/env node
// Measures a site of `nine` in Chromium, throttled to 10 Mbit/s and 50 ms, behind nginx in a sub-path. It fails if a
// value differs from the program's, or if a whole game does not work offline. It needs the tools of scripts/check-page.
//
// Usage: scripts/site-figures.mjs MERELS TABLES SITE [first] [turns] [game] [agree] [offline]

/* global document, MutationObserver */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { Page } from "playwright-core" */

const [merels = "", tables = "", site = "", ...asked] = process.argv.slice(2);
if (!site) throw new Error("Usage: scripts/site-figures.mjs MERELS TABLES SITE [PART...]");
/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(new URL("../tests/page/", import.meta.url))("playwright-core");
const THROTTLE = { offline: false, latency: 50, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
/** White's level and Black's, in the games that are stepped through. */
const PAIRINGS = ["perfect perfect", "hard perfect", "perfect hard", "medium perfect", "hard hard", "expert medium"];

const scratch = mkdtempSync(join(tmpdir(), "merels-site-"));
const log = join(scratch, "access.log");
const port = await freePort();
const address = `http://127.0.0.1:${port}/games/mill/`;
const nginx = startNginx();
const server = spawn(merels, ["serve", "--port", "0", "--db", tables], { stdio: ["ignore", "pipe", "ignore"] });
const api = String((await once(server.stdout, "data"))[0]).trim();
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const launch = { executablePath, bypassCSP: true, args: ["--disable-gpu", "--disable-quic"] };

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port: free } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return free;
}

/** With its defaults: HTTP/1.1, and no compression. */
function startNginx() {
  chmodSync(scratch, 0o755);
  cpSync(site, join(scratch, "games/mill"), { recursive: true });
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${scratch}/${name};`,
  );
  const settings = `daemon off; pid ${scratch}/pid; events {}
    http { include /etc/nginx/mime.types; default_type application/octet-stream; ${temporary.join(" ")}
      log_format bytes '$bytes_sent'; access_log ${log} bytes; server { listen 127.0.0.1:${port}; root ${scratch}; } }`;
  writeFileSync(join(scratch, "nginx.conf"), settings);
  return spawn("nginx", ["-e", "stderr", "-c", join(scratch, "nginx.conf")], { stdio: "inherit" });
}

/** The bytes of each of nginx's responses so far, headers included. */
function responses() {
  return readFileSync(log, "utf8").split("\n").filter(Boolean).map(Number);
}

/** Gives a function that tells what has been sent since. */
function meter() {
  const before = responses().length;
  return () => {
    const since = responses().slice(before);
    return `${(since.reduce((sum, bytes) => sum + bytes, 0) / 1e6).toFixed(2)} MB in ${since.length} responses`;
  };
}

/** @param {string} route @param {Record<string, string>} query @returns {Promise<any>} */
async function ask(route, query) {
  return (await fetch(`${api}api/${route}?${new URLSearchParams({ game: "nine", frugal: "true", ...query })}`)).json();
}

/** Runs `work` in a browser with an empty profile. @param {(page: Page) => Promise<void>} work */
async function visit(work, isThrottled = true) {
  const context = await chromium.launchPersistentContext(mkdtempSync(join(scratch, "profile-")), launch);
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(300_000);
    const session = await context.newCDPSession(page);
    await session.send("Network.enable");
    if (isThrottled) await session.send("Network.emulateNetworkConditions", THROTTLE);
    await work(page);
  } finally {
    await context.close();
  }
}

/** @param {Page} page */
async function settled(page) {
  await page.evaluate("new Promise((resolve) => setTimeout(resolve))");
  await page.waitForSelector('main[aria-busy="false"]');
  assert.equal(await page.locator("#problem").innerText(), "");
}

/** It runs in the browser: presses Forward, and gives the seconds until all turns have values, and until they are in order. */
async function stepForward() {
  const [start, list] = [performance.now(), document.querySelector("#turns")];
  /** @type {(test: () => unknown) => Promise<number>} */
  const until = (test) =>
    new Promise((resolve) => {
      const look = () => test() && (watcher.disconnect(), resolve((performance.now() - start) / 1000));
      const watcher = new MutationObserver(look);
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  const count = (/** @type {string} */ selector) => document.querySelectorAll(selector).length;
  const valued = until(() => !list?.isConnected && count("#turns .badge") === count("#turns button"));
  const ordered = until(() => count('main[aria-busy="false"]'));
  document.getElementById("forward")?.click();
  return { valued: await valued, ordered: await ordered };
}

/** Plays White by the program's `level` against the page's perfect, and gives the end. @param {Page} page @param {string} level */
async function playGame(page, level, seed = 1) {
  await page.goto(`${address}?game=nine&view=play&you=white&level=perfect`);
  for (;;) {
    await settled(page);
    const moves = new URL(page.url()).searchParams.get("moves") ?? "";
    const here = await ask("board", { moves });
    assert.ok(here.value.result !== "win" || here.side === "black", `perfect has a lost game after ${moves}`);
    const ending = here.ending ?? here.referee;
    if (ending) return `${here.played.length} plies, ${ending.reason}`;
    const { move } = await ask("turn", { moves, level, seed: String(seed) });
    for (const point of move.match(/[a-g][1-7]/g)) {
      await page.locator(`[data-point="${point}"]`).click({ force: true });
      await settled(page);
    }
  }
}

/** @param {number[]} seconds */
function spread(seconds) {
  const at = (/** @type {number} */ share) =>
    seconds.toSorted((a, b) => a - b)[Math.ceil(share * seconds.length) - 1]?.toFixed(2);
  return `median ${at(0.5)} s, 95th percentile ${at(0.95)} s, longest ${at(1)} s`;
}

/** @type {Record<string, () => Promise<void>>} */
const parts = {
  first: () =>
    visit(async (page) => {
      const [sent, start] = [meter(), performance.now()];
      await page.goto(address);
      await page.waitForSelector("#turns .badge");
      console.log(`First values: ${sent()}, after ${((performance.now() - start) / 1000).toFixed(1)} s`);
      // A throttle that missed the worker would flatter every other figure.
      const seconds = await page.workers()[0]?.evaluate(
        async (url) => {
          const begun = performance.now();
          await (await fetch(url, { headers: { Range: "bytes=0-1249999" }, cache: "no-store" })).arrayBuffer();
          return (performance.now() - begun) / 1000;
        },
        `${address}games/${readdirSync(join(site, "games")).find((name) => name.startsWith("nine"))}`,
      );
      assert.ok(seconds && seconds > 1, `the worker fetched 10 Mbit in ${seconds} s`);
    }),

  async turns() {
    /** @type {{valued: number, ordered: number}[]} */
    const times = [];
    for (const [seed, pairing] of PAIRINGS.entries()) {
      const [levels, line] = [pairing.split(" "), /** @type {string[]} */ ([])];
      for (let here; (here = await ask("board", { moves: line.join(" ") })), !here.ending && !here.referee;) {
        const query = {
          moves: line.join(" "),
          level: levels[line.length % 2] ?? "",
          seed: String(seed),
          frugal: "false",
        };
        line.push((await ask("turn", query)).move);
      }
      await visit(async (page) => {
        const [sent, before] = [meter(), times.length];
        await page.goto(`${address}?game=nine&moves=${line.join("+")}&ply=0`);
        await settled(page);
        for (let ply = 1; ply < line.length; ply++) {
          times.push(await page.evaluate(stepForward));
          const { moves } = await ask("position", { moves: line.slice(0, ply).join(" ") });
          const shown = await page
            .locator("#turns button")
            .evaluateAll((turns) =>
              turns.map((turn) => `${turn.dataset.move} ${turn.querySelector(".badge")?.classList[1]}`),
            );
          assert.deepEqual(shown.sort(), moves.map((/** @type {any} */ turn) => `${turn.move} ${turn.result}`).sort());
        }
        console.log(
          `  ${pairing}: ${line.length} plies, ${sent()}; ${spread(times.slice(before).map((it) => it.valued))}`,
        );
      });
    }
    console.log(`All turns valued, in ${times.length} positions: ${spread(times.map((it) => it.valued))}`);
    console.log(`And in the order of their progress: ${spread(times.map((it) => it.ordered))}`);
  },

  async game() {
    for (const [seed, level] of ["medium", "hard", "expert", "perfect"].entries())
      await visit(async (page) => {
        const sent = meter();
        console.log(`A game of ${level} against perfect: ${await playGame(page, level, seed)}; ${sent()}`);
      });
  },

  agree: () =>
    visit(async (page) => {
      /** @param {string[]} words */
      const run = (words, input = "") =>
        execFileSync(merels, [...words, "--db", tables], { input, encoding: "utf8" })
          .trim()
          .split("\n");
      const positions = run(["find", "nine", "--seed", "1", "--count", "16000"]);
      const expected = run(["query", "nine", "--batch"], positions.join("\n")).map((line) => JSON.parse(line).result);
      await page.goto(address);
      const app = readdirSync(site).find((name) => name.startsWith("app-"));
      const found = await page.evaluate(probeInBrowser, { app: `${address}${app}/`, positions });
      const covered = found.filter((value, i) =>
        value.error ? !value.error.includes("not covered") : value.result === expected[i] || assert.fail(positions[i]),
      );
      assert.ok(covered.length >= 10_000 && covered.every((value) => value.result));
      console.log(
        `Of ${found.length} random positions the file covers ${covered.length}, and all agree with query --batch`,
      );
    }, false),

  offline: () =>
    visit(async (page) => {
      await page.goto(address);
      await settled(page);
      await page.locator("#choose-game").click();
      const start = performance.now();
      await page
        .locator('[data-game="nine"]')
        .getByRole("button", { name: /^Keep offline/ })
        .click();
      await page.getByRole("button", { name: "Remove the copy" }).waitFor();
      console.log(
        `${await page.getByText("Kept offline").innerText()} It took ${((performance.now() - start) / 1000).toFixed(0)} s, unthrottled.`,
      );
      nginx.kill();
      await once(nginx, "exit");
      await page.context().setOffline(true);
      await page.reload();
      console.log(`With nginx stopped, after a reload, hard against perfect: ${await playGame(page, "hard")}`);
    }, false),
};

/**
 * It runs in the browser, with the site's own module and scripts.
 * @param {{app: string, positions: string[]}} job
 * @returns {Promise<{result?: string, error?: string}[]>}
 */
async function probeInBrowser({ app, positions }) {
  const [{ Engine, resultOf }, { HostedFile }, { Volume }] = await Promise.all(
    ["engine", "http", "volume"].map((name) => import(`${app}site/${name}.js`)),
  );
  const { volumes } = await (await fetch(`${app}site.json`)).json();
  const { game, files, parts: all } = volumes.find((/** @type {any} */ it) => it.game === "nine");
  const inflated = (await fetch(`${app}module.deflate`)).body?.pipeThrough(new DecompressionStream("deflate"));
  const engine = new Engine(await WebAssembly.compile(await new Response(inflated).arrayBuffer()));
  engine.mount([{ game, files, volume: new Volume(new HostedFile(game, all)), isFar: true }]);
  const values = [];
  for (let first = 0; first < positions.length; first += 50)
    values.push(
      ...resultOf(
        await engine.request({ probe: { game: { game } } }, JSON.stringify(positions.slice(first, first + 50))),
      ),
    );
  return values;
}

try {
  await sleep(500);
  for (const [name, part] of Object.entries(parts)) if (asked.length === 0 || asked.includes(name)) await part();
} finally {
  nginx.kill();
  server.kill();
  rmSync(scratch, { recursive: true, force: true });
}
