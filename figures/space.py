"""A box in one, two or three dimensions with equal axes, and the subspaces and shapes drawn in it."""

import html
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fourspaces.core.table import Array

from .live import Live, Value
from .scene import Axes, Curves, Dots, Grid, Label, Mark, Pane, RightAngle, Segments
from .style import MUTED, Trace, axis, faded, figure, tinted

_ELEVATION, _AZIMUTH = math.radians(20), math.radians(28)
# Of a unit cube on the screen, from that elevation.
_USUAL_HEIGHT = math.cos(_ELEVATION) + math.sqrt(2) * math.sin(_ELEVATION)


@dataclass
class Space:
    """The box ±`radius` along each of `axes`. `remarks` stand under the title.

    In 3-D, a box without `has_walls` is seen from closer, which suits round things that leave its corners empty.
    """

    title: str
    axes: Sequence[str]
    radius: float
    traces: list[Trace] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    eye: Array = field(default_factory=lambda: viewpoint(None))
    remarks: list[str] = field(default_factory=list)
    has_walls: bool = True

    @property
    def dim(self) -> int:
        return len(self.axes)

    def add(self, *marks: Mark) -> None:
        self.marks.extend(marks)

    def add_subspace(
        self, basis: Array, colour: str, name: str, is_slice: bool = False, dash: str = "solid"
    ) -> None:
        """The span of orthonormal columns: a point, a line, a plane, or the whole box."""
        count = basis.shape[1]
        if count == 0:
            self.add(Dots(np.zeros((1, self.dim)), colour, 6))
            self.remarks.append(tinted(f"{name} = {{0}}", colour))
            return
        if count == 1:
            end = basis[:, 0] * self.radius / np.abs(basis).max()
            self.add_line(np.array([-end, end]), colour, name, dash=dash)
            self.add(Label(0.88 * min(end, -end, key=self._lowness), name, colour))
            # This copy keeps labels off the line. It is seen only where a 3-D axis would hide the line.
            is_hidden = self.dim == 3 and np.abs(basis).max() > 0.9999
            self.add(Segments([-end], [end], colour, dash, 3.5, opacity=float(is_hidden)))
        elif count == 2:
            corners = self._plane_corners(basis)
            self._add_polygon(corners, colour, name)
            if self.dim == 3:
                self.add(Grid(_levelled(basis), self.radius, tick_step(self.radius), colour))
            self.add(Label(0.6 * self._upper_left(corners), name, colour))
        else:
            self._add_cube(colour, name)
            self.remarks.append(tinted(name if is_slice else f"{name} = all of ℝ³", colour))

    def add_line(self, points: Array, colour: str, name: str, width: float = 3, dash: str = "solid") -> None:
        line = {"color": colour, "width": width * (2 if self.dim == 3 else 1), "dash": dash}
        self.traces.append(self._trace(points, name, mode="lines", line=line))

    def add_right_angle(self, first: Value, second: Value) -> None:
        """The small square between two perpendicular vectors."""
        self.add(RightAngle(first, second, 0.15 * self.radius))

    def pane(self, share: float = 1) -> Pane:
        limits = [-self.radius, self.radius]
        title: dict[str, Any] = {"text": self.title}
        if self.remarks:
            # Not plotly's subtitle, which lands too low in a magnified pane. Two lines hang from the first one's foot.
            remarks = f'<span style="font-size:15px">{" · ".join(self.remarks)}</span>'
            title = {"text": f"{self.title}<br>{remarks}", "pad": {"t": 20}}
        # The same room with or without remarks, so that two boxes of one radius have one scale.
        top = 54 if self.title else 34
        if self.dim == 3:
            scene = {
                f"{letter}axis": axis(name, range=limits, visible=False)
                for letter, name in zip("xyz", self.axes, strict=True)
            }
            camera = {"eye": dict(zip("xyz", 2 * self.eye, strict=True)), "center": dict.fromkeys("xyz", 0)}
            # Seen from higher up, a box is taller on the screen.
            fit = min(1, _USUAL_HEIGHT / np.abs(self._screen_axes()[1]).sum())
            scene["aspectratio"] = dict.fromkeys("xyz", fit if self.has_walls else 1.3)
            layout = {
                "scene": {**scene, "camera": camera, "hovermode": False},
                "margin": {"l": 0, "r": 0, "b": 0, "t": top},
            }
            # Plotly draws a 3-D box only if it holds a trace.
            traces = self.traces or [self._trace(np.zeros((1, 3)), "", mode="lines")]
            axes = Axes(
                [html.unescape(name) for name in self.axes],
                self.radius,
                tick_step(self.radius),
                self.has_walls,
            )
            return Pane(figure(traces, title=title, **layout), [axes, *self.marks], share, aspect=1.05)
        fixed = {"range": limits, "fixedrange": True, "constrain": "domain", "ticklabelstandoff": 8}
        fixed |= {"zerolinewidth": 1.5, "dtick": tick_step(self.radius)}
        # Otherwise plotly lays the page out again for each label, to see whether it fits.
        fixed["ticklabeloverflow"] = "allow"
        vertical = (
            axis(self.axes[1], scaleanchor="x", **fixed) if self.dim == 2 else axis(visible=False, **fixed)
        )
        horizontal = axis(self.axes[0], showgrid=self.dim == 2, zeroline=self.dim == 2, **fixed)
        if self.dim == 1:
            horizontal |= {"anchor": "free", "position": 0.42, "ticks": "outside", "tickcolor": MUTED}
        plane = figure(
            self.traces,
            title=title,
            xaxis=horizontal,
            yaxis=vertical,
            hovermode=False,
            dragmode=False,
            margin={"b": 48, "t": top},
        )
        return Pane(plane, self.marks, share, aspect=1.05 if self.dim == 2 else 0.6)

    def _trace(self, points: Array, name: str, **style: object) -> Trace:
        padded = points if self.dim > 1 else np.column_stack([points, np.zeros(len(points))])
        kind = "scatter3d" if self.dim == 3 else "scatter"
        return {"type": kind, "name": name, **dict(zip("xyz", padded.T.tolist(), strict=False)), **style}

    def _add_polygon(self, corners: Array, colour: str, name: str) -> None:
        outline = np.vstack([corners, corners[:1]])
        if self.dim == 2:
            style = {"fill": "toself", "fillcolor": faded(colour, 0.1), "line": {"width": 0}}
            self.traces.append(self._trace(outline, name, mode="lines", **style))
            return
        fan = range(1, len(corners) - 1)
        self._add_mesh(corners, [(0, k, k + 1) for k in fan], colour, name, 0.2)
        self.add_line(outline, colour, name, width=1.5)

    def _add_cube(self, colour: str, name: str) -> None:
        corners = self.radius * np.array(list(itertools.product((-1, 1), repeat=3)))
        quads = [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
        triangles = [(quad[0], quad[k], quad[k + 1]) for quad in quads for k in (1, 2)]
        self._add_mesh(0.999 * corners, triangles, colour, name, 0.04)

    def _add_mesh(
        self, corners: Array, triangles: list[tuple[int, int, int]], colour: str, name: str, opacity: float
    ) -> None:
        faces = dict(zip("ijk", zip(*triangles, strict=True), strict=True))
        flat = {"ambient": 1, "diffuse": 0, "specular": 0}
        mesh = self._trace(corners, name, color=colour, opacity=opacity, lighting=flat, **faces)
        self.traces.append(mesh | {"type": "mesh3d"})

    def _plane_corners(self, basis: Array) -> Array:
        """Where the plane crosses the box's edges, in order around it."""
        if self.dim == 2:
            return self.radius * np.array([[-1.0, 1], [1, 1], [1, -1], [-1, -1]])
        normal = _cross(*basis.T)
        corners = []
        for free in np.flatnonzero(np.abs(normal) > 1e-9):
            for signs in itertools.product((-1.0, 1.0), repeat=2):
                corner = np.array([*signs[:free], 0, *signs[free:]])
                corner[free] = -(normal @ corner) / normal[free]
                if abs(corner[free]) <= 1 + 1e-9:
                    corners.append(corner)
        around = np.array(corners) @ basis
        # Just inside the box, because plotly drops what rounding puts outside it.
        return 0.999 * self.radius * np.array(corners)[np.argsort(np.arctan2(*around.T))]

    def _lowness(self, end: Array) -> float:
        """Lines are named high and to the right, clear of the upright axis' own labels."""
        return -float(end @ ([-self.eye[1], self.eye[0], 0.8] if self.dim == 3 else [1e-3, 1][-self.dim :]))

    def _upper_left(self, corners: Array) -> Array:
        """Planes are named high on the screen, where the upright axis has no title."""
        if self.dim == 2:
            return corners[np.argmax(corners[:, 1] - corners[:, 0])]
        left, up = self._screen_axes()
        return corners[np.argmax(corners @ (up + 0.2 * left))]

    def _screen_axes(self) -> tuple[Array, Array]:
        """The unit vectors that point left and up on the screen, in 3-D."""
        left = _cross(self.eye, [0, 0, 1]) if self.eye[:2].any() else np.array([0.0, -1, 0])
        left, up = (side / np.linalg.norm(side) for side in (left, _cross(self.eye, left)))
        return left, up


def _cross(first: Array, second: Array | list[int]) -> Array:
    """For one pair of vectors, `np.cross` takes ten times as long."""
    (a, b, c), (x, y, z) = first, second
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


def _levelled(basis: Array) -> Array:
    """Orthonormal rows in the plane of `basis`, the first of them level."""
    normal = _cross(*basis.T)
    level = _cross(normal, [0, 0, 1]) if abs(normal[2]) < 0.999 else basis[:, 0]
    level = level / np.linalg.norm(level)
    return np.array([level, _cross(normal, level)])


def viewpoint(basis: Array | None, turn: float = 0) -> Array:
    """The usual direction to look from, or the nearest that shows this plane not edge-on, or line not end-on.

    `turn` is added to the usual direction, in degrees round the upright axis.
    """
    turns = np.radians([0, 10, -10, 20, 30, 40, -45, -55, -65, -80, -90, 80, 90, 100, 120, -140, 180])
    turns += math.radians(turn)
    flat = math.cos(_ELEVATION)
    angles = _AZIMUTH + turns
    eyes = np.array(
        [flat * np.cos(angles), flat * np.sin(angles), np.full_like(angles, math.sin(_ELEVATION))]
    ).T
    if basis is None or basis.shape not in ((3, 1), (3, 2)):
        return eyes[0]
    pole = basis[:, 0] if basis.shape[1] == 1 else _cross(*basis.T)
    return next((eye for eye in eyes if 0.25 < abs(eye @ pole) < 0.62), eyes[0])


def round_up(size: float) -> float:
    """The next round number, for the radius of a box. Zero gives 1."""
    if not 0 < size < 1e300:
        return size or 1.0
    power = 10.0 ** math.floor(math.log10(size))
    return power * next(
        step for step in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10) if step * power >= size * 0.9999
    )


def tick_step(radius: float) -> float:
    """1, 2 or 5 times a power of ten, of which two to four fit in `radius`."""
    power = 10.0 ** math.floor(math.log10(radius / 4))
    return power * next(step for step in (1, 2, 5, 10) if step * power >= radius / 4.001)


def grid_step(radius: float) -> float:
    """The power of ten that a dragged point moves by."""
    return 10.0 ** math.floor(math.log10(radius / 20))


def unit_sphere(dim: int) -> Array:
    """A polyline round the unit ball of one or two dimensions."""
    turn = np.linspace(0, 2 * np.pi, 97)
    return np.array([[[-1.0], [1.0]] if dim == 1 else np.column_stack([np.cos(turn), np.sin(turn)])])


def flat_through(point: Live, basis: Array, radius: float, colour: str, name: str | Live) -> list[Mark]:
    """The line or plane through a moving point, parallel to `basis`, cut to the box."""
    if not 0 < basis.shape[1] < len(basis):
        return []
    is_line = basis.shape[1] == 1
    corners = np.array([[-1], [1]] if is_line else [[1, 1], [1, -1], [-1, -1], [-1, 1]]) @ basis.T
    flat = Curves(
        point + 4 * radius * corners[None], colour, "dash", 2, fill=0.12 * (not is_line), clip=radius
    )
    return [flat, Label(point - 0.45 * radius * basis[:, 0], name, colour, tail=point)]
