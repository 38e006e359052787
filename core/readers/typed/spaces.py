"""One line that names two subspaces, such as `N(A'A), N(A)`, after any definitions that it needs."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from ...errors import InputError
from ...limits import MAX_EXACT_CELLS
from ...linalg.exact import as_exact, exact_rank
from ...linalg.subspaces import SpaceName, Subspaces, subspaces
from ...table import Table
from .algebra import Matrix, as_matrix, as_table, run
from .script import read_script

_MOST_CHARACTERS = 2_000
_KINDS: dict[str, SpaceName] = {"N": "null", "null": "null", "C": "column", "col": "column", "row": "row"}
_TRANSPOSED: dict[SpaceName, SpaceName] = {"null": "left_null", "column": "row", "row": "column"}
_HEAD = re.compile(r"(?<!\w)(N|null|C|col|row|span) ?\Z")
_BETWEEN = re.compile(r"\s*(?:,|\bvs\.?|\bagainst|\band|\bwith)?\s*\Z")
_PLAIN = re.compile(r"\s*(\w+?)\s*('|ᵀ|\^T|\.T)?\s*")
_HOW = "Name two spaces at the end of the line, as in N(A'A), N(A). N is a null space and C a column space."


@dataclass(frozen=True)
class NamedSpace:
    """The space `name` of a matrix, and how the user wrote it."""

    label: str
    spaces: Subspaces
    name: SpaceName


def read_spaces(
    text: str, whole: Mapping[str, Subspaces], names: Mapping[str, Matrix]
) -> tuple[NamedSpace, NamedSpace]:
    """The two spaces that `text` ends with.

    Args:
        whole: matrices of any size, by name. Those that are small can be calculated with too.
        names: what a script has defined.
    """
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"A comparison is limited to {_MOST_CHARACTERS:,} characters.")
    rest, *second = _last_term(text.rstrip("; \n"))
    definitions, *first = _last_term(_BETWEEN.sub("", rest, count=1))
    known = {*whole, *names}
    redefined = read_script(definitions.rstrip(", "), known).names
    found, lines = {}, [definitions.rstrip(", ")]
    terms = {"first_space": first, "second_space": second}
    for key, (kind, inside) in terms.items():
        plain = _PLAIN.fullmatch(inside)
        if plain and plain[1] in whole.keys() - redefined and kind in _KINDS:
            found[key] = whole[plain[1]], _TRANSPOSED[_KINDS[kind]] if plain[2] else _KINDS[kind]
        else:
            lines.append(f"{key} = [{inside}]" if kind == "span" else f"{key} = {inside}")
    if len(found) < 2:
        script = read_script("\n".join(lines), known)
        given = {
            name: _entries(name, whole[name])
            for name in script.words & whole.keys() - names.keys() - redefined
        }
        matrices = run(script, {**names, **given})
        for key in terms.keys() - found.keys():
            kind, matrix = terms[key][0], matrices[key]
            name = _KINDS.get(kind, "row" if len(matrix) == 1 else "column")
            found[key] = subspaces(as_table(matrix, script)), name
    one, other = (
        NamedSpace(f"{kind}({inside.strip()})", *found[key]) for key, (kind, inside) in terms.items()
    )
    return one, other


def _last_term(text: str) -> tuple[str, str, str]:
    """What comes before a final `N(…)`, its word, and what its brackets hold."""
    depth = 0
    for at in reversed(range(len(text) if text.endswith(")") else 0)):
        depth += (text[at] == ")") - (text[at] == "(")
        if not depth:
            if head := _HEAD.search(text[:at]):
                return text[: head.start()], head[1], text[at + 1 : -1]
            break
    raise InputError(_HOW)


def _entries(name: str, spaces: Subspaces) -> Matrix:
    """A matrix's entries to calculate with. Measured numbers count as the decimals that they print as."""
    table: Table = spaces.table
    alone = f"so only its own four spaces can be compared, such as C({name}) or N({name}')."
    if table.values.size > MAX_EXACT_CELLS:
        raise InputError(f"{name} has more than {MAX_EXACT_CELLS:,} entries, {alone}")
    if table.entries and not table.exact:
        return run(read_script("; ".join(map(",".join, table.entries))), {})[""]
    with suppress(InputError):
        if exact_rank(exact := as_exact(table)) == spaces.rank:
            return as_matrix(exact)
    raise InputError(f"{name} has rank {spaces.rank} only within rounding or a tolerance, {alone}")
