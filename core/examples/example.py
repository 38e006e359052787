"""What a built-in example is."""

from collections.abc import Callable
from dataclasses import dataclass

from ..table import Table


@dataclass(frozen=True)
class Example:
    """A named matrix with a question to predict.

    `b` is a right-hand side worth solving for, `standardise` says that the columns have different units, and
    `is_image` that the entries are grey levels.
    """

    title: str
    load: Callable[[], Table]
    question: str
    answer: str
    credit: str = ""
    b: tuple[float, ...] | None = None
    standardise: bool = False
    is_image: bool = False
