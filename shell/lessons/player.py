"""The component that shows a step in the app: on the Lesson page, as an example's question, or filling the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import msgspec
import streamlit as st

from fourspaces.figures.player import Slide

from .. import components, parameter, scene
from ..session import Shown, session
from . import slides
from .lesson import Step
from .offstage import Offstage

_KEY = "player"


class Place(msgspec.Struct):
    """Where the user has gone. Each message says it all, since Streamlit keeps only the last of a quick few."""

    stamp: str
    index: int
    is_presenting: bool
    is_revealed: bool


@dataclass(frozen=True)
class Show:
    """Steps of which the one at `index` is due. Another `id` is another show, whose questions are open again."""

    role: Literal["lesson", "view", "question"]
    id: str
    steps: list[Step]
    index: int
    on_place: Callable[[Place], None]


def play(show: Show, offstage: Offstage, shown: Shown, **buttons: Callable[[], None]) -> None:
    """The step that is due, which `offstage` has `shown`. `buttons` may handle "restart" and "open"."""
    state, part = offstage.state, show.steps[show.index].part
    dataset, figure = state.dataset, slides.scene_of(shown, part)
    stops = offstage.act(partial(parameter.stops_of, dataset))
    slide = offstage.act(partial(slides.slide_of, state, shown, part, stops))
    if show.role == "lesson":
        look = (slide.heading, slide.matrix)
        slide.is_changed = offstage.beginnings.setdefault(part, look) != look
    owner = f"{offstage.id}{dataset.id}{figure.name if figure else ''}"

    def slide_to(message: dict[str, Any]) -> None:
        if stops and message.get("label") in (labels := slide.slider.labels if slide.slider else []):
            parameter.set_value(dataset, stops.values[labels.index(message["label"])])

    handlers = {"slide": slide_to} | {name: lambda _, press=press: press() for name, press in buttons.items()}
    reply = scene.reply_for(_KEY)
    if figure:
        receive = shown.receivers[figure.name]
        handlers["message"] = lambda message: reply.update(offstage.act(partial(receive, message)))
    _mount(show, slide, owner, handlers, reply=reply, buttons=[*buttons, "present"])


def ask(show: Show) -> None:
    """Only the question of the step that is due, so nothing is computed."""
    _mount(show, Slide(matrix=slides.matrix_of(session())), show.id, {})


def _mount(show: Show, slide: Slide, owner: str, handlers: dict[str, Any], **more: Any) -> None:
    state = session()

    def sent(event: str) -> dict[str, Any]:
        # A message can arrive after its step has left the page.
        return st.session_state.get(_KEY, {}).get(event) or {}

    def go() -> None:
        if message := sent("place"):
            place = msgspec.convert(message, Place)
            state.stamp, state.is_presenting = place.stamp, place.is_presenting
            show.on_place(place)

    def handle(event: str) -> None:
        if event in handlers and sent(event).get("owner") == owner:
            handlers[event](sent(event))

    data = {
        "role": show.role,
        "id": show.id,
        "captions": list(map(slides.caption_of, show.steps)),
        "index": show.index,
        "slide": slide,
        "owner": owner,
        "stamp": state.stamp,
        "isPresenting": state.is_presenting,
        "isEmbedded": state.is_embedded,
    }
    callbacks: dict[str, Any] = {
        f"on_{event}_change": partial(handle, event) for event in ("message", "slide", "restart", "open")
    }
    components.mount(
        "player", key=_KEY, data=msgspec.to_builtins(data | more), on_place_change=go, **callbacks
    )
