// Above a scene whose paper asks for it, shows the very drawing that its files are made from.
import { button, element } from "./controls.js";
import { layOut, paperOf } from "./paper.js";
import { asFile, save } from "./saving.js";

// Lets a burst of changes, such as a turning camera, end before the figure is laid out again.
const CALM_MILLISECONDS = 120;

class Preview {
  constructor(scene) {
    this.scene = scene;
    this.watched = new WeakSet();
    this.image = Object.assign(new Image(), { alt: "The figure as it will be saved" });
    this.image.style.cssText = "max-width: 100%; outline: 1px solid rgb(128 128 128 / 45%); margin: 1px";
    this.facts = element("div", "fs-facts");
    const files = ["png", "svg"].map((format) => button(`Save ${format.toUpperCase()}`, () => save(scene, format)));
    const side = element("div", "", element("div", "", files[0], " ", files[1]), this.facts);
    side.style.cssText = "flex: 1 1 180px; display: grid; gap: 8px; white-space: pre-line";
    this.root = element("div", "fs-preview", this.image, side);
    this.root.style.cssText = "display: flex; flex-wrap: wrap; align-items: start; gap: 16px; margin-bottom: 24px";
    scene.root.prepend(this.root);
  }

  refresh() {
    for (const { plot } of this.scene.panes.filter(({ plot }) => plot.on)) {
      // Plotly forgets its listeners when a pane goes from 2-D to 3-D, and then has a new `on`.
      if (this.watched.has(plot.on)) continue;
      this.watched.add(plot.on);
      for (const change of ["plotly_relayout", "plotly_restyle"]) plot.on(change, () => this.refresh());
    }
    this.root.dataset.current = "false";
    clearTimeout(this.timer);
    const timer = (this.timer = setTimeout(async () => {
      if (!this.root.isConnected || this.scene.root.dataset.drawn !== "true") return;
      const page = await layOut(this.scene);
      if (timer === this.timer) this.show(page);
    }, CALM_MILLISECONDS));
  }

  show({ drawing, millimetres, pixels, dpi, unwritten }) {
    URL.revokeObjectURL(this.image.src);
    this.image.src = URL.createObjectURL(asFile(drawing));
    this.facts.textContent = [
      `${millimetres.join(" × ")} mm, with ${paperOf(this.scene).type_size} pt type.`,
      `The PNG has ${pixels.join(" × ")} pixels at ${dpi} dpi.`,
      unwritten ? "Labels with no room are left out. A larger figure or smaller type fits more." : "",
      "Zoom or turn the picture below, or click its legend, and the files follow.",
    ].filter(Boolean).join("\n");
    this.root.dataset.current = "true";
  }
}

new MutationObserver((changes) => {
  for (const root of new Set(changes.map(({ target }) => target))) {
    const scene = root.parentElement?.scene;
    if (!scene?.spec || root.dataset.drawn !== "true") continue;
    if (paperOf(scene)?.preview && !scene.isFilling) (scene.preview ??= new Preview(scene)).refresh();
    else scene.preview = scene.preview?.root.remove();
  }
}).observe(document, { subtree: true, attributeFilter: ["data-drawn"] });
