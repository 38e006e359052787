"""Why the rank is what it is."""

import math

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.limits import MAX_EXACT_CELLS
from fourspaces.core.linalg.rank import MAX_RELATION_RANK, Relation, rank_within_rounding, relations
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.figures.charts import spectrum
from fourspaces.figures.numbers import number
from fourspaces.figures.style import MUTED, NULL, ROW
from fourspaces.shell import controls, decomposition, scene, text
from fourspaces.shell.dataset import Dataset

_MOST_TERMS = 8


def caveat(dataset: Dataset, spaces: Subspaces) -> str:
    """What the reader should know before trusting the rank, or nothing."""
    if note := decomposition.tolerance_note(dataset, spaces):
        return note
    in_floats = "This is the rank in floating point, and the exact one can be higher."
    if spaces.is_past_limit and not spaces.is_exact:
        return f"The fractions are too long to find the exact rank. {in_floats}"
    if dataset.text and spaces.table.values.size > MAX_EXACT_CELLS and spaces.rank < len(spaces.s):
        return f"Only up to {MAX_EXACT_CELLS:,} typed entries are kept exact. {in_floats}"
    if spaces.is_past_limit:
        return "The rank is exact, but the fractions are too long to find exact null vectors, so these are rough."
    if spaces.rank != spaces.numerical_rank:
        return (
            f"The exact rank is {spaces.rank}, but floating-point arithmetic finds {spaces.numerical_rank}: "
            "16 digits cannot tell the smallest singular values from 0."
        )
    lower = dataset.cached(rank_within_rounding, spaces)
    return (
        f"Within the rounding of its digits, this matrix could have rank {lower:,}."
        if lower < spaces.rank
        else ""
    )


def render(dataset: Dataset, spaces: Subspaces) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        colours = [ROW] * spaces.rank + [NULL if spaces.null.dim else MUTED] * (len(spaces.s) - spaces.rank)
        values = decomposition.decomposed(dataset).singular_values
        scene.show_charts(
            "rank", spectrum(values, "Singular values", "σ", colours, spaces.tolerance, log=True)
        )
    with right:
        _tolerance(decomposition.decomposed(dataset), spaces)
        found = dataset.cached(relations, spaces)
        if found:
            text.line(("What the null space says about the columns:", NULL))
            for relation in found:
                text.line(_sentence(spaces.table, relation))
            if spaces.null.dim > len(found):
                text.note(f"…and {spaces.null.dim - len(found):,} more.")
        elif spaces.null.dim:
            text.note(f"Relations between columns are read out up to rank {MAX_RELATION_RANK}.")
        else:
            text.line("No column is a combination of the others.")


def _tolerance(usual: Subspaces, spaces: Subspaces) -> None:
    if not usual.s[0]:
        return
    start = min(0.0, max(-20.0, round(math.log10(usual.tolerance / usual.s[0] or 1e-20), 1)))
    controls.slider(decomposition.TOLERANCE.given(default=start), step=0.1, format="%.1f")
    if spaces is not usual:
        decomposition.reset_button()
    elif usual.is_exact:
        text.note(
            "The entries are rational, so the rank is exact. If you move the slider, the rank becomes "
            "the number of singular values above the dashed line."
        )
    else:
        text.note(
            "The rank counts each σ that rounding cannot explain, given the precision that each column was stored in."
        )


def _sentence(table: Table, relation: Relation) -> str:
    terms = []
    for column, weight in list(relation.terms.items())[:_MOST_TERMS]:
        size = "" if number(abs(weight)) == "1" else f"{number(abs(weight))} × "
        terms.append(f"{'−' if weight < 0 else '+'} {size}{table.column_name(column)}")
    more = f" + {len(relation.terms) - _MOST_TERMS:,} more terms" if len(relation.terms) > _MOST_TERMS else ""
    return f"{table.column_name(relation.column)} = {' '.join(terms).removeprefix('+ ') or '0'}{more}"
