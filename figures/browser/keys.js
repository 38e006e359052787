// Turns an arrow key into one step of a handle or of a camera.
import { footOn, gridPoint, moveFor, walkAlong } from "./dragging.js";
import { add, cross, evaluate, inner, multiply, standardBasis, subtract, transposed, unitOf } from "./formulas.js";

// As directions on the screen.
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS_TO_WALL = 12;
const KEY_TURN = Math.PI / 36;
// In steps. Every line and plane passes this near to points of the grid.
const KEY_SNAP = 0.75;

// The direction of an arrow key, which is then used up. Other keys and the browser's shortcuts give nothing.
export function takeArrow(press) {
  const arrow = !(press.altKey || press.ctrlKey || press.metaKey) && ARROW_KEYS[press.key];
  if (arrow) press.preventDefault();
  return arrow;
}

// 1, 2 or 5 times a power of ten, and too long for the rounding of a snapped point to undo.
function keyStep({ reach, step, spans }) {
  const power = 10 ** Math.floor(Math.log10(reach / STEPS_TO_WALL));
  return Math.max(spans.length ? 2 * step : step, power * ([5, 2].find((times) => times * power <= reach / STEPS_TO_WALL) ?? 1));
}

function rotated(point, axis, angle) {
  const on = multiply(axis, inner(axis, point));
  return add(on, add(multiply(subtract(point, on), Math.cos(angle)), multiply(cross(axis, point), Math.sin(angle))));
}

// Sideways keys go round the upright axis, and the others over the top.
function roundSphere(point, [right, down], project) {
  if (point.length < 3) return rotated([...point, 0], [0, 0, 1], -(right + down) * KEY_TURN).slice(0, 2);
  const across = unitOf(moveFor([1, 0], [0, 0, 0], standardBasis(3), project));
  return rotated(point, right ? [0, 0, 1] : across, (right + down) * KEY_TURN);
}

// The one of `directions` that a key stands for: the flattest on the screen for left and right, and the steepest of the
// others for up and down, or with `isDeep` the third.
function keyDirection(directions, [right, down], isDeep, seen) {
  const most = (axis, among) => among.reduce((a, b) => (Math.abs(seen(b)[axis]) > Math.abs(seen(a)[axis]) ? b : a));
  const without = (list, one) => (list.length > 1 ? list.filter((other) => other !== one) : list);
  const flattest = most(0, directions);
  const others = without(directions, flattest);
  const steepest = most(1, others);
  const direction = right ? flattest : isDeep ? without(others, steepest)[0] : steepest;
  const [x, y] = seen(direction);
  // Along a line that runs straight across the key's way, right and up go the same way.
  const agreement = right * x + down * y + 1e-6 * (right - down) * (x - y);
  return multiply(direction, agreement < 0 ? -1 : 1);
}

// As `dragged`, for one press. A span or magnet catches only a point that comes nearer, so every key can leave it.
export function stepped(handle, start, arrow, isDeep, project, variables) {
  const { reach, step, along, is_unit } = handle;
  const length = is_unit ? KEY_TURN : keyStep(handle);
  const seen = (direction) => subtract(project(add(start, multiply(direction, reach))), project(start));
  const move = multiply(keyDirection(along ? transposed(along) : standardBasis(start.length), arrow, isDeep, seen), length);
  if (along) return walkAlong(handle, start, move);
  const point = is_unit ? roundSphere(start, arrow, project) : gridPoint(handle, add(start, move));
  const gap = (nearest, from) => Math.hypot(...subtract(nearest(from), from));
  const [caught] = [
    ...handle.spans.map((span, snapped) => ({ nearest: (from) => footOn(span, from), size: span[0].length, step, snapped })),
    ...handle.magnets.map((magnet) => ({ nearest: (from) => evaluate(magnet, { ...variables, [handle.name]: from }), size: 0, step: 0 })),
  ]
    .filter(({ nearest }) => gap(nearest, point) <= Math.max(1e-9 * reach, Math.min(KEY_SNAP * length, 0.999 * gap(nearest, start))))
    .sort((a, b) => a.size - b.size || gap(a.nearest, point) - gap(b.nearest, point));
  return caught ? { point: caught.nearest(point), step: caught.step, snapped: caught.snapped } : { point, step };
}

// The degrees round the upright axis and above the level at which a camera stands.
export const bearings = ([x, y, z]) => [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))].map((angle) => (angle * 180) / Math.PI);

// The picture turns as if dragged the key's way, and stops short of the poles.
export function steppedEye(eye, [right, down]) {
  if (Math.sign(eye[2]) === down && Math.abs(bearings(eye)[1]) > 82) return eye;
  return rotated(eye, right ? [0, 0, 1] : unitOf(cross([0, 0, 1], eye)), -(right + down) * KEY_TURN);
}
