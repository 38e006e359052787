"""What `browser/player.js` shows, in the app and in a file: one step at a time. Text is HTML unless said otherwise."""

from msgspec import Struct


class Caption(Struct):
    """A step's words. `title` is plain text."""

    title: str
    text: str = ""
    question: str = ""
    answer: str = ""


class Slider(Struct):
    """A matrix's free letter, with plain `labels` for its values. `drops` and `at` are positions among them."""

    letter: str
    labels: list[str]
    drops: list[int]
    at: int


class Figure(Struct):
    """A scene, as `Scene.to_json` writes it."""

    scene: str


class Slide(Struct):
    """A view as it is presented. `note` is the small print of the `heading`, and `details` the rest of the page.

    It `is_changed` once its matrix or its finding is no longer the one that its step began with.
    """

    heading: str = ""
    note: str = ""
    matrix: str = ""
    is_matrix_drawn: bool = False
    is_changed: bool = False
    figure: Figure | None = None
    slider: Slider | None = None
    details: list[str | Figure] = []


class Deck(Struct):
    """All that a file plays. A step has a slide for each value of its slider, or else one. `title` is plain text."""

    title: str
    captions: list[Caption]
    slides: list[list[Slide]]
