"""The component that shows every figure. It updates in place, so cameras and dragged points stay put."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from fourspaces.core import InputError, parse_cells
from fourspaces.core.table import Array, finite_table
from fourspaces.figures.scene import Scene, charts
from fourspaces.figures.style import Figure

from . import components, settings
from .session import session


@dataclass(frozen=True)
class Move:
    """What the user did with a handle.

    Attributes:
        point: where it was dropped, or the values of `typed`.
        step: that of the grid that it moved on, or 0 if it moved freely.
        snapped: which of the handle's `spans` it was dropped on.
        typed: the entries, if they were typed in its fields.
    """

    point: Array
    step: float = 0
    snapped: int | None = None
    typed: list[str] | None = None


def show(
    scene: Scene,
    on_pick: Callable[[dict[str, Any]], None] | None = None,
    on_move: Mapping[str, Callable[[Move], None]] | None = None,
) -> None:
    """Draw `scene`. A released handle becomes the setting of its name, unless `on_move` has a function for it.

    `on_pick` runs before the next run, with {"lasso": [[x, y], …]} or {"clicked": the point's customdata}.
    """
    state = session()
    key = f"scene-{state.page}-{scene.name}"
    solid = [
        f"camera{index}" for index, pane in enumerate(scene.panes, 1) if "scene" in pane.figure["layout"]
    ]
    eyes = {camera: settings.CAMERA.given(name=f"{scene.name}-{camera}").get() for camera in solid}
    cameras = {camera: eye.tolist() for camera, eye in eyes.items() if eye.any()}
    scene = replace(scene, cameras=cameras, description=state.shown.claim)
    state.shown.content.append(scene)
    receive = state.shown.receivers[scene.name] = partial(_receive, on_pick, on_move or {})
    reply = reply_for(key)

    def on_message() -> None:
        # A message can arrive after its scene has left the page.
        message = st.session_state.get(key, {}).get("message") or {}
        if message.get("owner") == state.dataset.id:
            reply.update(receive(message))

    data = {
        "owner": state.dataset.id,
        "scene": scene.to_json(),
        "reply": reply,
    }
    components.mount("scene", key=key, data=data, on_message_change=on_message)


def show_charts(name: str, *figures: Figure, height: int = 360) -> None:
    show(charts(name, *figures, height=height))


def reply_for(key: str) -> dict[str, Any]:
    """What tells the browser that a scene answers its last message, and why a typed entry was refused."""
    return st.session_state.setdefault(f"{key}-reply", {})


def _receive(
    on_pick: Callable[[dict[str, Any]], None] | None,
    on_move: Mapping[str, Callable[[Move], None]],
    message: dict[str, Any],
) -> dict[str, Any]:
    """Act on a scene's message, and give the reply."""
    problem = ""
    for name, value in message.get("settings", {}).items():
        if isinstance(value, dict):
            move, problem = _move(value)
            if move is None:
                continue
            if name in on_move:
                on_move[name](move)
                continue
            value = move.point.tolist()
        if setting := settings.find(session().page, name):
            setting.set(value)
    if on_pick and ("lasso" in message or "clicked" in message):
        on_pick(message)
    return {"stamp": message.get("stamp"), "problem": problem}


def _move(sent: dict[str, Any]) -> tuple[Move | None, str]:
    """The move, and what was wrong with it. A typo gives the entries as they were before the typing began."""
    if "typed" not in sent:
        return Move(np.array(sent["point"], float), sent["step"], sent.get("snapped")), ""
    try:
        return _typed(sent["typed"]), ""
    except InputError as error:
        with suppress(InputError):
            return _typed(sent["before"]), str(error)
        return None, str(error)


def _typed(entries: list[str]) -> Move:
    column = finite_table(parse_cells([[entry] for entry in entries]), "The vector")
    return Move(column.values[:, 0], typed=[row[0] for row in column.entries or []])
