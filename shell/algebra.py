"""The algebra behind a typed matrix, and what a headline has to say about it."""

from fourspaces.core.phrases import shorten
from fourspaces.core.readers.typed.pasted import algebra_in
from fourspaces.core.readers.typed.script import Script
from fourspaces.figures.numbers import typeset

from .dataset import Dataset
from .origins import Typed


def algebra_of(dataset: Dataset) -> Script | None:
    """None for a file, an example, or a matrix that is written out in numbers."""
    return dataset.cached(algebra_in, dataset.origin.text) if isinstance(dataset.origin, Typed) else None


def values_of(dataset: Dataset) -> dict[str, str]:
    """The free letter's value, as `parse_matrix` takes it."""
    origin = dataset.origin
    return {origin.letter: origin.value} if isinstance(origin, Typed) and origin.letter else {}


def premise(dataset: Dataset) -> str:
    """What every result rests on: “With c = 2.”, or nothing."""
    return "".join(f"With {letter} = {typeset(value)}. " for letter, value in values_of(dataset).items())


def remark(dataset: Dataset) -> str:
    """Which of several matrices is analysed, and that a letter is a parameter, since it may be a typo."""
    script = algebra_of(dataset)
    sentences = [f"The letter {letter} is a parameter, which you can slide." for letter in values_of(dataset)]
    if script and len(script.statements) > 1 and script.statements[-1].name != "A":
        last = shorten(" ".join(script.statements[-1].text.split()))
        sentences.append(f"The matrix on this page is your last line, {last}.")
    return " ".join(sentences)
