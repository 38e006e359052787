// What the pointer, the keyboard and a screen reader take hold of: a handle's grip, and a 3-D picture to turn.
import { element } from "./controls.js";
import { dragged, withSpansOfOthers } from "./dragging.js";
import { inner, written } from "./formulas.js";
import { bearings, stepped, steppedEye, takeArrow } from "./keys.js";
import { currentEye, projector } from "./projection.js";

// A run of key presses is one move to Python.
const KEY_REST_MILLISECONDS = 250;

// A slider, because screen readers hand it the arrow keys and read out each new value.
const keyboardStop = (className, kind) =>
  Object.assign(element("div", className), { tabIndex: 0, role: "slider", ariaRoleDescription: kind });

function keyHint({ along, is_unit, value }) {
  const hasDepth = !is_unit && (along?.[0] ?? value).length === 3;
  return hasDepth ? "Arrow keys move it, and with Shift, up and down move it in depth." : "Arrow keys move it.";
}

export class Grip {
  constructor(pane, name) {
    Object.assign(this, { pane, name, scene: pane.scene, root: keyboardStop("fs-grip", "handle") });
    this.root.dataset.handle = name;
    this.root.onpointerdown = (down) => pane.nearestGrip(down).grab(down);
    this.root.onlostpointercapture = () => this.letGo();
    this.root.onkeydown = (press) => this.press(press);
    this.root.onkeyup = () => {
      clearTimeout(this.resting);
      if (this.isKeyed) this.resting = setTimeout(() => this.letGo(), KEY_REST_MILLISECONDS);
    };
    this.root.onblur = () => this.isKeyed && this.letGo();
    this.root.onfocus = () => pane.hint(this.root.ariaDescription);
  }

  // Python's spans hold for the matrix that it drew, which without Python is soon not the one on show.
  get handle() {
    const handle = this.scene.handle(this.name);
    return handle?.others && !this.scene.tell ? withSpansOfOthers(handle, this.scene.variables) : handle;
  }

  show(handle, project) {
    const point = this.scene.position(handle);
    const [x, y] = project(point);
    const entries = handle.frame?.map((row) => inner(row, point)) ?? point;
    Object.assign(this.root.style, { color: handle.colour, transform: `translate(${x}px, ${y}px)` });
    Object.assign(this.root, { ariaLabel: handle.label || handle.name, ariaDescription: keyHint(handle) });
    Object.assign(this.root, { ariaValueText: written(entries, handle.reach), ariaValueNow: point.at(-1) });
    const middle = handle.centre?.at(-1) ?? 0;
    Object.assign(this.root, { ariaValueMin: middle - handle.reach, ariaValueMax: middle + handle.reach });
  }

  grab(down) {
    const { scene, root } = this;
    if (!this.handle) return;
    this.letGo();
    const start = scene.position(this.handle);
    scene.held = this.name;
    scene.readout.ariaLive = null;
    root.setPointerCapture(down.pointerId);
    root.onpointermove = (move) => {
      const pixels = [move.clientX - down.clientX, move.clientY - down.clientY].map((length) => length / scene.zoom);
      const { handle } = this;
      if (handle && (this.drop || Math.hypot(...pixels) > 2)) {
        this.moveTo(handle, dragged(handle, start, pixels, projector(this.pane.plot), scene.variables));
      }
    };
  }

  press(press) {
    const [{ scene, handle }, arrow] = [this, takeArrow(press)];
    if (!arrow || !handle || !this.pane.drawn) return;
    clearTimeout(this.resting);
    [scene.held, this.isKeyed, scene.readout.ariaLive] = [this.name, true, "polite"];
    this.moveTo(handle, stepped(handle, scene.position(handle), arrow, press.shiftKey, this.pane.drawn.project, scene.variables));
  }

  moveTo(handle, drop) {
    this.drop = drop;
    const isSnapped = drop.snapped !== undefined;
    this.scene.move(this.name, isSnapped && handle.tidied ? handle.tidied(drop) : drop.point, isSnapped);
  }

  letGo() {
    const { scene, drop } = this;
    this.cancel();
    if (!drop) return;
    // A changed matrix would be shown from its own best side, and the picture would jump.
    if (scene.handle(this.name)?.at) for (const pane of scene.panes) pane.turned();
    scene.settle(this.name, drop);
  }

  cancel() {
    clearTimeout(this.resting);
    if (this.scene.held === this.name) this.scene.held = null;
    this.root.onpointermove = this.drop = this.isKeyed = null;
  }
}

export function turner(pane) {
  const root = keyboardStop("fs-turner", "3-D picture");
  Object.assign(root, { ariaLabel: "Point of view", ariaDescription: "Arrow keys turn the picture.", ariaValueMin: -180, ariaValueMax: 180 });
  const describe = (eye) => {
    const [round, up] = bearings(eye).map(Math.round);
    Object.assign(root, { ariaValueNow: round, ariaValueText: `${round}° round, ${up}° up` });
  };
  root.onfocus = () => {
    pane.hint(root.ariaDescription);
    describe(currentEye(pane.plot));
  };
  let resting;
  root.onkeydown = (press) => {
    const arrow = takeArrow(press);
    if (!arrow) return;
    const [x, y, z] = steppedEye(currentEye(pane.plot), arrow);
    Plotly.relayout(pane.plot, { "scene.camera.eye": { x, y, z } });
    describe([x, y, z]);
    clearTimeout(resting);
    resting = setTimeout(() => pane.turned(), KEY_REST_MILLISECONDS);
  };
  return root;
}

// A pointer leaves no focus on what it has used, so that a clicker's arrow keys go on to the page.
export function keepFocusFromPointer(root) {
  const handBack = () => {
    const used = root.querySelector(":is(.fs-grip, .fs-turner, .fs-scrubber *):focus");
    if (!used) return;
    root.closest("[tabindex]")?.focus({ preventScroll: true });
    used.blur();
  };
  root.addEventListener("pointerdown", () => addEventListener("pointerup", handBack, { once: true }), true);
  // A tap gives the focus only after the finger has left.
  root.addEventListener("click", ({ detail }) => detail && handBack());
}
