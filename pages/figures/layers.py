"""A matrix beside the sum of its first layers."""

import base64
import io

import numpy as np

from core import Table
from core.linalg.layers import Layers
from core.table import Array

from .charts import MOST_DRAWN, heat_map, names_at, spread
from .scene import Scene, charts
from .style import ACCENT, MUTED, Figure, axis, figure

MOST_PIXELS = 600


def layers_scene(
    name: str, symbol: str, table: Table, layers: Layers, k: int, as_image: bool = False
) -> Scene:
    """The matrix, its first k layers together, and layer k alone, on one colour scale."""
    if as_image:
        # One stride for both sides keeps the picture's proportions.
        stride = -(-max(table.shape) // MOST_PIXELS)
        rows, columns = (np.arange(0, size, stride) for size in table.shape)
    else:
        rows, columns = (spread(size, MOST_DRAWN) for size in table.shape)
    whole = table.values[np.ix_(rows, columns)]
    parts = {
        symbol: whole,
        "The first layer" if k == 1 else f"The first {k} layers": layers.between(0, k, rows, columns),
        f"Layer {k} alone": layers.between(k - 1, k, rows, columns),
    }
    if as_image:
        last = parts[f"Layer {k} alone"]
        ranges = [(whole.min(), whole.max())] * 2 + [(-np.abs(last).max(), np.abs(last).max())]
        return charts(
            name,
            *(image(part, title, *span) for (title, part), span in zip(parts.items(), ranges, strict=True)),
            height=300,
        )
    names = names_at(table.row_labels, rows), names_at(table.column_labels, columns)
    limit = max(float(np.abs(part).max()) for part in parts.values())
    return charts(name, *(heat_map(part, title, *names, limit) for title, part in parts.items()), height=340)


def error_curve(layers: Layers, k: int) -> Figure:
    counts = np.union1d(spread(layers.count + 1, 300), [k])
    errors = 100 * layers.errors
    hover = {"type": "scatter", "hovertemplate": "%{x} layers: %{y:.3~g}%<extra></extra>"}
    curve = {"x": counts, "y": errors[counts], "mode": "lines", "line": {"color": MUTED}, **hover}
    point = {"x": [k], "y": [errors[k]], "mode": "markers", "marker": {"color": ACCENT, "size": 12}, **hover}
    steps = {"dtick": 1} if layers.count <= 12 else {}
    return figure(
        [curve, point],
        "Error left",
        xaxis=axis("layers", **steps),
        yaxis=axis(ticksuffix="%", rangemode="tozero"),
    )


def image(values: Array, title: str, black: float, white: float) -> Figure:
    from PIL import Image

    grey = np.clip((values - black) / (white - black or 1), 0, 1)
    png = io.BytesIO()
    Image.fromarray(np.round(255 * grey).astype(np.uint8)).save(png, "PNG", compress_level=1)
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    hidden = axis(visible=False)
    return figure(
        [{"type": "image", "source": source, "hoverinfo": "skip"}], title, xaxis=hidden, yaxis=hidden
    )
