"""The size and type of a scene's PNG and SVG. `browser/paper.js` lays the figure out."""

from dataclasses import asdict, dataclass, replace

from fourspaces.core import InputError

from ..scene import Scene

# The largest figure at the finest resolution must fit in a browser's canvas.
MILLIMETRES, POINTS, DPI = (40, 260), (4, 24), (72, 1200)


@dataclass(frozen=True)
class Paper:
    """`width` and `height` are in mm, and `type_size` in points. With no height, the data's shape gives it."""

    width: float = 120
    height: float | None = None
    type_size: float = 8
    dpi: int = 600
    title: str = ""

    def __post_init__(self) -> None:
        limits = {"width": MILLIMETRES, "height": MILLIMETRES, "type_size": POINTS, "dpi": DPI}
        for name, (low, high) in limits.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise InputError(f"{name} is {value!r}; it must be from {low} to {high}.")


def on_paper(scene: Scene, paper: Paper, preview: bool = True) -> Scene:
    """`scene` with files of this size. With `preview` they are shown above it, with buttons that save them."""
    first, *others = scene.panes
    layout = first.figure["layout"]
    sheet = asdict(paper) | {"tallest": MILLIMETRES[1], "preview": preview}
    figure = first.figure | {"layout": layout | {"meta": layout.get("meta", {}) | {"paper": sheet}}}
    return replace(scene, panes=[replace(first, figure=figure), *others])
