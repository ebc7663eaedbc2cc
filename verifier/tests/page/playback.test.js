// A card's figure: what it opens on, what it plays, and that it can be read.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { LAPTOP, ODD, PHONE, click, isShown, keepScreenshot, look, one, opened, read, scrub, textOf, tileproof, visit, write } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */
/** @typedef {import("./browser.js").Card} Card */

/**
 * Writes a level, a recipe for it and its page, all under one name.
 * @param {number} code
 * @param {string} name
 * @param {string[]} rows
 * @param {string[]} settings
 */
function verifyLevel(code, name, rows, ...settings) {
  write(`${name}.txt`, rows.join("\n"));
  write(`${name}.toml`, [`generator = { kind = "files", paths = ["${name}.txt"] }`, ...settings].join("\n"));
  tileproof(code, `verify ${name}.toml --html ${name}.html`);
}

/** @type {(columns: number, rows: number, glyph: (x: number, y: number) => string | false) => string[]} */
const drawn = (columns, rows, glyph) =>
  Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => glyph(x, y) || ".").join(""));

/**
 * A floor with a hole at column 40 that cannot be left, a plank out of reach at column 70, and a pit at column 110.
 * @param {number} pit
 */
function course(pit) {
  return drawn(130, 16, (x, y) => {
    if (y === 9 && (x === 1 || x === 128)) return x === 1 ? "S" : "G";
    if (y === 2 && x >= 70 && x < 73) return "-";
    return y >= 10 && !(x >= 40 && x < 42 && y < 15) && !(x >= 110 && x < 110 + pit) && "#";
  });
}
const WARNINGS = 'checks = { soft_lock = "warn", unreachable_platform = "warn" }';
verifyLevel(0, "won", course(2), "body = {}", WARNINGS);
verifyLevel(1, "lost", course(9), "body = {}", WARNINGS);

/** @type {(page: Page, card: Card) => Promise<void>} */
async function playToTheEnd(page, card) {
  await click(card, ".player button");
  await page.waitForFunction((card) => card.querySelector(".player button")?.textContent === "Play", {}, card);
}

/**
 * Scrubs through a whole route, and gives what was seen on the way.
 * @param {Card} card
 * @param {number} steps
 */
async function keepsTheBodyInView(card, steps) {
  const { ticks } = await look(card);
  const seen = [];
  for (let step = 0; step <= steps; step++) {
    await scrub(card, Math.round((ticks * step) / steps));
    const now = await look(card);
    assert.ok(now.body.isInView, JSON.stringify(now));
    seen.push(now);
  }
  return seen;
}

/**
 * The close-up must have the level's own cells, at a size that can be read.
 * @param {Card} card
 * @param {string[]} rows
 */
async function isReadable(card, rows) {
  const { cell, view, body } = await look(card);
  assert.ok(cell > 21.9 && body.width > 13, `cells of ${cell} px, and a body of ${body.width} px`);
  const brightness = await card.$eval("canvas", (canvas, view) => {
    // A browser warns of a canvas that is read twice, so this reads a copy.
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const [scale, pixels] = [canvas.width / view.width, copy?.getImageData(0, 0, canvas.width, canvas.height).data];
    const found = [];
    for (let y = Math.ceil(view.y); y + 1 <= view.y + view.height; y++) {
      for (let x = Math.ceil(view.x); x + 1 <= view.x + view.width; x++) {
        const at = 4 * (Math.round((y + 0.45 - view.y) * scale) * canvas.width + Math.round((x + 0.3 - view.x) * scale));
        const [red = 0, green = 0, blue = 0] = pixels?.slice(at, at + 3) ?? [];
        found.push({ x, y, isBright: red + green + blue > 500 });
      }
    }
    return scale > 24 ? found : [];
  }, view);
  const [solid, air] = ["#", "."].map((glyph) => brightness.filter(({ x, y }) => rows[y]?.[x] === glyph));
  assert.ok(solid && air && solid.length > 5 && air.length > 5);
  // Scenery such as a tuft of grass is air to the body, and dark.
  assert.ok(solid.every(({ isBright }) => !isBright) && air.filter(({ isBright }) => isBright).length > 0.9 * air.length);
}

/** @param {Card} card */
async function fitsTheScreen(card) {
  const outside = await card.$$eval(".overview, .screen, .player button, .player input", (parts) =>
    parts.filter((part) => {
      const { top, right, bottom, width } = part.getBoundingClientRect();
      return top < 0 || right > innerWidth || bottom > innerHeight || width < 50;
    }).map((part) => part.className));
  assert.deepEqual(outside, []);
}

test("Play moves the body, and Pause stops it, as does closing the card", () =>
  visit("won.html#r0-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-seed1");
    const start = await look(card);
    for (const key of /** @type {const} */ (["Tab", "Tab", " "])) await page.keyboard.press(key);
    await page.waitForFunction((card) => Number(card.querySelector(".body")?.getAttribute("x")) > 4, {}, card);
    await click(card, ".player button");
    const paused = await look(card);
    await setTimeout(200);
    assert.ok(paused.body.x > start.body.x + 2);
    assert.deepEqual(await look(card), paused);

    await click(card, ".player button");
    assert.equal(await textOf(card, ".player button"), "Pause");
    await click(card, "summary");
    await setTimeout(200);
    const closed = await look(card);
    await setTimeout(200);
    assert.ok((await look(card)).tick === closed.tick && closed.tick < closed.ticks);
    assert.equal(await textOf(card, ".player button"), "Play");
  }));

test("scrubbing shows the places that `replay` gives", () =>
  visit("won.html#r0-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-seed1");
    const { witness } = JSON.parse(tileproof(0, "check won.txt --json"));
    const trace = tileproof(0, "replay won.txt --trace", witness).split("\n");
    const frames = trace.filter((line) => /^\d+,/.test(line)).map((line) => line.split(",").map(Number));
    const inTheAir = frames.filter(([, , y]) => y !== 160);
    assert.ok(frames.length > 500 && inTheAir.length > 20);
    for (const [tick = 0, x = NaN, y = NaN] of [...frames.filter((_, index) => index % 97 === 0), ...inTheAir.slice(0, 20), ...frames.slice(-1)]) {
      await scrub(card, tick);
      const { body } = await look(card);
      assert.ok(Math.hypot(body.x - x / 16, body.feet - y / 16) < 0.03, `tick ${tick}: ${JSON.stringify(body)}`);
    }
    assert.equal((await look(card)).ending, "Reaches the goal");
  }));

test("the longest seed plays for as long as its label says, and no other plays longer", () => {
  tileproof(0, "verify hills --seeds 1..=20 --html hills.html");
  return visit("hills.html", LAPTOP, async (page) => {
    const chart = await one(page, ".chart:has([aria-label^='Seconds to finish'])");
    const label = (await textOf(chart, ".ends span:last-child")).match(/[\d.]+ s/)?.[0];
    await click(chart, ".ends span:last-child a");
    const card = await opened(page, ".card[open]");
    await scrub(card, Infinity);
    assert.ok((await textOf(card, ".clock")).startsWith(`${label},`), label);
    await keepScreenshot(page, "longest");
    const { ticks } = await look(card);
    await page.$$eval(".card", (cards) => cards.forEach((it) => it.setAttribute("open", "")));
    await page.waitForFunction(() => !document.querySelector(".card figure:not([aria-busy=false])"));
    assert.equal(Math.max(...(await page.$$eval("input", (sliders) => sliders.map((it) => Number(it.max))))), ticks);
  });
});

test("a plank's warning opens on the plank, and the pit is a button away", () =>
  visit("lost.html#r0-unreachable_platform-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-unreachable_platform-seed1");
    assert.deepEqual((await look(card)).ring, { x: 70, y: 2, isInView: true });
    assert.equal(await isShown(card, ".player"), false);
    await keepScreenshot(page, "plank");
    await click(card, "p > .show");
    const { ring, body } = await look(card);
    assert.ok(ring.x > 100 && ring.isInView && body.isInView && (await isShown(card, ".player")));
  }));

test("a soft-lock plays the way into the trap", () =>
  visit("won.html#r0-soft_lock-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-soft_lock-seed1");
    const first = await look(card);
    assert.ok(first.body.x > 40 && first.body.x < 42 && first.body.feet > 14.9 && first.body.isInView && first.ring.isInView);
    await keepScreenshot(page, "trap");
    await click(card, ".player button");
    assert.ok((await look(card)).body.x < 40);
    await click(card, ".player button");
    await playToTheEnd(page, card);
    const last = await look(card);
    assert.deepEqual([last.body, last.ending], [first.body, "Is trapped"]);
  }));

test("a tight jump opens on its press, and plays on from there", () => {
  verifyLevel(0, "tight", course(4), "body = {}", 'checks = { tight_jump = "warn", tight_jump_ticks = 12 }');
  return visit("tight.html#r0-tight_jump-seed1", LAPTOP, async (page) => {
    const { ring, body, tick, ticks } = await look(await opened(page, "#r0-tight_jump-seed1"));
    assert.ok(ring.isInView && ring.x > 30 && Math.abs(body.x - ring.x - 0.5) < 1 && tick + 30 < ticks);
  });
});

test("a fall stays in view, and says how it ended", () =>
  visit("lost.html", LAPTOP, async (page) => {
    const card = await opened(page, ".group[open] .seed");
    await playToTheEnd(page, card);
    const { body, ending } = await look(card);
    assert.ok(body.isInView && body.feet > 16);
    assert.equal(ending, "Falls out of the map");
    assert.match(await textOf(card, ".place"), /below the map$/);
    await card.scrollIntoView();
    await keepScreenshot(page, "fall");
  }));

test("a jump above the map stays in view, in a large level and in a small one", async () => {
  for (const [columns, rows] of /** @type {const} */ ([[40, 30], [12, 2]])) {
    const glyph = (/** @type {number} */ x, /** @type {number} */ y) => (y > 0 ? (x < 4 || x > 7) && "#" : x === 0 ? "S" : x === 11 && "G");
    verifyLevel(0, "roof", drawn(columns, rows, glyph), "body = {}");
    await visit("roof.html#r0-seed1", PHONE, async (page) => {
      const card = await opened(page, "#r0-seed1");
      const highest = (await keepsTheBodyInView(card, 20)).reduce((a, b) => (a.body.feet < b.body.feet ? a : b));
      await scrub(card, highest.tick);
      assert.match(await textOf(card, ".place"), /above the map$/);
      await keepScreenshot(page, `above-${columns}`);
    });
  }
});

// The last is too large for its overview to hold all of it.
for (const [columns, rows] of [[2000, 30], [8000, 100]]) {
  test(`a level of ${columns} x ${rows} can be read all along, on a laptop and on a phone`, () => {
    const recipe = `platformer --set generator.width=${columns} --set generator.height=${rows} --seeds 1`;
    tileproof(0, `verify ${recipe} --html wide.html`);
    const shapes = tileproof(0, `generate ${recipe} --format shapes`).split("\n");
    return visit("wide.html#r0-seed1", LAPTOP, async (page) => {
      const card = await opened(page, "#r0-seed1");
      for (const screen of [LAPTOP, PHONE]) {
        await page.setViewport(screen);
        await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        await card.evaluate((it) => it.scrollIntoView());
        const seen = await keepsTheBodyInView(card, 8);
        await scrub(card, seen[6]?.tick ?? 0);
        assert.ok((await look(card)).body.x > 0.7 * Number(columns));
        await isReadable(card, shapes);
        await fitsTheScreen(card);
        assert.ok((await card.$eval(".map", (it) => it.getBoundingClientRect().height)) > 50);
        assert.equal(Boolean(await card.$(".elsewhere")), columns === 8000);
        await keepScreenshot(page, `wide-${columns}-${screen.width}`);
      }
    });
  });
}

test("a tall level and Play fit one screen", async () => {
  const tower = drawn(12, 120, (x, y) => {
    if (x === 0 || x === 11 || y === 119) return "#";
    if (x === 5 && (y === 118 || y === 2)) return y === 2 ? "G" : "S";
    return y > 2 && y % 2 === 1 && x > 2 + (y % 4) && x < 6 + (y % 4) && "-";
  });
  verifyLevel(0, "tower", tower, "body = {}");
  for (const screen of [LAPTOP, PHONE]) {
    await visit("tower.html#r0-seed1", screen, async (page) => {
      const card = await opened(page, "#r0-seed1");
      await fitsTheScreen(card);
      await scrub(card, (await keepsTheBodyInView(card, 10))[5]?.tick ?? 0);
      await isReadable(card, tower);
      await keepScreenshot(page, `tall-${screen.width}`);
    });
  }
});

test("a click on the overview moves the close-up there, and so do arrow keys", () =>
  visit("won.html#r0-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-seed1");
    await click(card, ".map");
    const { view } = await look(card);
    assert.ok(Math.abs(view.x + view.width / 2 - 65) < 1);
    await (await one(card, ".overview")).press("ArrowRight");
    assert.ok((await look(card)).view.x > view.x + 5);
  }));

test("a dead end's playback takes the key, opens the wrong door and says what is in hand", () => {
  const things = `things = { key = { glyph = "k", gives = ${JSON.stringify(ODD)} }, door = { glyph = "D", takes = ${JSON.stringify(ODD)} } }`;
  verifyLevel(1, "dungeon", ["#########", "#.D.SkDG#", "#########"], things, "walker = {}", 'checks.dead_end = "deny"');
  return visit("dungeon.html", LAPTOP, async (page) => {
    const card = await opened(page, ".seed");
    /** @param {number} tick */
    async function at(tick) {
      await scrub(card, tick);
      return [await card.$eval(".close .gone", (it) => it.getAttribute("d")), (await textOf(card, ".hand")).split(". Last")[0]];
    }
    assert.deepEqual(await at(Infinity), ["M5 1h1v1h-1zM2 1h1v1h-1z", "In hand: nothing"]);
    assert.equal((await look(card)).ending, "Can no longer win");
    await keepScreenshot(page, "dead-end");
    await click(card, "p > .show");
    assert.deepEqual(await at(2), ["M5 1h1v1h-1zM6 1h1v1h-1z", "In hand: nothing"]);
    assert.deepEqual(await at(1), ["M5 1h1v1h-1z", `In hand: ${ODD}`]);
    assert.deepEqual(await at(0), ["", "In hand: nothing."]);
    assert.equal(await page.evaluate("window.hacked"), undefined);
  });
});

test("playback of a game names its own buttons", () => {
  tileproof(0, "init --game python --ci none");
  tileproof(0, "verify levels.toml --seeds 1 --html game.html --each each.jsonl");
  const { witness } = JSON.parse(read("each.jsonl"));
  const trace = tileproof(0, "replay levels.toml --seeds 1 --trace", witness).trim().split("\n");
  const [tick, x] = trace.at(-2)?.split(",").map(Number) ?? [];
  return visit("game.html#r0-seed1", LAPTOP, async (page) => {
    const card = await opened(page, "#r0-seed1");
    await scrub(card, tick ?? 0);
    const buttons = witness.split(":").at(-1).replaceAll("+", " + ").replace(/^-$/, "no key");
    assert.ok((await textOf(card, ".clock")).endsWith(`: ${buttons}`));
    assert.ok(Math.abs((await look(card)).body.x - Number(x) / 16) < 0.03);
    await keepScreenshot(page, "game");
  });
});

test("a game's dead end plays the way into it", () => {
  write("corridor.py", readFileSync(new URL("../cli/games/corridor.py", import.meta.url), "utf8"));
  const game = 'serve = ["python3", "corridor.py"], controls = [["left", "right"], ["jump"]], settings = { state = "exact", pit = 3 }';
  write("corridor.toml", `game = { ${game} }\nchecks.dead_end = "deny"`);
  const [finding] = JSON.parse(tileproof(1, "verify corridor.toml --seeds 1 --html corridor.html --each -")).findings;
  return visit("corridor.html", LAPTOP, async (page) => {
    const { ticks, ending, body } = await look(await opened(page, "#r0-dead_end-seed1"));
    const length = finding.witness.split(" ").reduce((/** @type {number} */ sum, /** @type {string} */ word) => sum + Number.parseInt(word, 10), 0);
    assert.deepEqual([ticks, ending, Math.floor(body.x + 0.01)], [length, "Can no longer win", finding.at[0]]);
  });
});

test("a result file with no mosaics or ways still plays", () => {
  const stored = new URL("../../../fixtures/formats/results-v2.bin", import.meta.url).pathname;
  tileproof(1, "merge --html stored.html", decodeURIComponent(stored));
  return visit("stored.html", LAPTOP, async (page) => {
    await click(page, ".chart:has([aria-label^='Seconds to finish']) a");
    const card = await opened(page, ".card[open]");
    const seen = await keepsTheBodyInView(card, 6);
    assert.ok(Number(seen.at(-1)?.body.x) > Number(seen[0]?.body.x) + 10 && (await isShown(card, ".still")));
    assert.equal(seen.at(-1)?.ending, "Reaches the goal");
    await keepScreenshot(page, "stored");
  });
});
