// Turns pointer movement into movement of a handle, in one to three dimensions.
import { add, evaluate, inner, multiply, standardBasis, subtract, transposed, unitOf } from "./formulas.js";
import { towardsViewer } from "./projection.js";

const MAGNET_REACH = 0.035;
const SNAP_PIXELS = 10;

// The shortest move along `directions` whose picture is `pixels`. In 3-D it is parallel to the screen.
function moveFor(pixels, start, directions, project) {
  const images = directions.map((direction) => subtract(project(add(start, direction)), project(start)));
  const [xs, ys] = [0, 1].map((axis) => images.map((image) => image[axis]));
  // Damping keeps a line seen end-on from sending the point far away.
  const damping = 1e-6 * (inner(xs, xs) + inner(ys, ys)) + 1;
  const [a, b, c] = [inner(xs, xs) + damping, inner(xs, ys), inner(ys, ys) + damping];
  const weights = multiply([c * pixels[0] - b * pixels[1], a * pixels[1] - b * pixels[0]], 1 / (a * c - b * b));
  return directions.map((direction, i) => multiply(direction, inner(images[i], weights))).reduce(add);
}

// The point of a span that `point` snaps to, if any. The origin and lines catch what merely looks near, since
// in 3-D a pointer could hardly find them otherwise.
function snappedTo(span, point, reach, project) {
  const directions = transposed(span).map((direction) => multiply(direction, reach));
  const origin = point.map(() => 0);
  if (directions.length > 1) {
    const foot = transposed(span).map((unit) => multiply(unit, inner(unit, point))).reduce(add);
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
  if (along) {
    // Stopping at the wall, instead of sliding along it, keeps the point in its subspace.
    const room = move.map((entry, i) =>
      Math.abs(entry) > 1e-9 * reach ? (Math.sign(entry) * reach - start[i]) / entry : 1,
    );
    return { point: add(start, multiply(move, Math.max(0, Math.min(1, ...room)))), step: 0 };
  }
  const onGrid = (entry) => {
    const inside = Math.max(-reach, Math.min(reach, entry));
    return step ? Number((Math.round(inside / step) * step).toPrecision(12)) : inside;
  };
  const point = handle.is_unit ? onUnitSphere(add(start, move), start, project) : add(start, move).map(onGrid);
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
