// Places labels beside their points, clear of each other and inside the pane.

const ruler = document.createElement("canvas").getContext("2d");
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighth) => (eighth * Math.PI) / 4);

// In pixels: half the width of a row's dot, the room kept round another row's, and that between two labels.
const [DOT, NEIGHBOUR, SPACING] = [4, 7, 2];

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
  const heading = away[0] || away[1] ? Math.atan2(away[1], away[0]) : -Math.PI / 4;
  // An optional label names one of many points, so it must stay close to its own.
  return (optional ? [size / 2] : [size / 2, 1.5 * size]).flatMap((gap) =>
    TURNS.map((turn) => {
      const [cos, sin] = [Math.cos(heading + turn), Math.sin(heading + turn)];
      const reach = gap + Math.min(width / 2 / Math.abs(cos), height / 2 / Math.abs(sin));
      const x = within(at[0] + reach * cos - width / 2, area.x, area.x + area.width - width);
      const y = within(at[1] + reach * sin - height / 2, area.y, area.y + area.height - height);
      return { x, y, width, height };
    }),
  );
}

export function placeLabels(labels, obstacles, area, font) {
  const spot = ([x, y], half) => ({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });
  const visible = labels.filter(({ at }) => overlap(spot(at, 1), area) > 0);
  const points = visible.map(({ at, optional }) => spot(at, optional ? NEIGHBOUR : 5));
  const taken = [...points, ...obstacles.map(({ at, half }) => spot(at, half))];
  const crowding = (box) => taken.reduce((sum, other) => sum + overlap(box, other), 0);
  return visible.flatMap((label, i) => {
    const boxes = candidates(label, area, font);
    // It may come nearer to its own point than to any other, so that it is plain which one it names.
    if (label.optional) taken[i] = spot(label.at, DOT);
    const clear = boxes.find((box) => !taken.some((other) => overlap(box, other)));
    taken[i] = points[i];
    if (!clear && label.optional) return [];
    const box = clear ?? boxes.reduce((best, box) => (crowding(box) < crowding(best) ? box : best));
    taken.push({ ...box, x: box.x - SPACING, width: box.width + 2 * SPACING });
    return [{ ...label, box }];
  });
}
