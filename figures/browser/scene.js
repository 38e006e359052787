// Shows a scene of figures/scene.py, keeps it across reruns, and tells Python what the user changed.
import { bridge, downloadMenu, element, equation, numberFields, scrubber } from "./controls.js";
import { DRAGGED, EARLIER, evaluate } from "./formulas.js";
import { keepFocusFromPointer } from "./grips.js";
import { updateChildren } from "./layer.js";
import { Pane } from "./pane.js";
import { save } from "./saving.js";

// The stand-ins of figures/style.py.
const INK = "#1a1b1f";
const PAPER = "#fefefd";

const RECENT_MILLISECONDS = 300;
// Heights and type are given for this window. The page's own lines above and below a scene take the second pair:
// what stays the same on a larger window, and what grows with it.
const [SMALL_WIDTH, SMALL_HEIGHT] = [1280, 720];
const [FIXED_LINES, GROWING_LINES] = [110, 120];
const TITLE_PIXELS = 54;
// A box to fill that is this large has a zoom of 1. Type gets no smaller than the least zoom unless the box is very low.
const [BOX_WIDTH, BOX_HEIGHT] = [940, 440];
const [LEAST_ZOOM, LOWEST_BOX] = [0.7, 340];
// Panes are stacked here. A low frame in a course page has room for them only side by side.
const PHONE = matchMedia("(max-width: 480px), (max-width: 640px) and (orientation: portrait)");
// A phone's bars, and the matrix between two panes, take the first. A pane gets at least the second.
const [PHONE_LINES, LOWEST_PANE, PAIR_ZOOM] = [120, 270, 0.78];

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Scene {
  constructor(host) {
    Object.assign(this, { host, panes: [], controls: [] });
    this.forget();
    this.row = element("div", "fs-panes");
    this.inputs = element("div", "fs-inputs");
    this.readout = element("div", "fs-readout");
    this.arrow = element("div", "fs-bridge");
    this.row.append(this.arrow);
    this.footer = element("div", "fs-footer", this.inputs, this.readout);
    this.root = element("div", "fs-scene", this.row, this.footer, downloadMenu((format) => save(this, format)));
    this.root.role = "figure";
    keepFocusFromPointer(this.root);
    host.append(this.root);
    this.resized = () => {
      clearTimeout(this.resizing);
      this.resizing = setTimeout(() => this.paint(), 60);
    };
    this.resizes = new ResizeObserver((boxes) => (this.isFilling || boxes.some(({ target }) => target === this.row)) && this.resized());
    for (const box of [this.row, host]) this.resizes.observe(box);
    // Not on a phone, whose window changes height whenever its address bar or keyboard comes and goes.
    if (!PHONE.matches) addEventListener("resize", this.resized);
  }

  get isFilling() {
    return this.host.classList.contains("fs-fill") && !PHONE.matches;
  }

  // Two stacked panes, where whoever drags in one has to see the other answer.
  get isPair() {
    return PHONE.matches && this.panes.length === 2 && this.panes.some((pane) => pane.handles.length);
  }

  // Only Python can act on a choice of points.
  get pick() {
    return this.tell ? this.spec.pick : null;
  }

  forget() {
    for (const part of [...this.controls, ...this.panes]) part.cancel();
    Object.assign(this, { json: null, wanted: null, held: null, stamp: null, reply: null, controls: [] });
    Object.assign(this, { variables: {}, eyes: {}, received: {}, sent: {}, changes: {}, moves: {} });
  }

  // Dragged points and turned cameras belong to an `owner`, and another one starts from its own.
  show(json, tell, owner, reply) {
    const style = getComputedStyle(this.root);
    const colour = (name, otherwise) => style.getPropertyValue(`--st-${name}-color`).trim() || otherwise;
    const theme = { ink: colour("text", INK), paper: colour("background", PAPER), font: style.fontFamily };
    this.tell = tell;
    if (owner !== this.owner) this.forget();
    this.owner = owner;
    if (this.stamp && this.stamp === reply?.stamp) this.reply = reply;
    else if (json === this.json && same(theme, this.theme)) return this.painting;
    // Each scene has its own best side, and a picture that a slider changes must not jump between them.
    if (!tell) for (const pane of this.panes) pane.turned();
    const themed = json.replaceAll(`"${INK}"`, `"${theme.ink}"`).replaceAll(`"${PAPER}"`, `"${theme.paper}"`);
    Object.assign(this, { json, theme, pending: JSON.parse(themed) });
    return this.paint();
  }

  // One paint at a time, and always of the newest scene.
  paint() {
    this.root.dataset.drawn = "false";
    const painting = (this.painting ?? Promise.resolve()).catch(console.error).then(async () => {
      if (painting !== this.painting || !this.root.isConnected) return;
      if (this.pending || (this.whole.upright && this.isUpright !== PHONE.matches)) this.adopt(this.pending ?? this.whole);
      this.refresh();
      this.root.classList.toggle("fs-filling", this.isFilling);
      this.footer.style.cssText = "";
      const heights = this.heights(this.isFilling ? this.fitBox() : this.isPair ? this.fitPair() : this.fitWindow());
      await Promise.all(this.panes.map((pane, i) => pane.show(this.spec.panes[i], heights[i])));
      if (painting === this.painting) this.root.dataset.drawn = "true";
    });
    return (this.painting = painting);
  }

  // Sets the zoom, and gives the height that then fills the window. A document has its own width.
  fitWindow() {
    const isFitted = this.owner !== undefined && !PHONE.matches;
    this.zoom = isFitted ? Math.max(1, Math.min(innerWidth / SMALL_WIDTH, innerHeight / SMALL_HEIGHT)) : 1;
    this.root.style.setProperty("--fs-zoom", this.zoom);
    const room = (height, zoom) => (height - FIXED_LINES) / zoom - GROWING_LINES;
    const factor = isFitted ? Math.max(0.85, Math.min(1.3, room(innerHeight, this.zoom) / room(SMALL_HEIGHT, 1))) : 1;
    return factor * this.spec.height;
  }

  // Sets the zoom, and gives a height at which both panes fit on the phone's screen.
  fitPair() {
    this.root.style.setProperty("--fs-zoom", (this.zoom = PAIR_ZOOM));
    return Math.max(LOWEST_PANE, (document.documentElement.clientHeight - PHONE_LINES) / 2) / PAIR_ZOOM;
  }

  // Sets the zoom, and gives the height that the host has left for the panes.
  fitBox() {
    const { width, height } = getComputedStyle(this.root);
    const [across, up] = [width, height].map(parseFloat);
    const fitted = Math.min(across / BOX_WIDTH, up / Math.max(BOX_HEIGHT, 0.85 * this.spec.height));
    this.zoom = Math.max(fitted, Math.min(LEAST_ZOOM, up / LOWEST_BOX)) || 1;
    this.root.style.setProperty("--fs-zoom", this.zoom);
    // The footer keeps this size, with room for longer numbers, so that nothing shifts during a drag.
    this.footer.style.width = `calc(${this.footer.offsetWidth}px + 5em)`;
    this.footer.style.height = `${this.footer.offsetHeight}px`;
    return Math.max(TITLE_PIXELS, Math.floor((up - this.footer.offsetHeight) / this.zoom));
  }

  // Panes in a row are equally tall, and no taller than the tallest of them can use.
  heights(most) {
    const used = ({ spec, width }) => Math.min(most, spec.aspect ? spec.aspect * width + TITLE_PIXELS : most);
    const heights = this.panes.map((pane) => Math.round(used(pane)));
    return PHONE.matches ? heights : heights.map(() => Math.max(...heights));
  }

  adopt(whole) {
    const spec = PHONE.matches && whole.upright ? { ...whole.upright, template: whole.template } : whole;
    Object.assign(this, { whole, spec, isUpright: PHONE.matches, pending: null, eyes: { ...spec.cameras, ...this.eyes } });
    // Once Python has answered the last message, its values hold: it may have rounded or refused ours.
    if (this.stamp && this.stamp === this.reply?.stamp) Object.assign(this, { stamp: null, received: {}, sent: {} });
    this.root.dataset.scene = spec.name;
    this.root.ariaLabel = whole.description || null;
    this.isOutdated = false;
    for (const pane of this.panes.splice(spec.panes.length)) {
      pane.close();
      pane.root.remove();
    }
    spec.panes.forEach((paneSpec, i) => {
      if (!this.panes[i]) this.row.append((this.panes[i] = new Pane(this, i)).root);
      this.panes[i].spec = paneSpec;
      Object.assign(this.panes[i].root.style, { flexGrow: paneSpec.share, order: 2 * i });
    });
    Object.assign(this.variables, Object.fromEntries(spec.definitions));
    if (!this.held && !this.stamp) for (const key of [DRAGGED, EARLIER]) delete this.variables[key];
    this.showBridge();
    const handles = this.panes.flatMap((pane) => pane.handles);
    const scrubbers = spec.scrubber ? [spec.scrubber] : [];
    for (const mover of [...handles, ...scrubbers]) this.tell ? this.receive(mover.name, mover.value) : this.keep(mover);
    // Controls are kept where they can be, so that typing keeps its focus.
    const typed = handles.filter(({ entries }) => entries?.length !== 0);
    const fields = typed.map(({ name, label, value, entries }) => [name, label, (entries ?? value).length]);
    const wanted = [fields, spec.scrubber?.stages];
    if (same(wanted, this.wanted)) return;
    this.wanted = wanted;
    for (const control of this.controls) control.cancel();
    this.controls = [...typed.map((h) => numberFields(this, h)), ...scrubbers.map((s) => scrubber(this, s))];
    this.inputs.replaceChildren(...this.controls.map((control) => control.root));
  }

  // Python's echo of an earlier drag must not pull back a point that has moved on.
  receive(name, value) {
    const sent = (this.sent[name] ??= []);
    const echo = sent.findIndex((earlier) => same(earlier, value));
    const isNews = echo < 0 && !same(value, this.received[name]);
    if (isNews && this.held !== name) this.variables[name] = value;
    sent.splice(0, isNews ? sent.length : echo + 1);
    this.received[name] = value;
  }

  // Without Python, what the user moved stays where it is, unless the new scene's finding needs it elsewhere.
  keep({ name, value, decides_finding }) {
    if (decides_finding || !(name in this.moves) || this.variables[name].length !== value.length) this.variables[name] = value;
  }

  handle(name) {
    return this.panes.flatMap((pane) => pane.handles).find((handle) => handle.name === name);
  }

  position({ name, at }) {
    return evaluate(at, this.variables) ?? this.variables[name];
  }

  showBridge() {
    updateChildren(this.arrow, this.spec.bridge ? bridge(this) : []);
  }

  refresh() {
    for (const control of this.controls) control.refresh();
    if (this.spec.bridge?.live) this.showBridge();
    updateChildren(this.readout, this.spec.readout.map((terms) => equation(terms, this.variables)));
  }

  move(name, value, isSnapped = false) {
    // Another owner's scene is on its way.
    if (!this.wanted) return;
    const { variables, spec } = this;
    if (variables[DRAGGED] && variables[DRAGGED].name !== name) {
      variables[EARLIER] = Object.fromEntries(spec.definitions.map(([key, formula]) => [key, evaluate(formula, variables)]));
    }
    Object.assign(variables, { [name]: value, [DRAGGED]: { name, isSnapped } });
    if (!this.tell) this.moves[name] = value;
    if (!this.tell && !this.isOutdated && this.handle(name)?.decides_finding) {
      this.isOutdated = true;
      this.root.ariaLabel = null;
      this.root.dispatchEvent(new CustomEvent("fs-outdated", { bubbles: true }));
    }
    for (const pane of this.panes) pane.follow();
    this.refresh();
  }

  // `move` is a handle's drop or its typed entries, which shell/scene.py reads.
  settle(name, move) {
    const value = this.variables[name];
    if (this.footer.scrollHeight > this.footer.offsetHeight + 2) this.resized();
    if (!this.tell || !this.sent[name] || (!move && same(value, this.sent[name].at(-1) ?? this.received[name]))) return;
    this.sent[name].push(value);
    this.report(name, (this.moves[name] = move ?? value));
  }

  turned(camera, eye) {
    if (same(eye, this.eyes[camera])) return;
    this.eyes[camera] = eye;
    this.report(`${this.spec.name}-${camera}`, eye);
  }

  picked(kind, choice) {
    if (this.pick === kind) this.tell(choice);
  }

  // Each message repeats the changes just before it, because Streamlit keeps only the last one of a rerun.
  report(name, value) {
    if (!this.tell) return;
    this.stamp = String(Math.random());
    this.tell({ settings: (this.changes = { ...this.changes, [name]: value }), stamp: this.stamp });
    clearTimeout(this.forgetting);
    this.forgetting = setTimeout(() => (this.changes = {}), RECENT_MILLISECONDS);
  }

  // After a lost connection, tell Python again of all that it has not echoed.
  resend() {
    for (const [name, values] of Object.entries(this.sent)) if (values.length) this.report(name, this.moves[name]);
    for (const [camera, eye] of Object.entries(this.eyes)) {
      if (!same(eye, this.spec.cameras[camera])) this.report(`${this.spec.name}-${camera}`, eye);
    }
  }

  close() {
    this.resizes.disconnect();
    removeEventListener("resize", this.resized);
    this.tell = null;
    this.forget();
    for (const pane of this.panes) pane.close();
    this.root.remove();
  }
}

// Without `tell` there is no Python. A host of the class fs-fill has a size of its own, and the scene fills it.
export function showScene(host, json, tell, owner, reply) {
  return (host.scene ??= new Scene(host)).show(json, tell, owner, reply);
}

export function closeScene(host) {
  host.scene?.close();
  host.scene = null;
}
