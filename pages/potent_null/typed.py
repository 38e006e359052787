"""A decoder, output, labels or times that the user types."""

import re

from fourspaces.core import InputError, parse_matrix
from fourspaces.shell import controls
from fourspaces.shell.session import session
from fourspaces.shell.settings import Text

from .variables import Loaded

WEIGHTS = Text("weights", "Weights, a row for each output", about="the typed decoder")
VALUES = Text("values", "Values, a row for each output", about="the typed output")
NAMES = Text("names", "The labels, in order", about="the typed labels of the conditions or trials")
TIMES = Text("times", "The times", about="the typed time of each sample")
FIELDS = {
    "decoder": (WEIGHTS, "1 0 -1; 0 1 1"),
    "output": (VALUES, "0 1 4 9"),
    "labels": (NAMES, "left, right, left"),
    "times": (TIMES, "-100 -50 0 50"),
}


def field(role: str) -> Loaded:
    """Draw the field, and give what it holds: None while it is empty."""
    setting, example = FIELDS[role]
    # One line would join pasted rows into a single row.
    typed = controls.entry(setting, lines=2 if role in ("decoder", "output") else 1, placeholder=example)
    if role == "labels":
        parts = re.split(r"[,;]" if re.search("[,;]", typed) else r"\s", typed)
        names = [part.strip() for part in parts if part.strip()] or None
        return Loaded(names, repr(names))
    if not typed.strip():
        return Loaded(None, "None")
    try:
        return Loaded(session().dataset.cached(parse_matrix, typed), f"core.parse_matrix({typed!r})")
    except InputError as error:
        raise InputError(f"The typed {role}: {error}") from error
