// Places labels beside their points, clear of each other and inside the pane.
import { mix } from "./formulas.js";

const ruler = document.createElement("canvas").getContext("2d");
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighth) => (eighth * Math.PI) / 4);

// Half the width and height that labels leave free round a point, in pixels. A label is read as naming the dot
// at either end of it, so a row's name keeps well clear of other rows sideways.
const [DOT, NEIGHBOUR] = [[4.5, 4.5], [18, 8]];
const SPACING = 2;
// Among so few, a name close to two points says more than no name.
const FEW = 20;

const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

// The pieces of a text; every second one is a subscript.
export const runs = (text) => text.split(/[\ue000\ue001]/);

const within = (value, low, high) => Math.max(low, Math.min(high, value));

export function textWidth(text, size, font, weight) {
  ruler.font = `${weight} ${size}px ${font}`;
  return runs(text).reduce((sum, run, i) => sum + ruler.measureText(run).width * (i % 2 ? 0.75 : 1), 0);
}

function candidates({ at, away, label, size, optional }, area, font) {
  const width = textWidth(label, size, font, optional ? 400 : 600) + 4;
  const height = 1.15 * size;
  const isOrigin = !away[0] && !away[1];
  const heading = isOrigin ? -Math.PI / 4 : Math.atan2(away[1], away[0]);
  // An optional label names one of many points, so it must stay close to its own. At the origin every line meets,
  // and there is room only some way out in a wedge between two.
  const gaps = optional ? [0.5] : isOrigin ? [0.5, 1, 1.5, 2, 2.5, 3] : [0.5, 1.5];
  const turns = isOrigin ? TURNS.flatMap((turn) => [0, 1, 2].map((third) => turn + (third * Math.PI) / 12)) : TURNS;
  return gaps.flatMap((gap) =>
    turns.map((turn) => {
      const [cos, sin] = [Math.cos(heading + turn), Math.sin(heading + turn)];
      const reach = gap * size + Math.min(width / 2 / Math.abs(cos), height / 2 / Math.abs(sin));
      const x = within(at[0] + reach * cos - width / 2, area.x, area.x + area.width - width);
      const y = within(at[1] + reach * sin - height / 2, area.y, area.y + area.height - height);
      return { x, y, width, height };
    }),
  );
}

// An arrow or line that leaves the picture is named where it leaves.
function atEdge(label, { x, y, width, height }) {
  const { at, tail } = label;
  const edge = [within(at[0], x, x + width), within(at[1], y, y + height)];
  const share = Math.min(...edge.map((end, i) => (end === at[i] ? 1 : (end - tail[i]) / (at[i] - tail[i]))));
  return share > 0 && share <= 1 ? { ...label, at: mix(tail, at, 0.95 * share) } : label;
}

export function placeLabels(labels, obstacles, area, font) {
  const spot = ([x, y], [across, up]) => ({ x: x - across, y: y - up, width: 2 * across, height: 2 * up });
  const isInside = (at) => overlap(spot(at, [1, 1]), area) > 0;
  const visible = labels.map((label) => (label.tail && !isInside(label.at) ? atEdge(label, area) : label)).filter(({ at }) => isInside(at));
  const taken = visible.map(({ at }) => spot(at, DOT));
  taken.push(...obstacles.map(({ at, half }) => spot(at, [half, half])));
  const neighbours = visible.filter(({ optional }) => optional).map((label) => [label, spot(label.at, NEIGHBOUR)]);
  const crowding = (box) => taken.reduce((sum, other) => sum + overlap(box, other), 0);
  return visible.flatMap((label) => {
    const boxes = candidates(label, area, font);
    const isClear = (box) => !taken.some((other) => overlap(box, other));
    let box = boxes.find(isClear);
    if (label.optional) {
      const isPlain = (box) => neighbours.every(([other, room]) => other === label || !overlap(box, room));
      box = boxes.find((box) => isClear(box) && isPlain(box)) ?? (neighbours.length <= FEW ? box : undefined);
      if (!box) return [];
    }
    box ??= boxes.reduce((best, box) => (crowding(box) < crowding(best) ? box : best));
    taken.push({ ...box, x: box.x - SPACING, width: box.width + 2 * SPACING });
    return [{ ...label, box }];
  });
}
