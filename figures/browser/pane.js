// One plotly figure with its layer of marks and its handles.
import { element } from "./controls.js";
import { Grip, turner } from "./grips.js";
import { drawLayers } from "./layer.js";
import { currentEye, drawingArea, followCamera, projector, release, stopPicking } from "./projection.js";
import { svg } from "./strokes.js";

const CONFIG = { displaylogo: false, showSendToCloud: false, scrollZoom: false, showTips: false };
// A box with plotly's axes needs room for their titles around it.
const [CUBE_SIDE, BARE_CUBE_SIDE] = [1.2, 1.36];
const TOUCH_SCREEN = matchMedia("(pointer: coarse)");

export class Pane {
  constructor(scene, index) {
    this.scene = scene;
    this.cameraName = `camera${index + 1}`;
    this.plot = element("div", "fs-plot");
    this.backdrop = svg("svg", { class: "fs-backdrop" });
    this.layer = svg("svg", { class: "fs-layer" });
    this.grips = new Map();
    this.turner = turner(this);
    this.keyHint = element("div", "fs-keys");
    // All is laid out as on a small screen, and this is then magnified, so that type and lines grow alike.
    this.sheet = element("div", "fs-sheet", this.plot, this.backdrop, this.layer, this.turner, this.keyHint);
    this.root = element("div", "fs-pane", this.sheet);
    this.backdrop.ariaHidden = this.layer.ariaHidden = this.keyHint.ariaHidden = true;
    this.shareTouches();
    // Plotly announces a new camera only if the button is released over the picture.
    this.plot.addEventListener("mousedown", () => addEventListener("mouseup", () => this.turned(), { once: true }), true);
  }

  // A swipe that starts sideways turns a 3-D picture. One that starts up or down scrolls the page, if there is one.
  shareTouches() {
    let start, isScroll;
    const on = (type, handle) => this.plot.addEventListener(type, handle, { capture: true, passive: true });
    on("touchstart", ({ touches }) => ([start, isScroll] = [touches[0], undefined]));
    on("touchmove", (move) => {
      const { clientX, clientY } = move.touches[0];
      isScroll ??= !this.scene.isFilling && Math.abs(clientY - start.clientY) > Math.abs(clientX - start.clientX);
      if (this.isSolid && isScroll) move.stopPropagation();
    });
    on("touchend", () => isScroll === false && this.turned());
  }

  turned() {
    if (this.isSolid && this.drawn) this.scene.turned(this.cameraName, currentEye(this.plot));
  }

  get handles() {
    return this.spec.marks.filter((mark) => mark.kind === "Handle");
  }

  get isLeftBehind() {
    return this.scene.isOutdated && !this.spec.follows;
  }

  get width() {
    return Math.floor(this.root.clientWidth / this.scene.zoom);
  }

  async show(spec, height) {
    this.spec = this.shown = spec;
    const { zoom } = this.scene;
    this.root.style.height = `${height * zoom}px`;
    Object.assign(this.sheet.style, { width: `${this.width}px`, height: `${height}px`, transform: `scale(${zoom})` });
    const figure = this.sized(spec.figure, height);
    const signature = JSON.stringify([figure, this.scene.theme, this.scene.owner]);
    const eye = this.scene.eyes[this.cameraName];
    if (signature !== this.signature && figure.layout.width) {
      if (this.plot.data && this.isSolid !== "scene" in figure.layout) this.close();
      const isNew = !this.plot.data;
      [this.signature, this.isSolid] = [signature, "scene" in figure.layout];
      this.turner.hidden = !this.isSolid;
      if (eye && this.isSolid) figure.layout.scene.camera.eye = { x: eye[0], y: eye[1], z: eye[2] };
      await Plotly.react(this.plot, figure.data, figure.layout, this.config(spec.figure.layout));
      if (!this.plot.data) return;
      if (isNew) this.listen();
      for (const drawing of this.plot.querySelectorAll(".main-svg, .gl-container")) drawing.ariaHidden = true;
      if (figure.layout.scene?.hovermode === false) stopPicking(this.plot);
      followCamera(this.plot, () => this.draw());
    }
    this.draw();
  }

  // A copy, because plotly writes into what it is given.
  sized(original, height) {
    const { data, layout } = structuredClone(original);
    const { spec: { template }, pick } = this.scene;
    Object.assign(layout, { template, height, width: this.width });
    if (pick === "lasso" && !layout.scene) layout.dragmode ??= "lasso";
    if (!pick && layout.dragmode === "lasso") delete layout.dragmode;
    // A finger scrolls past a chart, until a tool is picked from its bar.
    if (TOUCH_SCREEN.matches && !layout.scene) layout.dragmode = false;
    if (layout.scene) {
      // Parallel projection keeps parallel lines parallel. It has no distance, so the box sets the size.
      const { x = 1, y = 1, z = 1 } = layout.scene.aspectratio ?? {};
      const fit = this.spec.aspect
        ? BARE_CUBE_SIDE * Math.min(1, layout.width / (height - layout.margin.t))
        : CUBE_SIDE * Math.min(1, layout.width / height / 1.05);
      layout.scene.camera = { center: { x: 0, y: 0, z: -0.08 }, ...layout.scene.camera, projection: { type: "orthographic" } };
      layout.scene.aspectmode = "manual";
      layout.scene.aspectratio = { x: fit * x, y: fit * y, z: fit * z };
    }
    return { data, layout };
  }

  config(layout) {
    const tools = [...(this.scene.pick === "lasso" ? ["lasso2d"] : []), "zoom2d", "pan2d", "resetScale2d"];
    const displayModeBar = this.isSolid || layout.dragmode === false ? false : "hover";
    return { ...CONFIG, displayModeBar, modeBarButtons: [tools] };
  }

  listen() {
    const { plot, scene } = this;
    plot.on("plotly_afterplot", () => this.draw());
    plot.on("plotly_relayout", (change) => {
      if (change["scene.camera"]) this.turned();
    });
    plot.on("plotly_selected", (event) => {
      const { x, y } = event?.lassoPoints ?? {};
      if (x) scene.picked("lasso", { lasso: x.map((entry, i) => [entry, y[i]]) });
    });
    plot.on("plotly_deselect", () => scene.picked("lasso", { lasso: [] }));
    plot.on("plotly_click", ({ points }) => scene.picked("click", { clicked: points[0].customdata }));
  }

  // Ends any drag, and draws nothing more until the next `show`. The grips stay, to keep the keyboard's focus.
  cancel() {
    for (const grip of this.grips.values()) grip.cancel();
    this.drawn = this.shown = null;
  }

  draw() {
    const project = this.shown === this.spec && this.plot.data && projector(this.plot);
    if (!project) return;
    const drawMoving = drawLayers(this.backdrop, this.layer, this.spec.marks, project, drawingArea(this.plot), this.scene.theme);
    this.drawn = { spec: this.spec, project, drawMoving };
    this.follow();
  }

  // Draws only what the variables move.
  follow() {
    if (this.drawn?.spec !== this.spec) return this.draw();
    const [{ variables }, { project, drawMoving }] = [this.scene, this.drawn];
    drawMoving(variables);
    this.root.classList.toggle("fs-left-behind", this.isLeftBehind);
    const movable = this.handles.filter((handle) => handle.reach);
    for (const [name, grip] of this.grips) {
      if (movable.some((handle) => handle.name === name)) continue;
      this.grips.delete(name);
      grip.cancel();
      grip.root.remove();
    }
    for (const handle of movable) {
      if (!this.grips.has(handle.name)) this.addGrip(handle.name);
      this.grips.get(handle.name).show(handle, project);
    }
  }

  addGrip(name) {
    const grip = new Grip(this, name);
    this.grips.set(name, grip);
    this.turner.before(grip.root);
  }

  // Where grips overlap, the one on top need not be the one that is meant.
  nearestGrip({ clientX, clientY }) {
    const distance = (grip) => {
      const { x, y, width, height } = grip.root.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return [...this.grips.values()].reduce((a, b) => (distance(b) <= distance(a) ? b : a));
  }

  // The words to show while something in this pane has the keyboard's focus.
  hint(words) {
    this.keyHint.textContent = words;
  }

  close() {
    release(this.plot);
    this.signature = this.drawn = null;
  }
}
