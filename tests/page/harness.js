// A real server on a folder of its own, a real browser, and a user's ways with the page. With MERELS_HOST=site, the
// page is that of a static site with the same tables.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { startHost } from "./host.js";

const IS_SITE = process.env.MERELS_HOST === "site";
/** The options of a test of what only a server does. */
export const SOLVING = { skip: IS_SITE && "a site solves nothing" };

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A game of five. White closes three mills. Black, down to three men, flies from d2 to e1 and on to b4. */
export const GAME = "a5 a1 c5 c1 e5xa1 d2 a3 b2 c4 d4 e5-e3 d4-d3 e3-e5xc1 d2-e1 e5-e3 e1-b4 e3-e5xb4".split(" ");

/** For `folderAfter`: quick tables of five, and `five.pocket` beside them. */
export const POCKET = ["solve five --quick", "pack five --pocket --out HERE"];

/** Gives the tests of a file one browser, and a server with these games. */
export function stage(...games) {
  const shared = { open: (t, query, device) => visit(t, shared.browser, `${shared.server.url}?${query}`, device) };
  before(async () => {
    [shared.browser, shared.server] = await Promise.all([launchBrowser(), startServer(...games)]);
  });
  after(() => Promise.all([shared.browser?.close(), shared.server?.stop()]));
  return shared;
}

/** Numbers from 0 up to a bound, the same for each `seed` (a Lehmer generator). */
export function seeded(seed) {
  return (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
}

export function launchBrowser(executablePath = process.env.CHROMIUM_SHELL) {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs the program on the folder `db`, and gives its output. */
export function run(db, ...args) {
  return execFileSync(process.env.MERELS, [...args, "--db", db], { encoding: "utf8", stdio: "pipe" });
}

/** A folder that the commands in `lines` have filled, once for all tests. It is only to be read. */
export function folderAfter(...lines) {
  const db = join(process.env.MERELS_SCRATCH, lines.join(" ").replace(/\W+/g, "-"));
  if (existsSync(db)) return db;
  const fresh = mkdtempSync(`${db}-`);
  for (const line of lines) run(fresh, ...line.split(" ").map((word) => (word === "HERE" ? fresh : word)));
  // Another file's tests may have been quicker.
  if (!existsSync(db)) renameSync(fresh, db);
  return db;
}

export function startServer(...games) {
  return serve(
    games,
    games.map((game) => folderAfter(`solve ${game}`)),
  );
}

/** Serves a copy of the tables of `games` in `folders`. `api` is for a test's own questions. */
export async function serve(games, folders) {
  const db = mkdtempSync(join(process.env.MERELS_SCRATCH, "served-"));
  const merels = (...args) => run(db, ...args);
  for (const folder of folders) cpSync(folder, db, { recursive: true });
  const names = games.map((game) => game.replace(/ --(quick|max-men \d+)/, ""));
  if (IS_SITE) merels("site", "--out", `${db}-site`, ...names.flatMap((name) => ["--tables", name]));
  const host = IS_SITE && (await startHost(`${db}-site`));
  const child = spawn(process.env.MERELS, ["serve", "--port", "0", "--db", db], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const stop = async () => {
    if (host) host.stop();
    child.kill();
    await once(child, "exit");
    rmSync(db, { recursive: true });
  };
  const own = String(address).trim();
  return { url: host.url ?? own, api: `${own}api/`, db, merels, stop };
}

/** Opens `url` for one test, which fails on a script error or a request to any other site. */
export async function visit(t, browser, url, device = DESKTOP) {
  const { prepare, ...options } = device;
  const context = await browser.newContext({ ...options, reducedMotion: "reduce" });
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  /** For each route, or for `*`: a function that is awaited before a question goes out, which fails if it gives false. */
  const gates = new Map();
  const pass = async (route) => (await (gates.get(route) ?? gates.get("*"))?.()) !== false;
  const intercept = async (route, gate) => {
    if (gates.size === 0) await (IS_SITE ? interceptWorker(page, pass) : interceptServer(page, pass));
    gates.set(route, gate);
  };
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  const settled = async () => {
    await page.evaluate("new Promise((resolve) => setTimeout(resolve))");
    await page.waitForSelector('main[aria-busy="false"]');
  };
  const act =
    (action) =>
    async (...args) => {
      await action(...args);
      await settled();
    };
  const centre = async (selector) => {
    await page.locator("#board").evaluate((board) => board.scrollIntoView({ block: "nearest" }));
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const spot = (name) => centre(name.startsWith("#") ? name : `[data-point="${name}"]`);
  const touch = act(async (name) =>
    device.hasTouch ? page.touchscreen.tap(...(await spot(name))) : page.mouse.click(...(await spot(name))),
  );
  await act(() => page.goto(url))();
  return {
    page,
    touch,
    settled,
    spot,
    reload: act(() => page.reload()),
    back: act(() => page.goBack()),
    forward: act(() => page.goForward()),
    async chooseGame(game) {
      await page.locator("#choose-game").click();
      await page.locator(`dialog [data-game="${game}"]`).getByRole("button", { name: "Open" }).last().click();
      await settled();
    },
    review: act(async (record) => {
      await page.getByRole("textbox").fill(record);
      await page.getByRole("button", { name: "Review this game" }).click();
    }),
    /** The text of the file that a button saves. */
    async saved(name) {
      const click = page.getByRole("button", { name, exact: true }).click();
      const [download] = await Promise.all([page.waitForEvent("download"), click]);
      return readFileSync(await download.path(), "utf8");
    },
    /** Holds back the replies of a route, until the function that it gives is called. */
    async delay(route) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await intercept(route, () => released);
      return act(release);
    },
    intercept,
    /** Every turn in the score, each as the turns from the start up to it. */
    tree: () => page.locator("#panel").evaluate(pathsInScore),
    press: act((name) => page.getByRole("button", { name, exact: true }).first().click()),
    key: act((key) => page.keyboard.press(key)),
    choose: act((label, value) => page.getByLabel(label, { exact: true }).selectOption(value)),
    drag: act(async (from, to) => {
      await page.mouse.move(...(await spot(from)));
      await page.mouse.down();
      await page.mouse.move(...(await spot(to)), { steps: 3 });
      await page.mouse.up();
    }),
    /** Plays a turn by touching each of its points. */
    async play(turn) {
      for (const name of turn.match(/[a-g][1-7]/g)) await touch(name);
    },
    text: (selector) => page.locator(selector).innerText(),
    linked: (name) => new URL(page.url()).searchParams.get(name),
    /** The points of a colour's men, as a screen reader is told them. */
    async men(colour) {
      const labels = await page
        .locator("[data-point]")
        .evaluateAll((points) => points.map((point) => point.getAttribute("aria-label")));
      return labels
        .map((label) => label.split(", "))
        .filter(([, owner]) => owner === colour)
        .map(([name]) => name)
        .sort()
        .join(",");
    },
  };
}

function interceptServer(page, pass) {
  return page.route("**/api/**", async (request) => {
    const route = new URL(request.request().url()).pathname.slice("/api/".length);
    await ((await pass(route)) ? request.continue() : request.abort()).catch(() => {});
  });
}

async function interceptWorker(page, pass) {
  await page.exposeFunction("mayPass", pass);
  await Promise.all([page.addInitScript(gateMessages), page.evaluate(gateMessages)]);
}

/** It runs in the browser. */
function gateMessages() {
  const { Worker, mayPass } = globalThis;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (message) {
    if (message.task !== "ask" || (await mayPass(message.subject.route))) return postMessage.call(this, message);
    return this.dispatchEvent(new MessageEvent("message", { data: { id: message.id, error: "It does not answer." } }));
  };
}

/** It runs in the browser, and goes by the numbers as a reader would. */
function pathsInScore(panel) {
  const paths = [];
  const read = (element, stem) => {
    let line = stem;
    for (const part of element?.children ?? []) {
      if (part.matches(".variation")) read(part, line);
      if (!part.matches("span")) continue;
      const [, number, dots] = part.querySelector("small")?.textContent.match(/(\d+)(.)/) ?? [];
      if (paths.length === 0) read.first = 2 * number + (dots === "…");
      if (number) line = line.slice(0, 2 * number + (dots === "…") - read.first);
      line = [...line, part.querySelector("button").textContent.replace("?", "")];
      paths.push(line.join(" "));
    }
  };
  read(panel.querySelector("#score"), []);
  return paths;
}

/** Each turn of `line`, as `tree` gives them. */
export function pathsOf(line) {
  return line.map((_, ply) => line.slice(0, ply + 1).join(" "));
}
