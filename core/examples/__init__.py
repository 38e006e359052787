"""Built-in matrices and data, by the names that links use."""

from .classroom import CLASSROOM
from .datasets import DATASETS
from .example import Example
from .reaching import REACHING

EXAMPLES: dict[str, Example] = CLASSROOM | DATASETS | {"reaching": REACHING}

__all__ = ["EXAMPLES", "Example"]
