// Moves the body through places that tileproof computed. There is no physics here.
/* exported Player */

/**
 * @typedef {object} StoredRoute
 * @property {string} inputs Words such as `12R 18RJ`, or a game's `12:right 18:right+jump`.
 * @property {number[]} steps By threes: some ticks, and how far the body's middle moves across and down in them.
 * @property {number} hz
 * @property {Pair} body Width and height.
 * @property {number} parts Lengths are in this many parts of a cell.
 * @property {[number, [number, number, number, number], boolean][]} changes A tick, a thing's cells, and if it is there.
 * @property {[number, string, string][]} events A tick, what is done in it, and what is then in hand.
 * @property {string} title
 * @property {string} ending
 * @property {boolean} wins
 */

/** @type {Record<string, string>} */
const KEY_NAMES = { L: "left", R: "right", J: "jump", D: "down", U: "up", "-": "no key" };

/**
 * @param {StoredRoute} route
 * @param {number} tick
 */
function keysAt({ inputs }, tick) {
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
 * The body's middle, in cells.
 * @param {StoredRoute} route
 * @param {number} tick
 * @returns {Pair}
 */
function placeAt({ steps, parts }, tick) {
  let [left, x, y] = [tick, 0, 0];
  for (let index = 0; index < steps.length && left >= 0; index += 3) {
    const [ticks, across, down] = [steps[index] ?? 0, steps[index + 1] ?? 0, steps[index + 2] ?? 0];
    const share = left < ticks ? left / ticks : 1;
    [left, x, y] = [left - ticks, x + across * share, y + down * share];
  }
  return [x / parts, y / parts];
}

/**
 * The outline of what is taken or open by a tick.
 * @param {StoredRoute} route
 * @param {number} tick
 */
function goneAt({ changes }, tick) {
  /** @type {Map<string, [number, number, number, number]>} */
  const gone = new Map();
  for (const [, cells, isThere] of changes.filter(([when]) => when <= tick)) {
    if (isThere) gone.delete(cells.join());
    else gone.set(cells.join(), cells);
  }
  return Array.from(gone.values(), ([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`).join("");
}

class Player {
  /** @type {StoredRoute | null} */
  route = null;
  /** The tick from which the scene is played. */
  from = 0;
  /** Whether it is still where the scene opened, so that playing starts with the run-up. */
  isCued = true;
  frame = 0;

  /**
   * @param {HTMLElement} figure
   * @param {Camera} camera
   */
  constructor(figure, camera) {
    this.figure = figure;
    this.camera = camera;
    this.controls = find(figure, ".player", HTMLElement);
    this.button = find(this.controls, "button", HTMLButtonElement);
    this.slider = find(this.controls, "input", HTMLInputElement);
    this.ending = find(figure, ".ending", HTMLElement);
    this.button.addEventListener("click", () => (this.frame ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => {
      this.pause();
      this.seek(this.slider.valueAsNumber);
    });
  }

  /** @param {Scene} scene */
  load({ route, at, tick, from }) {
    this.pause();
    this.route = JSON.parse(document.getElementById(route ?? "")?.dataset.route ?? "null");
    this.controls.hidden = !this.route;
    if (!this.route) {
      set(this.figure, ".body", { width: 0, height: 0 });
      set(this.figure, ".gone", { d: "" });
      this.ending.textContent = "";
      return;
    }
    this.slider.max = String(this.route.steps.reduce((sum, step, index) => (index % 3 ? sum : sum + step), 0));
    find(this.controls, ".title", HTMLElement).textContent = this.route.title;
    this.seek(tick, at ? [at[0] + 0.5, at[1] + 0.5] : placeAt(this.route, tick));
    [this.from, this.isCued] = [from, true];
  }

  /**
   * @param {number} tick
   * @param {Pair} [focus] Where to look, in place of following the body.
   */
  seek(tick, focus) {
    const { route, figure, camera, slider } = this;
    if (!route) return;
    const [[x, y], width, height] = [placeAt(route, tick), route.body[0] / route.parts, route.body[1] / route.parts];
    if (focus) camera.lookAt(focus, [x, y]);
    else camera.follow([x, y]);
    set(figure, ".body", { x: x - width / 2, y: y - height / 2, width, height });
    set(figure, ".gone", { d: goneAt(route, tick) });
    const clock = `${(tick / route.hz).toFixed(2)} s, tick ${tick} of ${slider.max}: ${keysAt(route, tick)}`;
    const place = [`at (${Math.floor(x)}, ${Math.floor(y)})`, camera.excuse([x, y])].filter(Boolean).join(", ");
    const last = route.events.filter(([when]) => when <= tick).pop();
    const hand = last ? `In hand: ${last[2]}. Last, it ${last[1]}.` : "In hand: nothing.";
    for (const [name, text] of Object.entries({ clock, place, hand })) {
      for (const element of this.controls.querySelectorAll(`.${name}`)) element.textContent = text;
    }
    [slider.valueAsNumber, slider.ariaValueText, this.isCued] = [tick, clock, false];
    this.tellEnding(tick === Number(slider.max) ? route : null, [x, y]);
  }

  /**
   * In the corner that is furthest from the body.
   * @param {StoredRoute | null} ended
   * @param {Pair} body
   */
  tellEnding(ended, [x, y]) {
    const [[left, top], [columns, rows]] = [this.camera.corner(), this.camera.size];
    this.ending.textContent = ended?.ending ?? "";
    this.ending.classList.toggle("wins", ended?.wins ?? false);
    this.ending.classList.toggle("left", x > left + columns / 2);
    this.ending.classList.toggle("low", y < top + rows / 2);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.button.textContent = "Play";
  }

  play() {
    const [now, last, hz] = [this.slider.valueAsNumber, Number(this.slider.max), this.route?.hz ?? 1];
    const [from, started] = [this.isCued || now === last ? this.from : now, performance.now()];
    const step = () => {
      const tick = Math.min(last, from + Math.floor(((performance.now() - started) * hz) / 1000));
      this.seek(tick);
      if (tick < last) this.frame = requestAnimationFrame(step);
      else this.pause();
    };
    this.button.textContent = "Pause";
    step();
  }
}
