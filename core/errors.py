"""The errors that bad or ambiguous input raises."""

from collections.abc import Mapping
from typing import Any


class InputError(ValueError):
    """Input that cannot be used. The text names the cause and is fit to show to the user."""


class Question(InputError):
    """A table has several plausible readings, and only its owner knows which is meant.

    `read_samples(…, answers={question.name: option})` goes on with one of the `options`.

    Attributes:
        name: what is asked about, such as "samples" or "header".
        prompt: the question, in a sentence or two.
        readings: by option, the keywords of `read_table` that it stands for.
        advice: how to settle it without `answers`, if that differs from picking an option.

    >>> question = Question("samples", "Which are the samples?", {"rows": {}, "columns": {}})
    >>> question.options
    ('rows', 'columns')
    """

    def __init__(
        self, name: str, prompt: str, readings: Mapping[str, Mapping[str, Any]], advice: str = ""
    ) -> None:
        super().__init__(name, prompt, readings, advice)  # All of them, so that it can be copied.
        self.name, self.prompt, self.readings, self.advice = name, prompt, readings, advice

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(self.readings)

    def __str__(self) -> str:
        return f"{self.prompt} {self.advice or f'Answer {self.name!r} with one of {self.options}.'}"
