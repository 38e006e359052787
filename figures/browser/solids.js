// The marks that give a picture depth: axes, grids, subspaces and ellipsoids. Each is called as those of marks.js are.
import { add, completedBasis, cross, inner, mix, multiply, standardBasis, subtract, transposed, unitOf, written } from "./formulas.js";
import { towardsViewer } from "./projection.js";
import { clipped, extremes, polyline, rightAngle, stroke, svg } from "./strokes.js";

// The picture of the line through `point`, from wall to wall of the box. It is empty if the line misses the box.
function chord(point, direction, radius, project) {
  const far = multiply(direction, 2 * radius);
  const ends = clipped([subtract(point, far), add(point, far)], radius).map(project);
  return ends.length ? polyline(extremes(ends)) : "";
}

function gridLines([first, second], { radius, step }, colour, project) {
  const count = Math.floor((1.7 * radius) / step);
  const lines = Array.from({ length: 2 * count + 1 }, (_, k) => (k - count) * step).flatMap((offset) => [
    chord(multiply(first, offset), second, radius, project),
    chord(multiply(second, offset), first, radius, project),
  ]);
  return stroke(lines.join(""), { colour, width: 1, opacity: 0.35 });
}

const SIGNS = [[1, 1], [1, -1], [-1, -1], [-1, 1]];
const boxFaces = (radius) =>
  [0, 1, 2].flatMap((axis) => [-1, 1].map((side) => SIGNS.map((signs) => multiply(signs.toSpliced(axis, 0, side), radius))));

// The span of an orthonormal `basis`: the origin, a line, a plane or the whole box.
function subspace(basis, name, colour, mark, project, { labels, avoid }) {
  const { dim, radius } = mark;
  const centre = project(Array(dim).fill(0));
  const highest = (points) => points.reduce((a, b) => (b[1] + 0.2 * b[0] < a[1] + 0.2 * a[0] ? b : a));
  const named = (at, label = name) => labels.push({ label, colour, size: 16, at, away: subtract(at, centre), rank: 1 });
  if (!basis.length) return [svg("circle", { cx: centre[0], cy: centre[1], r: 6, fill: colour })];
  if (basis.length === 1) {
    const end = multiply(basis[0], radius / Math.max(...basis[0].map(Math.abs)));
    const ends = [end, multiply(end, -1)].map(project);
    named(mix(centre, highest(ends), 0.88));
    avoid(...ends);
    return [stroke(polyline(ends), { colour, width: 3.5 })];
  }
  if (basis.length === 3) {
    const faces = boxFaces(radius).map((face) => face.map(project));
    named(mix(centre, highest(faces.flat()), 0.8), `${name} = all of ℝ³`);
    return faces.map((face) => stroke(polyline(face), { colour, width: 0, fill: 0.04 }));
  }
  const far = SIGNS.map(([a, b]) => multiply(add(multiply(basis[0], a), multiply(basis[1], b)), 2 * radius));
  const outline = clipped(far, radius).map(project);
  named(mix(centre, highest(outline), 0.75));
  if (dim === 2) return [stroke(polyline(outline), { colour, width: 0, fill: 0.1 })];
  return [stroke(`${polyline(outline)}Z`, { colour, width: 1.5, fill: 0.2 }), gridLines(basis, mark, colour, project)];
}

const arc = (first, second, from, to, count) =>
  Array.from({ length: count + 1 }, (_, k) => from + ((to - from) * k) / count).map((angle) =>
    add(multiply(first, Math.cos(angle)), multiply(second, Math.sin(angle))),
  );

export const SOLIDS = {
  Axes({ names, radius, step, has_walls, colour }, value, project, { labels }) {
    const centre = project([0, 0, 0]);
    const count = Math.floor(radius / step + 1e-9);
    const lines = standardBasis(3).flatMap((axis, i) => {
      const at = (length) => project(multiply(axis, length));
      const away = subtract(at(radius), centre);
      const across = multiply(unitOf([-away[1], away[0]]), 4);
      if (names[i]) labels.push({ label: names[i], colour, size: 16, at: at(radius), away, rank: 2 });
      const label = written(count * step, radius);
      labels.push({ label, colour, size: 14, at: at(count * step), away: across, optional: true, rank: 3 });
      const ticks = Array.from({ length: 2 * count + 1 }, (_, k) => at((k - count) * step));
      return [[at(-radius), at(radius)], ...ticks.map((tick) => [subtract(tick, across), add(tick, across)])];
    });
    // Only the far walls, so that no edge crosses in front of the picture.
    const eye = towardsViewer(project, radius);
    const walls = boxFaces(radius).filter((face) => has_walls && inner(unitOf(face.reduce(add)), eye) < 0);
    return [
      stroke(walls.map((face) => `${polyline(face.map(project))}Z`).join(""), { colour, width: 1, opacity: 0.25 }),
      stroke(lines.map(polyline).join(""), { colour, width: 1.5 }),
    ];
  },
  Grid: (mark, value, project) => [gridLines(value(mark.vectors), mark, mark.colour, project)],
  Complements(mark, value, project, placing) {
    const vectors = value(mark.vectors);
    const basis = completedBasis(vectors, mark.dim);
    const [own, other] = [basis.slice(0, vectors.length), basis.slice(vectors.length)];
    const parts = [[own, mark.name, mark.colour], [other, mark.other_name, mark.other_colour]];
    // The smaller space is drawn on top.
    const shapes = parts.sort(([a], [b]) => b.length - a.length).flatMap((part) => subspace(...part, mark, project, placing));
    if (!own.length || !other.length) return shapes;
    // In a plane, the direction that runs across the screen shows the angle best.
    const [line] = parts[1][0];
    const across = mark.dim === 3 ? cross(line, towardsViewer(project, mark.radius)) : parts[0][0][0];
    return [...shapes, ...rightAngle(line, across, 0.15 * mark.radius, placing.theme.ink, project)];
  },
  Ellipsoid(mark, value, project, { avoid }) {
    const { colour } = mark;
    const vectors = value(mark.vectors);
    const centre = project(vectors[0].map(() => 0));
    const images = vectors.map((vector) => subtract(project(vector), centre));
    const [xs, ys] = transposed(images);
    // The outline is the unit circle under the square root of this symmetric matrix.
    const [a, b, c] = [inner(xs, xs), inner(xs, ys), inner(ys, ys)];
    const area = Math.sqrt(Math.max(0, a * c - b * b));
    const root = multiply([[a + area, b], [b, c + area]], 1 / (Math.sqrt(a + c + 2 * area) || 1));
    const drawn = (points) => polyline(points.map((point) => add(point, centre)));
    const outline = arc(...root, 0, 2 * Math.PI, 72);
    for (let k = 0; k < 72; k += 3) avoid(add(outline[k], centre), add(outline[k + 3], centre));
    if (vectors.length < 3 || vectors[0].length < 3) return [stroke(drawn(outline), { colour, width: 2.5, fill: 0.1 })];
    const id = `fs-shade-${colour.slice(1)}`;
    const stops = [0.02, 0.16, 0.42].map((opacity, k) => svg("stop", { offset: [0, 0.65, 1][k], "stop-color": colour, "stop-opacity": opacity }));
    const shade = svg("radialGradient", { id, fx: 0.35, fy: 0.3 }, ...stops);
    const ball = svg("circle", { r: 1, fill: `url(#${id})`, transform: `matrix(${[...root.flat(), ...centre]})` });
    // Each principal ellipse is at the front for the half of it that lies towards `nearest` on the unit sphere.
    const nearest = multiply(cross(ys, xs), inner(vectors[0], cross(vectors[1], vectors[2])) < 0 ? -1 : 1);
    const halves = (turn) =>
      [[0, 1], [1, 2], [2, 0]].map(([i, j]) => {
        const middle = Math.atan2(nearest[j], nearest[i]) + turn;
        return drawn(arc(images[i], images[j], middle - Math.PI / 2, middle + Math.PI / 2, 24));
      });
    return [
      shade,
      stroke(halves(Math.PI).join(""), { colour, width: 1, opacity: 0.35, dash: "dot" }),
      ball,
      stroke(halves(0).join(""), { colour, width: 1.5, opacity: 0.7 }),
      stroke(drawn(outline), { colour, width: 2 }),
    ];
  },
};
