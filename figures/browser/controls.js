// What stands around a scene's panes: the matrix between them, number fields, the scrubber, equations and a menu.
import { evaluate, inner, written } from "./formulas.js";
import { takeArrow } from "./keys.js";
import { runs } from "./labels.js";

const STAGE_MILLISECONDS = 1500;
const STAGES_PER_KEY = 0.1;
const LONGEST_DECIMAL = 10;
const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const button = (label, onclick) => Object.assign(element("button", "fs-button", label), { onclick });

export function downloadMenu(saveAs) {
  const items = ["png", "svg"].map((format) => button(format.toUpperCase(), () => saveAs(format)));
  const opener = Object.assign(element("button", "fs-button fs-opener"), { ariaLabel: "Download this figure" });
  // Safari does not focus a button that is tapped.
  opener.onclick = () => opener.focus();
  return element("div", "fs-files", opener, ...items);
}

// The text of the matrix between the panes, with what has been dragged.
export function bridgeCells({ spec, variables, tell }) {
  const { cells, values, live } = spec.bridge;
  const now = evaluate(live, variables);
  if (!now) return cells;
  const scale = Math.max(...now.flat().map(Math.abs));
  // Python will spell a dropped entry in full. Without it, these digits are all that the user gets.
  const spell = (entry) => written(tell ? +entry.toPrecision(2) : entry, scale);
  return now.map((row, i) => row.map((entry, j) => (entry === values[i][j] ? cells[i][j] : spell(entry))));
}

export function bridge(scene) {
  const { symbol, cells, live } = scene.spec.bridge;
  const entries = bridgeCells(scene).flatMap((row, i) => row.map((text, j) => element(text === cells[i][j] ? "span" : "b", "", text)));
  const matrix = element("div", "fs-matrix", ...entries);
  const room = scene.tell ? 4 : 5;
  // The columns keep their width during a drag, so that the panes do not move.
  const widths = cells[0]?.map((_, j) => Math.max(live ? room : 1, ...cells.map((row) => row[j].length)));
  matrix.style.gridTemplateColumns = widths?.map((width) => `${width}ch`).join(" ");
  if (live) matrix.style.justifyItems = "center";
  return [element("b", "fs-symbol", symbol), ...(cells.length ? [matrix] : []), element("div", "fs-arrow")];
}

// The value of a decimal or of a fraction of two, and null for anything else.
function typedNumber(text) {
  const [top, bottom = 1, ...rest] = text.replaceAll("−", "-").split("/").map((part) => (part.trim() ? +part : NaN));
  return !rest.length && Math.abs(top / bottom) < 1e300 ? top / bottom : null;
}

// Each control is { root, refresh, cancel }. `refresh` shows the scene's present variables, and `cancel` ends its work.
// A plain number moves the point at once. Python reads all that is typed, and answers with the point.
// Without Python, the fields take decimals and fractions, and those of a slice take nothing, since the point would leave it.
export function numberFields(scene, { name, label, value, entries }) {
  let typed, before, untyped;
  const spelled = [];
  const texts = () => {
    const [handle, point] = [scene.handle(name), scene.variables[name]];
    if (handle.entries && point.every((entry, i) => entry === handle.value[i])) return handle.entries;
    if (handle.frame) return handle.frame.map((row) => String(inner(row, point)));
    return point.map((entry, i) => [spelled[i], handle.entries?.[i]].find((text) => text && typedNumber(text) === entry) ?? String(entry));
  };
  const inputs = (entries ?? value).map((_, i) => {
    // A text field, because a number field drops the keys it does not know: 1/3 becomes 13.
    // `size` is for browsers in which a field cannot grow with its text.
    const input = Object.assign(element("input", "fs-number"), { size: 6 });
    input.ariaLabel = `${label || name} entry ${i + 1}`;
    const typeAlone = () => {
      const number = typedNumber(input.value);
      untyped ??= scene.variables[name][i];
      if (number !== null) spelled[i] = input.value;
      const entry = number ?? untyped;
      if (entry !== scene.variables[name][i]) scene.move(name, scene.variables[name].with(i, entry));
      input.setCustomValidity(number === null ? "Type a decimal or a fraction, such as 0.5 or 1/3." : "");
      scene.settle(name);
    };
    input.oninput = () => {
      if (!scene.tell) return typeAlone();
      const others = typed ?? texts();
      before = others.with(i, (before ?? others)[i]);
      const number = typedNumber(input.value);
      if (number !== null && !scene.handle(name).frame) scene.move(name, scene.variables[name].with(i, number));
      typed = before.with(i, input.value);
      scene.settle(name, { typed, before });
    };
    input.addEventListener("keydown", ({ key }) => key === "Enter" && input.reportValidity());
    input.onblur = () => {
      if (!input.validity.valid) typed &&= before;
      before = untyped = undefined;
      refresh();
    };
    return input;
  });
  const refresh = () => {
    if (scene.held || !scene.stamp) typed = undefined;
    const length = Math.hypot(...scene.variables[name]);
    (typed ?? texts()).forEach((text, i) => {
      const isTyping = inputs[i] === document.activeElement && !scene.held;
      inputs[i].readOnly = !scene.tell && !!scene.handle(name).frame;
      inputs[i].setCustomValidity((isTyping && before && scene.reply?.problem) || "");
      if (isTyping) return;
      const isLong = text.length > LONGEST_DECIMAL && !Number.isNaN(+text);
      inputs[i].value = isLong ? written(+text, length).replaceAll("−", "-") : text;
    });
  };
  const cancel = () => inputs.forEach((input) => (input.onblur = input.oninput = null));
  return { root: element("span", "fs-fields", element("b", "", `${label || name} =`), ...inputs), refresh, cancel };
}

export function scrubber(scene, { name, stages }) {
  const slider = Object.assign(element("input", ""), { type: "range", max: stages.length, step: 0.01 });
  slider.ariaLabel = "Progress of the motion";
  let request = null;
  const stop = () => {
    cancelAnimationFrame(request);
    request = scene.held = null;
    play.textContent = "Play";
    scene.settle(name);
  };
  const start = () => {
    const from = scene.variables[name] < stages.length ? scene.variables[name] : 0;
    const began = performance.now();
    const tick = () => {
      const passed = (performance.now() - began) / STAGE_MILLISECONDS;
      // Without motion, each stage's end is shown in turn, and the first comes soon after the press.
      const position = Math.min(stages.length, LESS_MOTION.matches ? Math.max(from, Math.floor(from) + Math.floor(passed + 0.7)) : from + passed);
      if (position !== scene.variables[name]) scene.move(name, position);
      if (position < stages.length && slider.isConnected) request = requestAnimationFrame(tick);
      else stop();
    };
    scene.held = name;
    play.textContent = "Pause";
    tick();
  };
  const play = button("Play", () => (request ? stop() : start()));
  slider.oninput = () => {
    cancelAnimationFrame(request);
    scene.move(name, slider.valueAsNumber);
  };
  slider.onchange = stop;
  slider.onkeydown = (press) => {
    const [right, down] = takeArrow(press) || [];
    if (!right && !down) return;
    slider.valueAsNumber = (Math.round(slider.valueAsNumber / STAGES_PER_KEY) + right - down) * STAGES_PER_KEY;
    slider.oninput();
    stop();
  };
  const titles = stages.map((stage) => element("span", "", stage));
  const refresh = () => {
    const position = scene.variables[name];
    slider.value = position;
    const stage = Math.ceil(position) - 1;
    slider.ariaValueText = position ? `${stages[stage]}, ${Math.round(100 * (position - stage))}%` : "Before the motion";
    titles.forEach((title, i) => title.classList.toggle("fs-now", Math.ceil(position) === i + 1));
  };
  const track = element("div", "fs-track", slider, element("div", "fs-stages", ...titles));
  return { root: element("div", "fs-scrubber", play, track), refresh, cancel: () => cancelAnimationFrame(request) };
}

export function equation(terms, variables) {
  const pieces = terms.map(({ text, value, colour, scale, is_cut }) => {
    const now = evaluate(value, variables);
    const number = now === null ? "" : written(now, scale).replace(")", is_cut ? ", …)" : ")");
    const piece = element("span", "", ...runs(evaluate(text, variables)).map((run, i) => (i % 2 ? element("sub", "", run) : run)), number);
    piece.style.color = colour;
    return piece;
  });
  return element("div", "fs-equation", ...pieces);
}
