"""Built-in matrices and data, by the names that links use."""

from .classroom import CLASSROOM
from .datasets import DATASETS
from .example import Example

EXAMPLES: dict[str, Example] = CLASSROOM | DATASETS

__all__ = ["EXAMPLES", "Example"]
