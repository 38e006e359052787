"""A control for each kind of setting. Each draws its widget and gives the setting's value.

Labels are markdown: pass a user's text through `text.plain`. Options of `select` and `multiselect` are plain text.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from fourspaces.core.phrases import counted, shorten

from . import text
from .session import Tab, session
from .settings import Choice, K, N, Names, Number, Setting, Several, Span, Switch, Text

_MOST_LISTED = 60


def buttons(setting: Choice[K], **look: Any) -> K:
    """A row of a few buttons, of which one is on."""
    value, options = setting.get(), setting.options
    wiring = _wire(setting, value, options)
    st.segmented_control(
        setting.label, list(options), format_func=options.__getitem__, required=True, **wiring, **look
    )
    return value


def select(setting: Choice[K], **look: Any) -> K:
    """A drop-down list."""
    value, texts = setting.get(), distinct(setting.options)
    keys = {words: key for key, words in texts.items()}
    st.selectbox(setting.label, list(keys), **_wire(setting, texts[value], keys, keys.__getitem__), **look)
    return value


def multiselect(setting: Several[K], **look: Any) -> list[K]:
    value = setting.get()
    _multiselect(setting, setting.options, value, setting.set, **look)
    return value


def toggle(setting: Switch, **look: Any) -> bool:
    value = setting.get()
    st.toggle(setting.label, **_wire(setting, value), **look)
    return value


def slider(setting: Number[N], **look: Any) -> N:
    """With one possible value there is nothing to slide, and no control is drawn."""
    value, (low, high) = setting.get(), map(type(setting.default), (setting.low, setting.high))
    if low < high:
        st.slider(setting.label, low, high, **_wire(setting, value, (low, high)), **look)
    return value


def number(setting: Number[N], **look: Any) -> N:
    value, (low, high) = setting.get(), map(type(setting.default), (setting.low, setting.high))
    st.number_input(setting.label, low, high, **_wire(setting, value, (low, high)), **look)
    return value


def span(setting: Span, **look: Any) -> tuple[float, float]:
    """A slider with two ends."""
    value, bounds = setting.ends(), (setting.low, setting.high)
    st.slider(setting.label, setting.low, setting.high, **_wire(setting, value, bounds), **look)
    return value


def entry(setting: Text, lines: int = 1, **look: Any) -> str:
    """A text field."""
    value = setting.get()
    if lines == 1:
        st.text_input(setting.label, **_wire(setting, value), **look)
    else:
        st.text_area(setting.label, height=44 + 24 * lines, **_wire(setting, value), **look)
    return value


def names(setting: Names, **look: Any) -> Callable[[], list[int]]:
    """A list of a few columns, or else a field for names and ranges, with what they chose written under it.

    It gives a function for the positions, so that a page can draw all its controls before a typo is refused.
    """
    axis = setting.axis
    if setting.side == "columns" and axis.size <= _MOST_LISTED:
        chosen = setting.get(skip_unknown=True)
        options = dict(enumerate(axis.labels or (f"column {place + 1}" for place in range(axis.size))))
        _multiselect(setting, options, chosen, setting.choose, placeholder="None", wrap=True, **look)
        return lambda: chosen
    value = setting.described(setting.default) if setting.text is None else setting.text
    with st.container(gap="xxsmall"):
        st.text_input(setting.label, placeholder=f"Such as {axis.example}", **_wire(setting, value), **look)
        if setting.text and (known := setting.get(skip_unknown=True)) != list(setting.default):
            text.aside(f"{counted(len(known), axis.noun)}: {shorten(setting.described(known), 120)}")
    return setting.get


def tabs(setting: Choice[str], panels: Mapping[str, Callable[[], object]]) -> None:
    """Lazy tabs for those of the setting's options that have a panel. An error in one stays inside that tab."""
    titles = {key: title for key, title in setting.options.items() if key in panels}
    keys = {title: key for key, title in titles.items()}
    value = setting.given(options=titles).get()
    boxes = st.tabs(list(keys), **_wire(setting, titles[value], titles, keys.__getitem__))
    session().shown.tab = Tab(titles[value], len(session().shown.content))
    with boxes[list(titles).index(value)], text.input_errors():
        panels[value]()


def tie(name: str, value: Any, store: Callable[[Any], None], form: object = None) -> dict[str, Any]:
    """The key and callback of a widget that shows `value` and hands a change to `store`.

    Another `form`, such as new options, is another widget.
    """
    stem = f"{name}-{hash(str(form)) % 2**32:x}"
    # A widget in a closed popover hears nothing, and the browser goes on reporting its old value. So the
    # value is sent on every run, and one that was not chosen in the widget makes a new widget.
    editions = st.session_state.setdefault("widget-editions", {})
    if st.session_state.get(f"{stem}-{editions.setdefault(stem, 0)}", value) != value:
        editions[stem] += 1
    key = f"{stem}-{editions[stem]}"
    st.session_state[key] = value

    def changed() -> None:
        # A widget that has just left the page is reported once more, which Streamlit takes for a change.
        nonlocal value
        if st.session_state.get(key, value) != value:
            value = st.session_state[key]
            store(value)

    return {"key": key, "on_change": changed}


def _multiselect(
    setting: Setting, options: Mapping[K, str], value: list[K], store: Callable[[list[K]], None], **look: Any
) -> None:
    texts = distinct(options)
    keys = {words: key for key, words in texts.items()}
    wiring = tie(
        setting.name, [texts[key] for key in value], lambda chosen: store([keys[one] for one in chosen]), keys
    )
    st.multiselect(setting.label, list(keys), **wiring, **look)


def distinct(options: Mapping[K, str]) -> Mapping[K, str]:
    """Streamlit tells options apart by their text."""
    if len(set(options.values())) == len(options):
        return options
    return {key: f"{words} [{position}]" for position, (key, words) in enumerate(options.items(), 1)}


def _wire(
    setting: Setting, value: Any, form: object = None, to_setting: Callable[[Any], Any] | None = None
) -> dict[str, Any]:
    def store(changed: Any) -> None:
        setting.set(to_setting(changed) if to_setting and changed is not None else changed)

    return tie(setting.name, value, store, form)
