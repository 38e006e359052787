// Draws a pane's marks and places their labels: once for a file, or frame after frame on the screen.
import { evaluate, isLive, mix, subtract } from "./formulas.js";
import { placeLabels, runs } from "./labels.js";
import { MARKS } from "./marks.js";
import { SOLIDS } from "./solids.js";
import { svg } from "./strokes.js";

const SHAPES = { ...MARKS, ...SOLIDS };

function lettering({ label, colour, size, box, optional }, theme) {
  const look = {
    x: box.x + 2,
    y: box.y + 0.88 * size,
    fill: colour,
    stroke: theme.paper,
    "stroke-width": optional ? 3 : 5,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
    "font-family": theme.font,
    "font-size": size,
    "font-weight": optional ? 400 : 600,
  };
  const shift = (i) => (i % 2 ? { dy: size / 4, "font-size": 0.75 * size } : { dy: i ? -size / 4 : 0 });
  return svg("text", look, ...runs(label).map((run, i) => svg("tspan", shift(i), run)));
}

function sketch(marks, variables, project, theme) {
  const [labels, obstacles] = [[], []];
  const avoid = (from, to) => {
    const count = Math.min(60, Math.ceil(Math.hypot(...subtract(to, from)) / 8));
    for (let i = 0; i < count; i++) obstacles.push({ at: mix(from, to, i / count), half: 2 });
  };
  const value = (node) => evaluate(node, variables);
  const shapes = marks.flatMap((mark) => SHAPES[mark.kind](mark, value, project, { labels, obstacles, avoid, theme }));
  return { shapes, labels, obstacles };
}

function letterings(sketches, area, theme) {
  // Vectors choose their places first, and the axes last.
  const labels = sketches.flatMap((part) => part.labels).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const obstacles = sketches.flatMap((part) => part.obstacles);
  return placeLabels(labels, obstacles, area, theme.font).map((label) => lettering(label, theme));
}

const cutTo = (area, parts) => svg("svg", { ...area, viewBox: `${area.x} ${area.y} ${area.width} ${area.height}` }, ...parts);

export function drawMarks(marks, variables, project, area, theme) {
  const whole = sketch(marks, variables, project, theme);
  return cutTo(area, [...whole.shapes, ...letterings([whole], area, theme)]);
}

// As `replaceChildren`, but a child that is unchanged stays, and is neither laid out nor painted again.
export function updateChildren(parent, children) {
  const before = [...parent.children];
  children.forEach((child, i) => {
    if (!before[i]) parent.append(child);
    else if (!before[i].isEqualNode(child)) before[i].replaceWith(child);
  });
  for (const extra of before.slice(children.length)) extra.remove();
}

// Fills `back` with the marks under the first one that can move. Returns a function of the variables, which fills
// `front` with the others and with all labels.
export function drawLayers(back, front, marks, project, area, theme) {
  const first = marks.findIndex((mark) => mark.kind === "Handle" || Object.values(mark).some(isLive));
  const count = first < 0 ? marks.length : first;
  const still = sketch(marks.slice(0, count), {}, project, theme);
  updateChildren(back, [cutTo(area, still.shapes)]);
  return (variables) => {
    const moving = sketch(marks.slice(count), variables, project, theme);
    updateChildren(front, [cutTo(area, moving.shapes), ...letterings([still, moving], area, theme)]);
  };
}
