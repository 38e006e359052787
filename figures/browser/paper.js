// Lays a scene out again for a file: on white, and at the size and type of figures/pca/paper.py if it has one.
import { bridgeCells } from "./controls.js";
import { textWidth } from "./labels.js";
import { drawMarks } from "./layer.js";
import { drawingArea, fixedMargins, projector, release } from "./projection.js";
import { polyline, stroke, svg } from "./strokes.js";

export const MM_PER_INCH = 25.4;
// A file cannot use the app's font, so text is laid out again in one that every computer has.
const PRINT = { ink: "#000000", paper: "#ffffff", font: "Arial, Helvetica, sans-serif" };
// The type's size in the drawing's own units. The whole drawing is scaled to make this the size in points.
const TYPE = 14;
const TITLE_LINE = 1.3 * TYPE;
const EDGE = 4;
const USUAL_DPI = 300;
const SCREEN_DPI = 96;
// The frame's height over its width: the least and the most that the data may ask for, then for free axes and 3-D.
const [FLATTEST, TALLEST, FREE, SOLID] = [0.3, 1.15, 0.75, 0.85];
const FRAME = {
  showgrid: false,
  showline: true,
  mirror: true,
  linecolor: PRINT.ink,
  ticks: "outside",
  ticklen: 4,
  tickcolor: PRINT.ink,
  ticklabelstandoff: 2,
  zerolinecolor: "#d0d0d0",
};

export const paperOf = (scene) => scene.spec.panes[0].figure.layout.meta?.paper;

// A copy in the colours of print. With `isOneSize`, all its type has the same size.
function inked(original, theme, isOneSize) {
  const colours = new Map([[theme.ink, PRINT.ink], [theme.paper, PRINT.paper]]);
  return JSON.parse(JSON.stringify(original), (key, value) => {
    if (isOneSize && key.endsWith("font")) return { ...value, size: TYPE };
    return /colou?r$/.test(key) ? (colours.get(value) ?? value) : value;
  });
}

// The figure as the user has left it, without what the legend hides.
function onShow(pane, theme, isOneSize) {
  const { data, layout } = inked({ data: pane.plot.data, layout: pane.plot.layout }, theme, isOneSize);
  layout.font = { family: PRINT.font, size: TYPE };
  layout.legend = { ...layout.legend, font: { size: isOneSize ? TYPE : 12 }, maxheight: 10_000 };
  const shown = data.filter((trace) => trace.visible !== "legendonly");
  return { data: shown.map((trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace)), layout };
}

const span = ({ range }) => Math.abs(range[1] - range[0]);

// To keep the axes equal the screen widens ranges about their middles. Any other change is the user's zoom.
const isZoomed = (live, given) =>
  ["xaxis", "yaxis"].some((name) => {
    const [low, high] = live[name].range.map((end, i) => (end - given[name].range[i]) / span(given[name]));
    return Math.abs(low + high) > 1e-3 || high < -1e-3;
  });

// Gives the figure a journal's look, cropped to its data. Returns the shape that its frame asks for.
function frame({ data, layout }, given) {
  const margin = { l: 4, r: 10, t: layout.title?.text ? 2.2 * TYPE : 8, b: 4 };
  // Grouped entries flow like words. Others stand in columns, each as wide as the longest entry.
  const legend = { orientation: "h", x: 0, xanchor: "left", y: 1.01, yanchor: "bottom", traceorder: "grouped", tracegroupgap: 0 };
  Object.assign(layout, { margin, legend: { ...layout.legend, ...legend } });
  for (const [i, trace] of data.entries()) trace.legendgroup ||= `entry ${i}`;
  for (const trace of data) delete trace.selectedpoints;
  const { xaxis: x, yaxis: y, zaxis: z } = layout.scene ?? layout;
  const titled = [x, y, z, layout.legend, ...data.map((trace) => trace.marker?.colorbar)].filter(Boolean);
  const font = { size: TYPE, color: PRINT.ink };
  for (const part of titled) Object.assign(part, { title: { ...part.title, font }, tickfont: font });
  if (layout.scene) return SOLID;
  const source = isZoomed(layout, given) ? layout : given;
  for (const name of ["xaxis", "yaxis"]) {
    const constrain = given[name].fixedrange ? given[name].constrain : "range";
    layout[name] = { ...layout[name], ...FRAME, range: [...source[name].range], autorange: false, constrain };
    delete layout[name].domain;
  }
  const { xaxis, yaxis } = layout;
  const shape = yaxis.scaleanchor ? ((yaxis.scaleratio ?? 1) * span(yaxis)) / span(xaxis) : FREE;
  return Math.max(FLATTEST, Math.min(TALLEST, shape));
}

// Plotly writes into a layout, so each try at a size starts from a copy.
function draw({ plot, figure, sharpness }, size) {
  const layout = { ...structuredClone(figure.layout), ...size };
  return Plotly.react(plot, figure.data, layout, { displayModeBar: false, plotGlPixelRatio: sharpness });
}

// Legends and axis titles take what room they need, and the frames get the rest. Returns the height.
async function fit(sheets, height, tallest) {
  let tried = height ?? tallest;
  for (let round = 0; round < 2; round++) {
    for (const sheet of sheets) await draw(sheet, { width: sheet.width, height: tried });
    const margins = sheets.map(({ plot }) => fixedMargins(plot));
    const [t, b] = ["t", "b"].map((side) => Math.max(...margins.map((margin) => margin[side])));
    const frames = sheets.map(({ width, shape }, i) => shape * (width - margins[i].l - margins[i].r));
    tried = height ?? Math.min(tallest, t + b + Math.max(...frames));
    if (round) for (const { figure } of sheets) Object.assign(figure.layout.margin, { t, b });
  }
  return tried;
}

// A 3-D box is sized by its pane's height, so it shrinks in a pane that is taller than wide.
function fitBox({ figure, width, live }, height) {
  const box = figure.layout.scene?.aspectratio;
  const room = (across, up) => Math.min(1, across / up / 1.05);
  const { t, b } = figure.layout.margin;
  if (box) for (const side of "xyz") box[side] *= room(width, height - t - b) / room(live.width, live.height);
}

// An arrow's own label has a fixed size, so on paper it becomes a label at its tip. A handle's is left out.
const withOneSize = (marks) =>
  marks.flatMap((mark) => {
    if (mark.at?.op === "variable") return [];
    if (mark.kind === "Label") return [{ ...mark, size: TYPE }];
    if (mark.kind !== "Arrow" || !mark.label) return [mark];
    return [{ ...mark, label: "" }, { kind: "Label", at: mark.tip, label: mark.label, colour: mark.colour, size: TYPE }];
  });

// Illustrator and Word ignore paint-order, and would paint a label's white halo over it.
function separateHalos(layer) {
  for (const text of layer.querySelectorAll("text[paint-order]")) {
    text.removeAttribute("paint-order");
    const halo = text.cloneNode(true);
    halo.setAttribute("fill", "none");
    text.before(halo);
    text.removeAttribute("stroke");
  }
}

// The marks go first, because taking a plot's picture spoils it. `Plotly.toImage` would lay out a copy, and
// the copy's margins can differ from those that the marks are placed by.
function picture({ plot, marks, shape }, variables) {
  const area = drawingArea(plot);
  // On screen, marks may run a little past the axes. On paper they stay inside the frame.
  const inset = shape && !plot.layout.scene ? 9 : 0;
  const within = { x: area.x + inset, y: area.y + inset, width: area.width - 2 * inset, height: area.height - 2 * inset };
  const layer = drawMarks(marks, variables, projector(plot), within, PRINT);
  // Lines must scale with the drawing, as all else does.
  for (const line of plot.querySelectorAll("[style*=vector-effect]")) line.style.removeProperty("vector-effect");
  const text = Plotly.Snapshot.toSVG(plot);
  const wanted = marks.filter((mark) => mark.label && mark.kind !== "Handle").length;
  const unwritten = wanted - layer.querySelectorAll("text").length;
  separateHalos(layer);
  const still = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  // Plotly sets an axis title against the very edge, and a little over it.
  still.setAttribute("overflow", "visible");
  return { parts: [still, layer], unwritten };
}

function titleLines(title, width) {
  const lines = [];
  for (const word of title.match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, TYPE, PRINT.font, 700) <= width - 8) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const look = { x: width / 2, "text-anchor": "middle", "font-family": PRINT.font, "font-size": TYPE, "font-weight": 700 };
  return lines.map((line, i) => svg("text", { ...look, y: (i + 1) * TITLE_LINE }, line));
}

// The map's symbol over its matrix over an arrow, centred on y = 0. A scene without a map has an empty one.
function printedBridge(scene) {
  if (!scene.spec.bridge) return { width: 0, parts: [] };
  const [size, line, gap, shortest] = [18, 24, 12, 48];
  const [{ symbol }, cells] = [scene.spec.bridge, bridgeCells(scene)];
  const columns = (cells[0] ?? []).map((_, j) => Math.max(...cells.map((row) => textWidth(row[j], size, PRINT.font, 400))));
  const ends = columns.map((_, j) => columns.slice(0, j + 1).reduce((sum, column) => sum + column + gap, 0));
  const across = (ends.at(-1) ?? 0) + gap;
  const width = Math.max(shortest, across) + gap;
  const [middle, left, half] = [width / 2, (width - across) / 2, (line * cells.length) / 2];
  const text = (words, look) => svg("text", { "font-family": PRINT.font, "font-size": size, ...look }, words);
  const entries = cells.flatMap((row, i) => row.map((entry, j) => text(entry, { x: left + ends[j], y: (i + 0.75) * line - half, "text-anchor": "end" })));
  const bracket = (x, serif) => [[x + serif, -half], [x, -half], [x, half], [x + serif, half]];
  const [tip, y] = [middle + shortest / 2, half + 16];
  const lines = [[[tip - shortest, y], [tip, y]], [[tip - 10, y - 6], [tip, y], [tip - 10, y + 6]]];
  if (cells.length) lines.push(bracket(left, 5), bracket(left + across, -5));
  const name = text(symbol, { x: middle, y: -half - 8, "text-anchor": "middle", "font-size": 1.3 * size, "font-weight": 700 });
  return { width, parts: [name, ...entries, stroke(lines.map(polyline).join(""), { colour: PRINT.ink, width: 2 })] };
}

// The scene as one SVG element, with its size in mm and in pixels, and the number of labels that had no room.
export async function layOut(scene) {
  const { panes, theme, variables } = scene;
  const paper = paperOf(scene);
  const dpi = paper?.dpi ?? USUAL_DPI;
  const unitsPerMm = (paper ? (72 * TYPE) / paper.type_size : SCREEN_DPI) / MM_PER_INCH;
  const sheets = panes.map((pane) => {
    const figure = onShow(pane, theme, !!paper);
    const marks = inked(pane.spec.marks, theme);
    const live = { width: pane.plot.layout.width, height: pane.plot.layout.height };
    const plot = document.createElement("div");
    plot.style.cssText = "position: fixed; top: 0; left: -100000px";
    const sharpness = Math.max(1, Math.min(4, dpi / MM_PER_INCH / unitsPerMm));
    const sheet = { plot, figure, marks, sharpness, live, width: live.width, isBlank: pane.isLeftBehind };
    return paper ? { ...sheet, marks: withOneSize(marks), shape: frame(figure, pane.spec.figure.layout) } : sheet;
  });
  if (paper) {
    // Frames in a row are equally tall, so a flatter one gets more of the width.
    const shares = sheets.reduce((sum, { shape }) => sum + 1 / shape, 0);
    for (const sheet of sheets) sheet.width = (paper.width * unitsPerMm - EDGE) / sheet.shape / shares;
  }
  const between = printedBridge(scene);
  const width = sheets.reduce((sum, sheet) => sum + sheet.width, EDGE + between.width);
  const title = titleLines(paper?.title ?? "", width);
  const top = title.length && (title.length + 0.3) * TITLE_LINE;
  document.body.append(...sheets.map(({ plot }) => plot));
  try {
    let height = Math.max(...sheets.map(({ live }) => live.height)) + EDGE;
    if (paper) {
      const under = (millimetres) => Math.max(TYPE, millimetres * unitsPerMm - top - EDGE);
      const fitted = await fit(sheets, paper.height && under(paper.height), under(paper.tallest));
      height = paper.height ? paper.height * unitsPerMm : Math.round((top + fitted + EDGE) / unitsPerMm) * unitsPerMm;
      for (const sheet of sheets) fitBox(sheet, fitted);
    }
    const parts = [svg("rect", { width, height, fill: PRINT.paper }), ...title];
    let [left, unwritten] = [EDGE, 0];
    for (const sheet of sheets) {
      await draw(sheet, { width: sheet.width, height: Math.max(TYPE, height - top - EDGE) });
      // A 3-D scene knows where its points fall once it has been painted.
      if (sheet.figure.layout.scene) for (const _ of [0, 1]) await new Promise(requestAnimationFrame);
      const drawn = picture(sheet, variables);
      if (!sheet.isBlank) parts.push(svg("g", { transform: `translate(${left} ${top})` }, ...drawn.parts));
      [left, unwritten] = [left + sheet.width, unwritten + drawn.unwritten];
      if (sheet === sheets[0] && between.width) {
        parts.push(svg("g", { transform: `translate(${left} ${height / 2})` }, ...between.parts));
        left += between.width;
      }
    }
    const millimetres = [width, height].map((side) => Number((side / unitsPerMm).toFixed(2)));
    const size = { width: `${millimetres[0]}mm`, height: `${millimetres[1]}mm`, viewBox: `0 0 ${width} ${height}` };
    const pixels = millimetres.map((side) => Math.round((side / MM_PER_INCH) * dpi));
    return { drawing: svg("svg", size, ...parts), millimetres, pixels, dpi, unwritten };
  } finally {
    for (const { plot } of sheets) {
      release(plot);
      plot.remove();
    }
  }
}
