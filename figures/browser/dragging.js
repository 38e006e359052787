// Turns pointer movement into movement of a handle, in one to three dimensions.
import { add, completedBasis, evaluate, independent, inner, multiply, standardBasis, subtract, transposed, unitOf } from "./formulas.js";
import { towardsViewer } from "./projection.js";

const MAGNET_REACH = 0.035;
const SNAP_PIXELS = 10;

// The shortest move along `directions` whose picture is `pixels`. In 3-D it is parallel to the screen.
export function moveFor(pixels, start, directions, project) {
  const images = directions.map((direction) => subtract(project(add(start, direction)), project(start)));
  const [xs, ys] = [0, 1].map((axis) => images.map((image) => image[axis]));
  // Damping keeps a line seen end-on from sending the point far away.
  const damping = 1e-6 * (inner(xs, xs) + inner(ys, ys)) + 1;
  const [a, b, c] = [inner(xs, xs) + damping, inner(xs, ys), inner(ys, ys) + damping];
  const weights = multiply([c * pixels[0] - b * pixels[1], a * pixels[1] - b * pixels[0]], 1 / (a * c - b * b));
  return directions.map((direction, i) => multiply(direction, inner(images[i], weights))).reduce(add);
}

// The nearest point of the span of orthonormal columns.
export const footOn = (span, point) =>
  transposed(span).reduce((sum, unit) => add(sum, multiply(unit, inner(unit, point))), multiply(point, 0));

const rounded = (number, step) => Number((Math.round(number / step) * step).toPrecision(12));

export const gridPoint = ({ reach, step }, point) =>
  point.map((entry) => Math.max(-reach, Math.min(reach, entry))).map((entry) => (step ? rounded(entry, step) : entry));

// Stopping at the wall, instead of sliding along it, keeps the point in its subspace.
export function walkAlong({ reach, centre }, start, move) {
  const from = subtract(start, centre ?? 0);
  const room = move.map((entry, i) => (Math.abs(entry) > 1e-9 * reach ? (Math.sign(entry) * reach - from[i]) / entry : 1));
  return { point: add(start, multiply(move, Math.max(0, Math.min(1, ...room)))), step: 0 };
}

// The handle with the origin, the lines of its `others` and their plane to snap to. `tidied` makes a snapped drop a
// combination of them with short weights, so that the entries on show are exactly dependent.
export function withSpansOfOthers(handle, variables) {
  const [others, dim] = [evaluate(handle.others, variables), handle.value.length];
  const groups = [[], ...others.map((other) => independent([other])), independent(others)].filter((group) => group.length < dim);
  const spans = groups.map((group) => transposed(completedBasis(group, dim)).map((row) => row.slice(0, group.length)));
  const tidied = ({ point, snapped }) => {
    const group = groups[snapped];
    const parts = group.map((vector, i) => {
      // What sets this vector apart from the other one measures its weight.
      const own = completedBasis([...group.toSpliced(i, 1), vector], dim)[group.length - 1];
      const step = 10 ** Math.round(Math.log10(handle.step / Math.hypot(...vector)));
      return multiply(vector, rounded(inner(own, point) / inner(own, vector), step));
    });
    return parts.reduce(add, multiply(point, 0));
  };
  return { ...handle, spans, tidied };
}

// The point of a span that `point` snaps to, if any. The origin and lines catch what merely looks near, since
// in 3-D a pointer could hardly find them otherwise.
function snappedTo(span, point, reach, project) {
  const directions = transposed(span).map((direction) => multiply(direction, reach));
  const origin = point.map(() => 0);
  if (directions.length > 1) {
    const foot = footOn(span, point);
    return Math.hypot(...subtract(foot, point)) < 1.5 * MAGNET_REACH * reach ? foot : null;
  }
  const pixels = subtract(project(point), project(origin));
  const target = directions.length ? moveFor(pixels, origin, directions, project) : origin;
  const isInside = target.every((entry) => Math.abs(entry) <= 1.05 * reach);
  return isInside && Math.hypot(...subtract(project(target), project(point))) < SNAP_PIXELS ? target : null;
}

// The point of the unit circle or sphere that is seen at `point`, on the same side as `start`, or else the nearest.
function onUnitSphere(point, start, project) {
  if (point.length < 3) return unitOf(point);
  const eye = unitOf(towardsViewer(project, 1));
  const flat = subtract(point, multiply(eye, inner(eye, point)));
  const depth = Math.sqrt(Math.max(0, 1 - inner(flat, flat))) * (inner(eye, start) < -1e-6 ? -1 : 1);
  return unitOf(add(flat, multiply(eye, depth)));
}

// Where the handle goes, the `step` of the grid that it is on, and which of its spans it has `snapped` to.
export function dragged(handle, start, pixels, project, variables) {
  const { reach, step, along } = handle;
  const directions = multiply(along ? transposed(along) : standardBasis(start.length), reach);
  const move = moveFor(pixels, start, directions, project);
  if (along) return walkAlong(handle, start, move);
  const point = handle.is_unit ? onUnitSphere(add(start, move), start, project) : gridPoint(handle, add(start, move));
  // The smallest span in reach wins, and of several lines the nearest.
  const miss = ({ point: target }) => Math.hypot(...subtract(project(target), project(point)));
  const [caught] = handle.spans
    .map((span, snapped) => ({ point: snappedTo(span, point, reach, project), step, snapped }))
    .filter((drop) => drop.point)
    .sort((a, b) => handle.spans[a.snapped][0].length - handle.spans[b.snapped][0].length || miss(a) - miss(b));
  if (caught) return caught;
  const targets = handle.magnets.map((magnet) => evaluate(magnet, { ...variables, [handle.name]: point }));
  const magnet = targets.find((target) => Math.hypot(...subtract(target, point)) < MAGNET_REACH * reach);
  return magnet ? { point: magnet, step: 0 } : { point, step };
}
