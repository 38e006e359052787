"""Whether a table is a long one, and which of its keys should run across."""

from typing import Any

import numpy as np

from ...errors import Question
from ...phrases import listing
from ..tables.headings import feature_noun, is_subject
from ..tables.long import Key, primary_keys
from ..tables.tabulate import Draft
from .findings import Finding, Guess, first_options, roles_for
from .profiles import level_counts, some_rows

_MOST_LONG_COLUMNS = 24
_MOST_VALUES = 4
# In fewer rows, a measurement with a few values can fill a grid by chance.
_LEAST_WITH_NUMERIC_KEY = 20
# A shorter grid of numbers is more likely the design of an experiment.
_LEAST_WITHOUT_TEXT = 1_000


def long_table(draft: Draft) -> Finding:
    """Keys that repeat, in nearly every combination, beside the values."""
    table = draft.table
    (height, width), names = table.shape, table.column_labels
    least = 6 if table.annotations else _LEAST_WITHOUT_TEXT
    if not names or width + len(table.annotations) > _MOST_LONG_COLUMNS or height < least:
        return None
    numbers = {name: column for column, name in enumerate(names)}
    most_values = _MOST_VALUES if any(map(feature_noun, table.annotations)) else 1
    if np.sum(2 * level_counts(table.values) > len(some_rows(table.values))) > most_values:
        return None
    keys = {name: Key(table.values[:, column]) for name, column in numbers.items()}
    keys |= draft.keys
    texts = [name for name in table.annotations if 1 < keys[name].count <= height / 2]
    free = [name for name in names if not any(keys[name].follows(keys[text]) for text in texts)]
    # Few different values, as of a rating, look like a key. Then the values stand last.
    values = [name for name in free if 2 * keys[name].count > height] or free[-1:]
    primary = primary_keys({name: key for name, key in keys.items() if name not in values})
    if not values or not (texts or height >= _LEAST_WITHOUT_TEXT) or len(primary) < 2:
        return None
    if height < _LEAST_WITH_NUMERIC_KEY and any(name in numbers for name in primary):
        return None
    cells = Key.joint([keys[name] for name in primary]).count
    is_full = cells >= 0.6 * np.prod([keys[name].count for name in primary], dtype=float)
    values += [
        name
        for name in names
        if name not in values and not any(keys[name].follows(keys[key]) for key in primary)
    ]
    # Replicates repeat every pair of names equally often.
    is_tidy = cells == height or (height % cells == 0 and numbers.keys().isdisjoint(primary))
    features = [name for name in primary if feature_noun(name)]
    if not is_full or 4 * cells < height or (not features and (len(values) > 1 or not is_tidy)):
        return None

    def spread(across: str, value: str) -> dict[str, Any]:
        others = [numbers[name] for name in names if name != value]
        return {"roles": roles_for(draft, others, "columns", "annotation"), "pivot": across}

    subjects = [name for name in primary if is_subject(name)]
    across = features or (
        [name for name in primary if name not in subjects] if len(primary) == 2 else primary
    )
    if len(across) == len(values) == 1 and cells == height:
        return Guess(spread(across[0], values[0]))
    readings = {
        f"a column for each {name}" + (f", with its {value}" if len(values) > 1 else ""): spread(name, value)
        for name in across or primary
        for value in values
    }
    prompt = f"This long table has a row for each {listing(primary)}. Which should run across the columns?"
    return Question("across", prompt, first_options(readings) | {"leave it as written": {}})
