// SVG elements and paths, which all marks are made of.
import { add, mix, multiply, unitOf } from "./formulas.js";

const DASHES = { solid: "none", dash: "10 5", dot: "3 4" };

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const polyline = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

export const stroke = (d, { colour, width, dash = "solid", opacity = 1, fill = 0 }) =>
  svg("path", {
    d,
    "stroke-opacity": opacity,
    fill: fill ? colour : "none",
    "fill-opacity": fill * opacity,
    stroke: colour,
    "stroke-width": width,
    "stroke-dasharray": DASHES[dash],
    "stroke-linecap": dash === "solid" ? "round" : "butt",
    "stroke-linejoin": "round",
  });

// Sutherland–Hodgman, against each face of the box in turn. A segment is a polygon with two corners.
export function clipped(corners, limit) {
  for (const axis of [...corners[0].keys()]) {
    for (const sign of [1, -1]) {
      const beyond = (point) => sign * point[axis] - limit;
      corners = corners.flatMap((point, i, all) => {
        const next = all[(i + 1) % all.length];
        const kept = beyond(point) <= 0 ? [point] : [];
        if (beyond(point) <= 0 === beyond(next) <= 0) return kept;
        return [...kept, mix(point, next, beyond(point) / (beyond(point) - beyond(next)))];
      });
    }
  }
  return corners;
}

export function extremes(pixels) {
  const sorted = pixels.toSorted((a, b) => a[0] - b[0] + Math.PI * (a[1] - b[1]));
  return [sorted[0], sorted.at(-1)];
}

export function rightAngle(first, second, side, colour, project) {
  const [a, b] = [first, second].map((vector) => multiply(unitOf(vector), side));
  const corners = [a, add(a, b), b, multiply(a, 0)].map(project);
  return [
    stroke(`${polyline(corners)}Z`, { colour, width: 0, fill: 0.15 }),
    stroke(polyline(corners.slice(0, 3)), { colour, width: 2.5 }),
  ];
}
