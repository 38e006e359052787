"""Which axis of an array holds the neurons, the conditions and time. The choice holds on every page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from fourspaces.core.neural.axes import Axes, Shape, axes_key, layouts, stored_axes
from fourspaces.core.phrases import counted

from . import controls
from .dataset import Dataset
from .session import session
from .settings import Scope, Setting

_FLAT = "flat"
_ORDER = "the order of its axes, such as `ctn`: `n` for {}, `c` for conditions and `t` for time"


@dataclass(frozen=True)
class AxesSetting(Setting):
    """A layout for each shape of array that the user has been asked about. `channel` is what a row is called."""

    channel: str = "neuron"

    def get(self, shape: Shape) -> Axes | None:
        return stored_axes(self.text, shape)

    def choose(self, axes: Axes, shape: Shape) -> None:
        others = [key for key in (self.text or "").split() if not stored_axes(key, shape)]
        self.set(" ".join([*others, axes_key(axes, shape)]))

    def flatten(self) -> None:
        """The answer that the array is to be taken as a matrix, with no axes named."""
        self.set(_FLAT)

    @property
    def is_flat(self) -> bool:
        return _FLAT in (self.text or "").split()

    def to_link(self, text: str, dataset: Dataset) -> str:
        return text.split()[-1].partition("@")[0] if text.strip() else ""

    def described(self, axes: Axes, shape: Shape) -> str:
        """`61 times × 50 neurons × 10 conditions`."""
        nouns = {"channel": self.channel, "condition": "condition", "time": "time"}
        sizes = zip(shape, map(nouns.__getitem__, axes), strict=True)
        return " × ".join(counted(size, noun) if size else f"{noun}s" for size, noun in sizes)

    def select(self, shape: Shape, usual: Axes | None) -> Axes | None:
        """Draw a list of every layout. It is empty until one is chosen, unless one is `usual`."""
        options = {self.described(axes, shape): axes for axes in layouts(shape)}
        axes = self.get(shape) or usual
        words = self.described(axes, shape) if axes else None

        def store(new: str | None) -> None:
            if new:
                self.choose(options[new], shape)

        wiring = controls.tie(self.name, words, store, (options, not axes))
        st.selectbox(self.label, list(options), 0 if axes else None, placeholder="Choose…", **wiring)
        if words:
            session().shown.settings[self.label] = words
        return axes

    def answers(self, shape: Shape, options: Sequence[Axes]) -> dict[str, Callable[[], None]]:
        """Each layout in words, with the action that chooses it."""
        return {self.described(axes, shape): partial(self.choose, axes, shape) for axes in options}


AXES = AxesSetting(
    "axes",
    "Axes of the activity",
    about=_ORDER.format("neurons"),
    scope=Scope.DATASET,
    pages=("potent-null",),
)
OUTPUT_AXES = AxesSetting(
    "output-axes", "Axes of the output", "channel", about=_ORDER.format("channels"), pages=("potent-null",)
)
