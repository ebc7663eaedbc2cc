// Which cells a figure's close-up shows. All lengths are in cells.
/* exported Camera */

/** The room that is kept around the body's middle, where there is any. */
const ELBOW_ROOM = 2;

class Camera {
  /** @type {Pair} */
  middle = [0, 0];
  /** @type {Pair} */
  size = [1, 1];
  /** @type {Pair | null} What must stay in view. */
  body = null;
  /** @type {Mosaic | null} */
  mosaic = null;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.screen = find(figure, ".screen", HTMLElement);
    /** @type {{ size: Pair, bounds: [Pair, Pair] }} The level, and what holds both it and its routes. */
    this.extent = JSON.parse(figure.dataset.extent ?? "");
    const { x, y, width, height } = find(figure, ".close", SVGSVGElement).viewBox.baseVal;
    this.middle = [x + width / 2, y + height / 2];
    this.picture = document.getElementById(figure.dataset.map ?? "");
  }

  /** Until this is done, and for a level that has no mosaic, the overview is enlarged. */
  async sharpen() {
    const stored = this.picture?.dataset.mosaic;
    if (!stored || typeof DecompressionStream === "undefined") return;
    this.mosaic = await Mosaic.load(JSON.parse(stored));
    set(this.figure, ".still", { display: "none" });
    this.draw();
  }

  /** Cells keep their size, so a narrow screen shows fewer. */
  resize() {
    const cell = Number.parseFloat(getComputedStyle(this.screen).fontSize);
    const { width, height } = this.screen.getBoundingClientRect();
    if (width > 0 && height > 0) this.size = [width / cell, height / cell];
    this.draw();
  }

  /**
   * @param {Pair} place
   * @param {Pair | null} body
   */
  lookAt(place, body = null) {
    [this.middle, this.body] = [place, body];
    this.draw();
  }

  /**
   * It rises and falls only when it must, or it would bob with every jump.
   * @param {Pair} body
   */
  follow(body) {
    const slack = this.size[1] / 4;
    this.lookAt([body[0], clamp(this.middle[1], body[1] - slack, body[1] + slack)], body);
  }

  /** @param {Pair} steps Each is a quarter of the view. */
  move([right, down]) {
    const [[left, top], [columns, rows]] = [this.corner(), this.size];
    this.lookAt([left + columns * (0.5 + right / 4), top + rows * (0.5 + down / 4)]);
  }

  /** @returns {Pair} */
  corner() {
    /** @param {0 | 1} axis */
    const along = (axis) => {
      const [size, body, [from, to]] = [this.size[axis], this.body?.[axis], this.extent.bounds[axis]];
      const inLevel = clamp(this.middle[axis] - size / 2, 0, this.extent.size[axis] - size);
      const room = Math.min(ELBOW_ROOM, size / 2);
      return clamp(body === undefined ? inLevel : clamp(inLevel, body + room - size, body - room), from, to - size);
    };
    return [along(0), along(1)];
  }

  /**
   * Why there is nothing to see at a place, if that is so.
   * @param {Pair} place
   */
  excuse([x, y]) {
    const [columns, rows] = this.extent.size;
    if (y < 0 || y >= rows) return y < 0 ? "above the map" : "below the map";
    if (x < 0 || x >= columns) return x < 0 ? "left of the map" : "right of the map";
    if (this.mosaic) return this.mosaic.pieceAt(Math.floor(x), Math.floor(y)) ? "" : "outside the part that was drawn";
    const { x: left, y: top, width, height } = find(this.picture ?? this.figure, "image", SVGImageElement);
    const [across, down] = [x - left.baseVal.value, y - top.baseVal.value];
    const isDrawn = across >= 0 && down >= 0 && across < width.baseVal.value && down < height.baseVal.value;
    return isDrawn ? "" : "outside the part that was drawn";
  }

  draw() {
    const [[x, y], [width, height]] = [this.corner(), this.size];
    set(this.figure, ".close", { viewBox: `${x} ${y} ${width} ${height}` });
    set(this.figure, ".camera", { x, y, width, height });
    this.mosaic?.draw(find(this.figure, "canvas", HTMLCanvasElement), [x, y], this.size);
    this.scrollOverview();
  }

  /** Only when the frame nears its edge, so that the overview holds still most of the time. */
  scrollOverview() {
    const overview = this.figure.querySelector(".overview");
    if (!overview) return;
    /** @type {(selector: string) => DOMRect} */
    const box = (selector) => find(overview, selector, SVGElement).getBoundingClientRect();
    const [seen, map, frame] = [overview.getBoundingClientRect(), box(".map"), box(".camera")];
    // The overview of a huge level has only a part, which must not pass for the place on show.
    overview.classList.toggle("elsewhere", frame.left > map.right || frame.right < map.left || frame.top > map.bottom || frame.bottom < map.top);
    if (frame.left < seen.left || frame.right > seen.right) overview.scrollLeft += (frame.left + frame.right - seen.left - seen.right) / 2;
    if (frame.top < seen.top || frame.bottom > seen.bottom) overview.scrollTop += (frame.top + frame.bottom - seen.top - seen.bottom) / 2;
  }
}
