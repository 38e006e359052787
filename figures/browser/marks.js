// The plain marks of figures/scene.py. Each returns its SVG elements, and adds to the labels and their obstacles.
import { mix, subtract } from "./formulas.js";
import { clipped, extremes, polyline, rightAngle, stroke, svg } from "./strokes.js";

const MOST_AVOIDED = 6;

export const MARKS = {
  Arrow(mark, value, project, { labels, avoid }) {
    const end = value(mark.tip);
    const [tip, tail] = [project(end), project(value(mark.tail) ?? end.map(() => 0))];
    const away = subtract(tip, tail);
    const length = Math.hypot(...away);
    const [label, at] = [value(mark.label), mix(tail, tip, mark.label_at)];
    if (label && length >= 1) labels.push({ ...mark, label, at, tail, away: mark.label_at < 1 ? [away[1], -away[0]] : away, size: 19 });
    avoid(tail, tip);
    const paint = { fill: mark.colour, opacity: mark.opacity };
    if (length < 1) return [svg("circle", { cx: tip[0], cy: tip[1], r: mark.width + 1, ...paint })];
    const head = Math.min(1, (6 + 3 * mark.width) / length);
    const neck = mix(tip, tail, head);
    const [dx, dy] = away.map((entry) => 0.4 * head * entry);
    const barbs = [tip, [neck[0] - dy, neck[1] + dx], [neck[0] + dy, neck[1] - dx]];
    return [stroke(polyline([tail, neck]), mark), svg("path", { d: `${polyline(barbs)}Z`, ...paint })];
  },
  Curves(mark, value, project, { avoid }) {
    const lines = value(mark.lines).map((line) => (mark.clip ? clipped(line, mark.clip) : line));
    // A clipped segment comes back there and back again, which would fill in its dashes.
    const isChord = mark.clip && !mark.fill;
    const paths = lines.filter((line) => line.length).map((line) => (isChord ? extremes(line.map(project)) : line.map(project)));
    if (isChord && paths.length <= MOST_AVOIDED) for (const path of paths) avoid(...path);
    return [stroke(paths.map((path) => polyline(path) + (mark.fill ? "Z" : "")).join(""), mark)];
  },
  Segments(mark, value, project, { avoid }) {
    const ends = value(mark.ends);
    const segments = value(mark.starts).map((start, i) => [project(start), project(ends[i])]);
    if (segments.length <= MOST_AVOIDED) for (const segment of segments) avoid(...segment);
    return [stroke(segments.map(polyline).join(""), mark)];
  },
  Dots(mark, value, project) {
    const paths = value(mark.points).map((point) => `${polyline([project(point)])}h0`);
    return [stroke(paths.join(""), { ...mark, width: 2 * mark.radius, dash: "solid" })];
  },
  Label(mark, value, project, { labels }) {
    const point = value(mark.at);
    const at = project(point);
    const [label, tail] = [value(mark.label), mark.tail && project(value(mark.tail))];
    if (label) labels.push({ ...mark, label, at, tail, away: subtract(at, project(point.map(() => 0))) });
    return [];
  },
  Text(mark, value, project, { theme }) {
    const [x, y] = project(value(mark.at));
    const size = Math.min(mark.size, Math.abs(project([0, mark.height])[1] - project([0, 0])[1]));
    const look = { "font-family": theme.font, "font-size": size, "font-weight": mark.is_bold ? 600 : 400 };
    return [svg("text", { x, y: y + 0.33 * size, fill: mark.colour, "text-anchor": "middle", ...look }, mark.text)];
  },
  RightAngle(mark, value, project) {
    const vectors = [mark.first, mark.second].map(value);
    const side = Math.min(mark.side, ...vectors.map((vector) => 0.6 * Math.hypot(...vector)));
    return side < 0.2 * mark.side ? [] : rightAngle(...vectors, side, mark.colour, project);
  },
  Handle(mark, value, project, { obstacles }) {
    obstacles.push({ at: project(value(mark.at ?? { kind: "Live", op: "variable", args: [mark.name] })), half: 11 });
    return [];
  },
};
