// What the tests share: the command, a headless browser, and ways to look at a card.
// TILEPROOF names the binary. PAGE_BROWSER is `chromium`, the default, or `firefox-esr`, by name or by path.
// With SCREENSHOTS, pictures are kept in that folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("puppeteer-core").ElementHandle} Card */

export const ODD = `</script><script>window.hacked = 1</script><img src=x onerror="window.hacked = 1">'"`;
export const LAPTOP = { width: 1280, height: 720 };
export const PHONE = { width: 390, height: 664 };

const name = process.env.PAGE_BROWSER ?? "chromium";
const isFirefox = name.includes("firefox");
const folder = mkdtempSync(join(tmpdir(), "tileproof-page-"));
/** @type {Map<string, Promise<import("puppeteer-core").Browser>>} */
const browsers = new Map();
after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  rmSync(folder, { recursive: true });
});

/** @param {boolean} isDark Firefox takes its colour scheme only as it starts. */
function launch(isDark) {
  const executablePath = (process.env.PATH ?? "").split(delimiter).map((it) => resolve(it, name)).find(existsSync);
  assert.ok(executablePath, `${name} is not installed`);
  const extraPrefsFirefox = { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 };
  if (isFirefox) return puppeteer.launch({ executablePath, browser: "firefox", extraPrefsFirefox });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath, args, ignoreDefaultArgs: ["--hide-scrollbars"] });
}

/**
 * @param {number} code
 * @param {string} line Words with no spaces in them.
 * @param {string[]} more
 */
export function tileproof(code, line, ...more) {
  const options = { cwd: folder, env: { ...process.env, GITHUB_ACTIONS: "" }, maxBuffer: 1 << 26 };
  const ran = spawnSync(process.env.TILEPROOF ?? "tileproof", [...line.split(" "), ...more], options);
  assert.equal(ran.status, code, String(ran.stderr) + ran.stdout);
  return String(ran.stdout);
}

/** @type {(file: string, text: string) => void} */
export const write = (file, text) => writeFileSync(join(folder, file), text);
/** @type {(file: string) => string} */
export const read = (file) => readFileSync(join(folder, file), "utf8");

/**
 * Opens a page, and fails if `use` leads to an error or to a request for anything else.
 * @param {string} address A file's name, and perhaps a `#` part.
 * @param {{ width: number, height: number, isDark?: boolean }} screen
 * @param {(page: Page) => Promise<void>} use
 */
export async function visit(address, { width, height, isDark = false }, use) {
  const key = String(isFirefox && isDark);
  const launched = browsers.get(key) ?? launch(isDark);
  browsers.set(key, launched);
  const [page, url] = [await (await launched).newPage(), new URL(address, pathToFileURL(`${folder}/`)).href];
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => [url.split("#")[0], "data:"].some((it) => request.url().startsWith(it ?? "")) || faults.push(request.url()));
  try {
    page.setDefaultTimeout(20_000);
    await page.setViewport({ width, height });
    if (!isFirefox) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: isDark ? "dark" : "light" }]);
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(faults, []);
}

/**
 * @param {Page | Card} within
 * @param {string} selector
 */
export async function one(within, selector) {
  const found = await within.$(selector);
  assert.ok(found, `no ${selector}`);
  return found;
}

/** @type {(within: Page | Card, selector: string) => Promise<string>} */
export const textOf = async (within, selector) => (await one(within, selector)).evaluate((it) => it.textContent ?? "");
/** @type {(within: Page | Card, selector: string) => Promise<void>} */
export const click = async (within, selector) => (await one(within, selector)).click();
/** @type {(within: Page | Card, selector: string) => Promise<boolean>} */
export const isShown = async (within, selector) => (await one(within, selector)).evaluate((it) => it.checkVisibility());

/**
 * Waits until a card is open, and its close-up is drawn.
 * @param {Page} page
 * @param {string} selector
 */
export async function opened(page, selector) {
  await page.waitForSelector(`${selector}[open] figure[aria-busy=false]`);
  return one(page, selector);
}

/**
 * @param {Card} card
 * @param {number} tick One past the end means the last.
 */
export async function scrub(card, tick) {
  await card.$eval("input", (slider, tick) => {
    slider.valueAsNumber = Math.min(tick, Number(slider.max));
    slider.dispatchEvent(new Event("input"));
  }, tick);
}

/**
 * What a card shows now. Places are in cells, and sizes in pixels.
 * @param {Card} card
 */
export function look(card) {
  return card.evaluate((card) => {
    const [close, body, ring] = [".close", ".close .body", ".close .ring"].map((it) => card.querySelector(it));
    if (!(close instanceof SVGSVGElement && body instanceof SVGRectElement && ring instanceof SVGCircleElement)) throw new Error("no close-up");
    const [view, screen, slider] = [close.viewBox.baseVal, close.getBoundingClientRect(), card.querySelector("input")];
    const [cell, x, y, width, height] = [screen.width / view.width, body.x.baseVal.value, body.y.baseVal.value, body.width.baseVal.value, body.height.baseVal.value];
    /** @type {(x: number, y: number) => boolean} */
    const sees = (x, y) => x > view.x - 0.03 && y > view.y - 0.03 && x < view.x + view.width + 0.03 && y < view.y + view.height + 0.03;
    return {
      cell,
      view: { x: view.x, y: view.y, width: view.width, height: view.height },
      body: { x: x + width / 2, feet: y + height, width: width * cell, isInView: width > 0 && sees(x, y) && sees(x + width, y + height) },
      ring: { x: Math.floor(ring.cx.baseVal.value), y: Math.floor(ring.cy.baseVal.value), isInView: ring.r.baseVal.value > 0 && sees(ring.cx.baseVal.value, ring.cy.baseVal.value) },
      tick: Number(slider?.value),
      ticks: Number(slider?.max),
      ending: card.querySelector(".ending")?.textContent,
    };
  });
}

/**
 * @param {Page} page
 * @param {string} title
 */
export async function keepScreenshot(page, title) {
  const kept = process.env.SCREENSHOTS;
  if (kept) writeFileSync(join(kept, `${title}-${isFirefox ? "firefox" : "chromium"}.png`), await page.screenshot());
}
