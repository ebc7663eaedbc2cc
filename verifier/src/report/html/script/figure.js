// Brings one level's figure to life: its scenes, and looking around in it.
/* exported LiveFigure */

/**
 * @typedef {object} Scene A verdict or a finding, as `scene.rs` writes it.
 * @property {Pair | null} at The cell that gets a ring.
 * @property {string | null} route The id of what can be played.
 * @property {number} tick The moment that it opens on.
 * @property {number} from The tick from which it is played.
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RING_RADIUS = 1.3;

class LiveFigure {
  /** @param {HTMLElement} figure It must be on show, so that it has a size. */
  constructor(figure) {
    this.figure = figure;
    this.camera = new Camera(figure);
    this.player = figure.querySelector(".player") && new Player(figure, this.camera);
    this.camera.resize();
    new ResizeObserver(() => this.camera.resize()).observe(this.camera.screen);
    this.show(JSON.parse(figure.dataset.scene ?? ""));
    const overview = figure.querySelector(".overview");
    if (overview instanceof HTMLElement) this.steerBy(overview);
    const buttons = figure.parentElement?.querySelectorAll("button.show") ?? [];
    for (const button of buttons) {
      button.addEventListener("click", () => {
        for (const other of buttons) other.ariaPressed = String(other === button);
        this.show(JSON.parse(button.getAttribute("data-scene") ?? ""));
        figure.scrollIntoView({ block: "nearest" });
      });
    }
    figure.ariaBusy = "true";
    this.camera.sharpen().finally(() => (figure.ariaBusy = "false"));
  }

  /** @param {Scene} scene */
  show(scene) {
    const [cx, cy] = scene.at ? [scene.at[0] + 0.5, scene.at[1] + 0.5] : [0, 0];
    set(this.figure, ".ring", { cx, cy, r: scene.at ? RING_RADIUS : 0 });
    set(this.figure, ".take", { href: scene.route ? `#${scene.route}` : "" });
    if (scene.at) this.camera.lookAt([cx, cy]);
    this.player?.load(scene);
  }

  /** @param {HTMLElement} overview */
  steerBy(overview) {
    const map = find(overview, ".map", SVGSVGElement);
    map.addEventListener("click", (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM()?.inverse());
      this.player?.pause();
      this.camera.lookAt([x, y]);
    });
    overview.addEventListener("keydown", (event) => {
      const steps = ARROWS[event.key];
      if (!steps || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.player?.pause();
      this.camera.move(steps);
    });
  }
}
