// Evaluates the formulas of figures/live.py.

const depth = (value) => (Array.isArray(value) ? 1 + depth(value[0]) : 0);

const broadcast = (combine) =>
  function apply(a, b) {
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
export const mix = (a, b, share) => add(multiply(a, 1 - share), multiply(b, share));

const OPERATIONS = {
  add,
  subtract,
  multiply,
  divide: broadcast((a, b) => (b ? a / b : 0)),
  map: (matrix, points) => eachPoint(points, (point) => matrix.map((row) => inner(row, point))),
  dot: (point, points) => eachPoint(points, (other) => inner(point, other)),
  outer: (numbers, value) => numbers.map((number) => multiply(value, number)),
  norm: (point) => Math.hypot(...point),
  angle: ([x, y]) => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 180,
  item: (list, index) => list[index],
  stack: (...parts) => parts,
  staged: (names, position) => names[Math.ceil(position)],
  between(frames, position) {
    const index = Math.min(Math.floor(position), frames.length - 2);
    return mix(frames[index], frames[index + 1], position - index);
  },
};

export function evaluate(node, variables) {
  if (node?.kind !== "Live") return node;
  if (node.op === "variable") return variables[node.args[0]];
  return OPERATIONS[node.op](...node.args.map((part) => evaluate(part, variables)));
}

export function written(value, scale) {
  if (Array.isArray(value)) return `(${value.map((part) => written(part, scale)).join(", ")})`;
  if (Math.abs(value) <= 1e-9 * scale) return "0";
  const short = Number(value.toPrecision(4));
  const plain = Math.abs(short) >= 1e-4 && Math.abs(short) < 1e7;
  return (plain ? String(short) : short.toExponential()).replace("e+", "e").replaceAll("-", "−");
}
