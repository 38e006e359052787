"""Changes to the user's lessons. Each one that loses something leaves a way to undo it."""

from collections.abc import Callable

from fourspaces.core.phrases import shorten
from fourspaces.shell.lessons.authoring import title_of
from fourspaces.shell.lessons.lesson import MOST_IN_A_TEXT, MOST_IN_A_TITLE, Lesson, Step, View
from fourspaces.shell.session import session
from fourspaces.shell.workspace import Undo

_MOST_UNDOS = 100
MOST_CHARACTERS = {
    "title": MOST_IN_A_TITLE,
    **dict.fromkeys(("text", "question", "answer"), MOST_IN_A_TEXT),
}


def field_of(owner: Step | Lesson, name: str) -> str:
    """Its key in `Session.unsaved`. `tab.js` finds it in the class of the field's widget."""
    return f"words-{name}-{owner.id.removeprefix('@')}"


def write(lesson: Lesson, owner: Step | Lesson, name: str, typed: str) -> None:
    """Words that are too long stay in their field, and the lesson keeps its own."""
    unsaved, old = session().unsaved, getattr(owner, name)
    if len(typed) > MOST_CHARACTERS[name]:
        unsaved[field_of(owner, name)] = typed
        return
    unsaved.pop(field_of(owner, name), None)
    setattr(owner, name, typed)
    if old and old != typed:
        _offer_undo(f"the new {name}", lesson, owner, lambda: setattr(owner, name, old))


def write_unsaved(lesson: Lesson) -> None:
    """Take in what was being typed when the page was reloaded."""
    unsaved = session().unsaved
    owners: list[Step | Lesson] = [lesson, *lesson.steps]
    for owner in owners if unsaved else ():
        for name in MOST_CHARACTERS:
            if (typed := unsaved.get(field_of(owner, name))) is not None and hasattr(owner, name):
                write(lesson, owner, name, typed)


def change_view(lesson: Lesson, step: Step, view: View) -> None:
    """A title that the user has not written follows the view."""

    def show(new: View) -> None:
        if step.title == title_of(step.view):
            step.title = title_of(new)
        step.view = new

    old = step.view
    show(view)
    _offer_undo("the new view", lesson, step, lambda: show(old))


def move(lesson: Lesson, step: Step, place: int) -> None:
    # Another tab may have removed it.
    if step in lesson.steps:
        _insert(lesson, step, place)
        session().step = place


def remove_step(lesson: Lesson, step: Step) -> None:
    if step in lesson.steps:
        place = lesson.steps.index(step)
        lesson.steps = [one for one in lesson.steps if one.id != step.id]
        _offer_undo(f"removing {_quoted(step)}", lesson, step, lambda: _insert(lesson, step, place))


def remove_lesson(lesson: Lesson) -> None:
    workspace = session().workspace
    workspace.remove_lesson(lesson)
    session().step = 0
    _offer_undo(f"removing {_quoted(lesson)}", lesson, lesson, lambda: workspace.add_lesson(lesson))


def undo(last: Undo) -> None:
    """Nothing happens if a second click, or another tab, has come first."""
    workspace = session().workspace
    if workspace.undos[-1:] == [last]:
        workspace.undos.pop().revert()


def _offer_undo(what: str, lesson: Lesson, owner: Step | Lesson, revert: Callable[[], object]) -> None:
    def revert_and_show() -> None:
        revert()
        state = session()
        place = state.step if state.lesson == lesson.id else 0
        state.open_lesson(lesson.id)
        state.step = next((at for at, step in enumerate(lesson.steps) if step.id == owner.id), place)

    workspace = session().workspace
    workspace.undos = [*workspace.undos, Undo(what, revert_and_show)][-_MOST_UNDOS:]


def _insert(lesson: Lesson, step: Step, place: int) -> None:
    others = [one for one in lesson.steps if one.id != step.id]
    lesson.steps = [*others[:place], step, *others[place:]]


def _quoted(owner: Step | Lesson) -> str:
    return f"“{shorten(owner.title, 24)}”"
