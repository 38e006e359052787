"""Runs the app in AppTest, reads what it sends to the page, and checks every figure against plotly's schema."""

import html
import json
import re
from types import SimpleNamespace

import msgspec
import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from fourspaces.shell import settings, text
from fourspaces.shell.lessons import interactive_page


def _script():
    import streamlit as st

    from app import main

    # What a component's callback would do, which AppTest cannot set off.
    st.session_state.pop("before", lambda: None)()
    main()


class Page:
    """`Page("svd", A="1 2; 3 4", tab="hand")` opens that link."""

    def __init__(self, path, **link):
        self.app = AppTest.from_function(_script, default_timeout=120)
        self.app.query_params.update({name.replace("_", "-"): str(value) for name, value in link.items()})
        self.go(path)

    def run(self):
        self.app.run()
        assert not self.app.exception, "\n".join(
            [self.app.exception[0].message, *self.app.exception[0].stack_trace]
        )
        assert text.UNEXPECTED not in self.errors
        for scene in self._components("scene"):
            for pane in json.loads(scene["scene"])["panes"]:
                go.Figure(pane["figure"], layout_template={})
        return self

    def go(self, path):
        # AppTest switches only to pages that are files.
        self.app._page_hash = calc_hash(path)
        return self.run()

    def set(self, **values):
        """Change settings as their controls would. Rows and columns go by name."""
        state = self.session
        for name, value in values.items():
            setting = settings.find(state.page, name.replace("_", "-"))
            holder = setting.holder(state, state.keep(), state.page)
            holder.pop(setting.name, None)
            holder |= {} if value is None else {setting.name: settings.as_text(value)}
        return self.run()

    def type(self, matrix):
        self.app.sidebar.text_area[0].set_value(matrix)
        return self.run()

    def upload(self, name, content, *more):
        """Drop one file, or several as further names and contents."""
        files = [(name, content), *zip(more[::2], more[1::2], strict=True)]
        self.app.sidebar.file_uploader[0].set_value([(*file, "application/octet-stream") for file in files])
        return self.run()

    def example(self, title):
        self.app.sidebar.selectbox[0].set_value(title)
        return self.run()

    def show(self, title):
        """Pick a dataset from the sidebar's list."""
        ids = {name: id for id, name in self.session.workspace.titles().items()}
        self.app.sidebar.radio[0].set_value(ids[title])
        return self.run()

    def write(self, label, words):
        """Type in the field with this label."""
        fields = [*self.app.text_input, *self.app.text_area]
        next(field for field in fields if field.label == label).set_value(words)
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    @property
    def session(self):
        return self.app.session_state["session"]

    @property
    def dataset(self):
        return self.session.dataset

    @property
    def listed(self):
        sidebar = self.app.sidebar
        names = sidebar.radio[0].options if sidebar.radio else sidebar.markdown[0].value.split("**")[1:2]
        return list(map(_unescaped, names))

    @property
    def link(self):
        """What Copy link gives, from `?` on; empty where there is no link."""
        return self._components("tab")[0]["link"]

    @property
    def report(self):
        """The words and figures of the interactive page, as they are before it is packed."""
        deck = interactive_page.deck_of(self.session.shown.lesson, self.session.workspace)
        return "\n".join(_strings(msgspec.to_builtins(deck)))

    @property
    def scenes(self):
        """By name, as the browser gets them. Scenes, panes and marks have attributes; a mark has its `kind`."""
        found = (
            json.loads(
                scene["scene"], object_hook=lambda part: SimpleNamespace(**part) if "kind" in part else part
            )
            for scene in self._components("scene")
        )
        return {scene.name: scene for scene in found}

    @property
    def player(self):
        """What the player is sent, with attributes."""
        (sent,) = self._components("player")
        return json.loads(json.dumps(sent), object_hook=lambda part: SimpleNamespace(**part))

    @property
    def text(self):
        """The findings, notes and tables."""
        markup = "\n".join(element.proto.body for element in self.app.main.get("html"))
        markup = re.sub(r"(?s)<style>.*?</style>", "", markup)
        return html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</(t[hd]|p)>", " ", markup)))

    @property
    def errors(self):
        return [_unescaped(error.value) for error in self.app.error]

    @property
    def latex(self):
        return "\n".join(formula.value for formula in self.app.latex)

    def _components(self, name):
        parts = (element.proto for element in self.app.get("bidi_component"))
        return [json.loads(part.json) for part in parts if part.component_name == name]


def _unescaped(markdown):
    return re.sub(r"\\(.)|\u2060", r"\1", markdown)


def _strings(value):
    if isinstance(value, dict | list):
        return [
            one for part in (value.values() if isinstance(value, dict) else value) for one in _strings(part)
        ]
    return [value] if isinstance(value, str) else []
