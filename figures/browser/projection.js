// From data coordinates to pixels. This file alone reads plotly's private fields.
import { cross, multiply, standardBasis, subtract, transposed } from "./formulas.js";

const transformed = (matrix, v) =>
  [0, 1, 2, 3].map((i) => v.reduce((sum, entry, j) => sum + matrix[4 * j + i] * entry, 0));

const sceneOf = (plot) => plot._fullLayout?.scene?._scene;

export function projector(plot) {
  const layout = plot._fullLayout;
  const scene = sceneOf(plot);
  if (layout?.xaxis && !scene) {
    const { xaxis, yaxis } = layout;
    return ([x, y = 0]) => [xaxis._offset + xaxis.c2p(x), yaxis._offset + yaxis.c2p(y)];
  }
  if (!scene?.glplot?.cameraParams) return null;
  const { model, view, projection } = scene.glplot.cameraParams;
  const { l, t, w, h } = layout._size;
  return (point) => {
    const scaled = [...point.map((entry, i) => entry * scene.dataScale[i]), 1];
    const [x, y, , depth] = transformed(projection, transformed(view, transformed(model, scaled)));
    return [l + (w * (1 + x / depth)) / 2, t + (h * (1 - y / depth)) / 2];
  };
}

// The direction from which a 3-D scene is seen, of no set length.
export function towardsViewer(project, size) {
  const origin = project([0, 0, 0]);
  const [right, down] = transposed(standardBasis(3).map((axis) => subtract(project(multiply(axis, size)), origin)));
  return cross(down, right);
}

// The rectangle that marks may be drawn in.
export function drawingArea(plot) {
  const { xaxis, yaxis, width, height, _size } = plot._fullLayout;
  if (!xaxis || sceneOf(plot)) return { x: 0, y: _size.t - 4, width, height: height - _size.t + 4 };
  return { x: xaxis._offset - 8, y: yaxis._offset - 8, width: xaxis._length + 16, height: yaxis._length + 16 };
}

// The margins as they came out, so that a copy of the plot lines up with the marks.
export function fixedMargins(plot) {
  const { l, r, t, b } = plot._fullLayout._size;
  return { l, r, t, b, autoexpand: false };
}

// Calls `redraw` in the very frame in which a 3-D scene is painted, so that marks never trail the camera.
export function followCamera(plot, redraw) {
  const glplot = sceneOf(plot)?.glplot;
  if (!glplot || glplot.onrender.followed) return;
  const render = glplot.onrender;
  glplot.onrender = () => {
    render();
    redraw();
  };
  glplot.onrender.followed = true;
}

// Plotly looks under the pointer even with hover off. That costs a second drawing, and throws after an edit.
export function stopPicking(plot) {
  for (const object of sceneOf(plot).glplot?.objects ?? []) Object.assign(object, { pick: () => null, drawPick() {} });
}

export function currentEye(plot) {
  const { x, y, z } = sceneOf(plot).getCamera().eye;
  return [x, y, z].map((entry) => Number(entry.toFixed(3)));
}

// Browsers allow about sixteen WebGL contexts, and plotly leaves its own to the garbage collector.
export function release(plot) {
  const gl = sceneOf(plot)?.glplot?.gl;
  Plotly.purge(plot);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}
