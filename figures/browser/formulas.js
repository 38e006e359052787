// Evaluates the formulas of figures/live.py.

// Among the variables: the handle that has moved since Python last drew, as { name, isSnapped }.
export const DRAGGED = Symbol("dragged");
// Also among them, once a second handle has moved: the values of the scene's definitions just before it did.
export const EARLIER = Symbol("earlier");

const depth = (value) => (Array.isArray(value) ? 1 + depth(value[0]) : 0);

const broadcast = (combine) =>
  function apply(a, b) {
    if (typeof a === "number" && typeof b === "number") return combine(a, b);
    const [left, right] = [depth(a), depth(b)];
    if (left > right) return a.map((part) => apply(part, b));
    if (left < right) return b.map((part) => apply(a, part));
    return left ? a.map((part, i) => apply(part, b[i])) : combine(a, b);
  };

const eachPoint = (points, visit) =>
  depth(points) > 1 ? points.map((part) => eachPoint(part, visit)) : visit(points);

export const add = broadcast((a, b) => a + b);
export const subtract = broadcast((a, b) => a - b);
export const multiply = broadcast((a, b) => a * b);
export const inner = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);
export const transposed = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
export const mix = (a, b, share) => broadcast((from, to) => from * (1 - share) + to * share)(a, b);
export const unitOf = (vector) => vector.map((entry) => entry / (Math.hypot(...vector) || 1));
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const standardBasis = (dim) => Array.from({ length: dim }, (_, i) => Array.from({ length: dim }, (_, j) => +(i === j)));

// Gram–Schmidt on independent vectors, then on whichever axes stick out most, up to a basis of the whole space.
export function completedBasis(vectors, dim) {
  const basis = [];
  const rest = (vector) => basis.reduce((left, unit) => subtract(left, multiply(unit, inner(unit, left))), vector);
  const longer = (a, b) => (Math.hypot(...b) > Math.hypot(...a) ? b : a);
  for (const vector of vectors) basis.push(unitOf(rest(unitOf(vector))));
  while (basis.length < dim) basis.push(unitOf(standardBasis(dim).map(rest).reduce(longer)));
  return basis;
}

// As many of the vectors as it takes to span them all. What is left of one in rounding errors does not count.
export function independent(vectors) {
  const least = 1e-11 * Math.max(...vectors.map((vector) => Math.hypot(...vector)));
  const kept = [];
  for (let rests = vectors; ; ) {
    const lengths = rests.map((rest) => Math.hypot(...rest));
    const longest = lengths.indexOf(Math.max(...lengths));
    if (!(lengths[longest] > Math.max(0, least))) return kept;
    kept.push(vectors[longest]);
    const unit = unitOf(rests[longest]);
    rests = rests.map((rest) => subtract(rest, multiply(unit, inner(unit, rest))));
  }
}

const OPERATIONS = {
  independent,
  count: (list) => list.length,
  larger: Math.max,
  if_zero: (number, scale, then, otherwise) => (Math.abs(number) <= 1e-9 * scale ? then : otherwise),
  add,
  subtract,
  multiply,
  divide: broadcast((a, b) => (b ? a / b : 0)),
  map: (matrix, points) => (points.length ? eachPoint(points, (point) => matrix.map((row) => inner(row, point))) : []),
  dot: (point, points) => eachPoint(points, (other) => inner(point, other)),
  outer: (numbers, value) => numbers.map((number) => multiply(value, number)),
  norm: (point) => Math.hypot(...point),
  angle: ([x, y]) => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 180,
  item: (list, index) => list[index],
  take: (list, indices) => indices.map((index) => list[index]),
  transposed,
  stack: (...parts) => parts,
  staged: (names, position) => names[Math.ceil(position)],
  between(frames, position) {
    const index = Math.min(Math.floor(position), frames.length - 2);
    return mix(frames[index], frames[index + 1], position - index);
  },
};

export const isLive = (node) => node?.kind === "Live";

export function evaluate(node, variables) {
  if (!isLive(node)) return node;
  if (node.op === "variable") return evaluate(variables[node.args[0]], variables);
  if (node.op === "earlier") return variables[EARLIER]?.[node.args[0]] ?? node.args[1];
  if (node.op === "case") {
    const [atRest, names, cases, afterSeveral] = node.args;
    if (afterSeveral && variables[EARLIER]) return evaluate(afterSeveral, variables);
    const { name, isSnapped } = variables[DRAGGED] ?? {};
    const index = [isSnapped && `${name} snapped`, name].map((one) => names.indexOf(one)).find((at) => at >= 0);
    return evaluate(cases[index] ?? atRest, variables);
  }
  return OPERATIONS[node.op](...node.args.map((part) => evaluate(part, variables)));
}

export function written(value, scale) {
  if (Array.isArray(value)) return `(${value.map((part) => written(part, scale)).join(", ")})`;
  if (Math.abs(value) <= 1e-9 * scale) return "0";
  // As in figures/numbers.py, five digits before the point are all written, and seven of a whole number.
  const size = Math.abs(value);
  const limit = Math.abs(size - Math.round(size)) <= 1e-12 * size ? 1e7 : 1e5;
  const short = size >= 1e4 && size < limit ? Math.round(value) : Number(value.toPrecision(4));
  const plain = Math.abs(short) >= 1e-4 && size < limit;
  return (plain ? String(short) : short.toExponential()).replace("e+", "e").replaceAll("-", "−");
}
