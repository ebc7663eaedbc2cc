// The pages in headless Chromium. TILEPROOF names the binary; with SCREENSHOTS, pictures are kept in that folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const ODD = `</script><script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">'"`;
const folder = mkdtempSync(join(tmpdir(), "tileproof-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {number} code
 * @param {string[]} words
 */
function tileproof(code, ...words) {
  const env = { ...process.env, GITHUB_ACTIONS: "" };
  const ran = spawnSync(process.env.TILEPROOF ?? "tileproof", words, { cwd: folder, encoding: "utf8", env });
  assert.equal(ran.status, code, ran.stderr);
  return ran.stdout;
}

const PITS = ["pit_min=6", "pit_max=6", "pit_chance=0.004"];
const WIDE_PITS = ["platformer", ...PITS.flatMap((key) => ["--set", `generator.${key}`])];
const named = ["--set", `name=${JSON.stringify(ODD)}`];
tileproof(1, "verify", ...WIDE_PITS, ...named, "--seeds", "1..=60", "--html", "failed.html");
tileproof(0, "verify", "island", "roads", "--seeds", "1..=30", "--html", "passed.html");
for (const commit of ["a", "b", "c"]) {
  const stored = ["--history", "history.jsonl", "--commit", commit, "--html", "bench.html"];
  tileproof(0, "bench", "platformer", "--seeds", "1..=20", "--set", "budget.generate=10s", ...stored);
}

/**
 * Opens a page offline, and fails if `use` leads to an error or to a request for anything else.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(name, options, use) {
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(join(folder, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/**
 * The middle of the body and its feet, in cells.
 * @param {Locator} seed
 * @returns {Promise<[number, number]>}
 */
function bodyOf(seed) {
  return seed.locator(".map .body").evaluate((/** @type {SVGRectElement} */ body) => {
    const box = body.getBBox();
    return /** @type {[number, number]} */ ([box.x + box.width / 2, box.y + box.height]);
  });
}

for (const name of ["failed", "passed", "bench"]) {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    test(`${name}.html is accessible in ${colorScheme} and fits a phone`, () =>
      visit(`${name}.html`, { colorScheme }, async (page) => {
        const kept = process.env.SCREENSHOTS;
        if (kept) await page.screenshot({ path: join(kept, `${name}-${colorScheme}.png`), fullPage: true });
        await page.evaluate(axe.source);
        const violations = await page.evaluate("axe.run().then((found) => found.violations.map((rule) => rule.id))");
        assert.deepEqual(violations, []);
        await page.setViewportSize({ width: 380, height: 700 });
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
      }));
  }
}

test("a name full of markup is text", () =>
  visit("failed.html", {}, async (page) => {
    assert.equal(await page.locator("header a").textContent(), ODD);
    assert.equal(await page.evaluate("window.hacked"), undefined);
  }));

test("a failure opens by keyboard, with its picture and its command", () =>
  visit("failed.html", {}, async (page) => {
    const failure = page.locator(".seed").nth(1);
    assert.equal(await failure.locator(".close").isVisible(), false);
    await failure.locator("summary").press("Enter");
    assert.equal(await failure.locator(".close").isVisible(), true);
    assert.match(await failure.locator(".command").innerText(), /^tileproof explain platformer .* --seeds \d+$/);
  }));

test("the first failure's picture shows without the script", () =>
  visit("failed.html", { javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator(".seed .close").first().isVisible(), true);
  }));

test("playback moves the body, and pause stops it", () =>
  visit("failed.html", {}, async (page) => {
    await page.getByRole("figure").filter({ hasText: "Seconds to finish" }).getByRole("link").first().press("Enter");
    const card = page.locator(".card[open]");
    const [start] = await bodyOf(card);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => Number(document.querySelector(".card[open] .body")?.getAttribute("x")) > 8);
    await card.getByRole("button", { name: "Pause" }).click();
    const paused = await bodyOf(card);
    await page.waitForTimeout(200);
    assert.ok(paused[0] > start + 2);
    assert.deepEqual(await bodyOf(card), paused);
  }));

test("scrubbing shows the places that `replay` gives", () =>
  visit("failed.html", {}, async (page) => {
    const card = page.locator(".card:not(:has(.bad))").first();
    const seed = (await card.getAttribute("id"))?.replace("r0-seed", "") ?? "";
    tileproof(0, "generate", ...WIDE_PITS, "--seeds", seed, "--format", "shapes", "-o", "level.txt");
    const { witness } = JSON.parse(tileproof(0, "check", "level.txt", "--json"));
    const trace = tileproof(0, "replay", "level.txt", witness, "--trace").split("\n");
    const frames = trace.filter((line) => /^\d+,/.test(line)).map((line) => line.split(",").map(Number));
    await card.locator("summary").click();
    assert.ok(frames.length > 500);
    for (const [tick, x = NaN, y = NaN] of frames.filter((_, index) => index % 97 === 0 || index === frames.length - 1)) {
      await card.getByRole("slider").fill(String(tick));
      const shown = await bodyOf(card);
      assert.ok(Math.hypot(shown[0] - x / 16, shown[1] - y / 16) < 0.03, `tick ${tick}: ${shown}`);
    }
  }));

test("playback takes the key, opens the door and says what is in hand", async () => {
  const things = `things = { key = { glyph = "k", gives = ${JSON.stringify(ODD)} }, door = { glyph = "D", takes = ${JSON.stringify(ODD)} } }`;
  writeFileSync(join(folder, "dungeon.txt"), "#########\n#.D.SkDG#\n#########\n");
  const source = 'generator = { kind = "files", paths = ["dungeon.txt"] }';
  writeFileSync(join(folder, "dungeon.toml"), [things, source, "walker = {}", 'checks.dead_end = "deny"'].join("\n"));
  tileproof(1, "verify", "dungeon.toml", "--html", "dungeon.html");
  await visit("dungeon.html", {}, async (page) => {
    const seed = page.locator("details.seed").first();
    /** @param {number} tick */
    async function at(tick) {
      await seed.getByRole("slider").fill(String(tick));
      return [await seed.locator(".map .gone").getAttribute("d"), (await seed.locator(".hand").textContent())?.split(". Last")[0]];
    }
    assert.deepEqual(await at(2), ["M5 1h1v1h-1zM6 1h1v1h-1z", "In hand: nothing"]);
    assert.deepEqual(await at(1), ["M5 1h1v1h-1z", `In hand: ${ODD}`]);
    assert.deepEqual(await at(0), ["", "In hand: nothing."]);
    assert.equal(await page.evaluate("window.hacked"), undefined);
  });
});

test("playback of a game names its own buttons", async () => {
  tileproof(0, "init", "--game", "python", "--ci", "none");
  tileproof(0, "verify", "levels.toml", "--seeds", "1", "--html", "game.html", "--each", "each.jsonl");
  const { witness } = JSON.parse(readFileSync(join(folder, "each.jsonl"), "utf8"));
  const trace = tileproof(0, "replay", "levels.toml", "--seeds", "1", witness, "--trace").trim().split("\n");
  const [tick = "", x] = trace.at(-2)?.split(",") ?? [];
  await visit("game.html", {}, async (page) => {
    const card = page.locator(".card").first();
    await card.locator("summary").click();
    await card.getByRole("slider").fill(tick);
    const buttons = witness.split(":").at(-1).replaceAll("+", " + ").replace(/^-$/, "no key");
    assert.ok((await card.locator(".clock").textContent())?.endsWith(`: ${buttons}`));
    assert.ok(Math.abs((await bodyOf(card))[0] - Number(x) / 16) < 0.03);
  });
});
