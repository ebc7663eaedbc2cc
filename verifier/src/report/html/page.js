// Moves the body through places that tileproof computed. There is no physics here.

/**
 * @typedef {object} Route
 * @property {string} inputs Words such as `12R 18RJ`, or a game's `12:right 18:right+jump`.
 * @property {[number, number][]} places The middle of the body, every `stride` ticks and at the last.
 * @property {number} stride
 * @property {number} ticks
 * @property {number} hz
 * @property {[number, number]} body Width and height.
 * @property {number | null} missedFrom The tick at which a jump that falls short starts.
 * @property {number} parts Lengths are in this many parts of a cell.
 * @property {[number, [number, number, number, number], boolean][]} changes A tick, a thing's cells, and if it is there.
 * @property {[number, string, string][]} events A tick, what is done in it, and what is then in hand.
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { L: "left", R: "right", J: "jump", D: "down", U: "up", "-": "no key" };

/**
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`no ${selector}`);
  return found;
}

/**
 * @param {string} inputs
 * @param {number} tick
 */
function keysAt(inputs, tick) {
  let left = tick;
  for (const word of tick > 0 ? inputs.split(" ") : []) {
    left -= Number.parseInt(word, 10);
    if (left > 0) continue;
    const keys = word.replace(/^\d+/, "");
    const names = keys.startsWith(":") && keys !== ":-" ? keys.slice(1).split("+") : null;
    return (names ?? Array.from(keys.replace(":", ""), (key) => KEY_NAMES[key])).join(" + ");
  }
  return "at the spawn";
}

/**
 * @param {Element} element
 * @param {Record<string, number>} attributes
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * Centres the close view on a place, as far as the map's edges allow.
 * @param {Element} figure
 * @param {number} x
 * @param {number} y
 */
function follow(figure, x, y) {
  const close = figure.querySelector(".close");
  if (!(close instanceof SVGSVGElement)) return;
  const map = find(figure, ".map", SVGSVGElement).viewBox.baseVal;
  const view = close.viewBox.baseVal;
  view.x = Math.max(map.x, Math.min(x - view.width / 2, map.x + map.width - view.width));
  // The view rises and falls only when it must, or it would bob with every jump.
  const top = Math.min(Math.max(view.y, y + 3 - view.height), y - 3);
  view.y = Math.max(map.y, Math.min(top, map.y + map.height - view.height));
  set(find(figure, ".camera", SVGRectElement), { x: view.x, y: view.y });
}

/**
 * Fades what is taken or open by a tick, and says what is in hand.
 * @param {Element} figure
 * @param {Route} route
 * @param {number} tick
 */
function showThings(figure, route, tick) {
  /** @type {Map<string, [number, number, number, number]>} */
  const gone = new Map();
  for (const [, cells, isThere] of route.changes.filter(([when]) => when <= tick)) {
    if (isThere) gone.delete(cells.join());
    else gone.set(cells.join(), cells);
  }
  const outline = Array.from(gone.values(), ([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`);
  for (const cover of figure.querySelectorAll(".gone")) cover.setAttribute("d", outline.join(""));
  const last = route.events.filter(([when]) => when <= tick).pop();
  for (const hand of figure.querySelectorAll(".hand")) {
    hand.textContent = last ? `In hand: ${last[2]}. Last, it ${last[1]}.` : "In hand: nothing.";
  }
}

/**
 * @param {Element} figure
 * @param {Route} route
 */
function addPlayer(figure, route) {
  const button = find(figure, "button", HTMLButtonElement);
  const slider = find(figure, "input", HTMLInputElement);
  const clock = find(figure, ".clock", HTMLElement);
  const [width, height] = [route.body[0] / route.parts, route.body[1] / route.parts];
  let frame = 0;

  /** @param {number} tick */
  function show(tick) {
    const place = route.places[Math.ceil(tick / route.stride)] ?? [0, 0];
    const [x, y] = [place[0] / route.parts, place[1] / route.parts];
    for (const body of figure.querySelectorAll(".body")) set(body, { x: x - width / 2, y: y - height / 2, width, height });
    showThings(figure, route, tick);
    slider.valueAsNumber = tick;
    clock.textContent = `${(tick / route.hz).toFixed(2)} s, tick ${tick} of ${route.ticks}: ${keysAt(route.inputs, tick)}`;
    slider.ariaValueText = clock.textContent;
    return { x, y };
  }

  /** @param {number} tick */
  function seek(tick) {
    const { x, y } = show(tick);
    follow(figure, x, y);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    button.textContent = "Play";
  }

  function play() {
    const from = slider.valueAsNumber < route.ticks ? slider.valueAsNumber : 0;
    const started = performance.now();
    const step = () => {
      const tick = Math.min(route.ticks, from + Math.floor(((performance.now() - started) * route.hz) / 1000));
      seek(tick);
      if (tick < route.ticks) frame = requestAnimationFrame(step);
      else pause();
    };
    button.textContent = "Pause";
    step();
  }

  button.addEventListener("click", () => (frame ? pause() : play()));
  slider.addEventListener("input", () => {
    pause();
    seek(slider.valueAsNumber);
  });
  slider.max = String(route.ticks);
  show(route.missedFrom ?? 0);
  find(figure, ".player", HTMLElement).hidden = false;
}

/** @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  target.scrollIntoView();
  find(target, "summary", HTMLElement).focus();
}

for (const figure of document.querySelectorAll("figure[data-map]")) {
  const route = document.getElementById(figure.getAttribute("data-map") ?? "")?.dataset.route;
  if (route) addPlayer(figure, JSON.parse(route));
}
document.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement)) return;
  // The browser's own jump would come last, and take the focus away.
  event.preventDefault();
  location.hash = event.target.hash;
  reveal(location.hash);
});
if (location.hash) reveal(location.hash);
