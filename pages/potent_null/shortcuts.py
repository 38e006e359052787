"""Buttons that fill in the form's decoder or output, while there is no result."""

from functools import partial

from fourspaces.core.neural.prefill import fits, named
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session

from . import asking
from .columns import OUTPUT_COLUMNS
from .form import DECODER, MODE, ROLES, Form
from .references import Reference, elsewhere
from .variables import Variable, signal_shapes


def to_partner(form: Form) -> None:
    """For what has a usual name or is a small file of its own, and has sizes that fit."""
    role, columns = form.partner, form.columns
    if not role:
        return
    actions = {}
    own = named(role, signal_shapes(form.others))
    if role == "output":
        choose = OUTPUT_COLUMNS.given(among=columns.numeric).choose
        actions = {
            f"Fit to {columns.listing(group)}": partial(choose, group) for group in columns.groups.outputs
        }
        own += form.series
    found = {key: form.others[key] for key in own} | {
        Reference.to(other, key).text: one
        for other, variables in elsewhere().items()
        for key, one in variables.items()
        if _is_beside(one, form.variable) and (len(variables) == 1 or named(role, [key]))
    }
    for key, one in found.items():
        if fits(role, one.shape, form.shape) and key != ROLES[role].text:
            actions[f"Use {one.title} as the {role}"] = partial(ROLES[role].set, key)
    asking.buttons("partner", actions, most=4)


def as_decoder(form: Form) -> None:
    """A decoder that is uploaded after its activity is the dataset on show."""
    # A table with times, trials or conditions holds samples, and no weights.
    if len(form.own) > 1 or len(form.shape) > 2 or any(form.columns.named.values()):
        return
    state, (key,) = session(), form.own

    def use(activity: Dataset) -> None:
        stored = DECODER.holder(state, activity, state.page)
        stored |= {DECODER.name: Reference.to(form.dataset, key).text, MODE.name: "given"}
        state.pick(activity)

    actions = {
        f"Use this as the decoder for {state.workspace.titles()[other.id]}": partial(use, other)
        for other, variables in elsewhere().items()
        if any(_is_beside(form.variable, one) for one in variables.values())
    }
    asking.buttons("elsewhere", actions, most=2)


def _is_beside(small: Variable, activity: Variable) -> bool:
    is_own = not (small.dataset.example_id or activity.dataset.example_id)
    # A table of trials or a sample sheet has its part already.
    is_free = not {small.dataset, activity.dataset} & {one.sheet for one in session().workspace.datasets}
    return is_own and is_free and small.is_signal and 2 * small.cells <= activity.cells
