"""Typed or pasted text → Table: tell which notation it is in, and hand it to that reader."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ...limits import MAX_EXACT_CELLS
from ...table import Table, precision_of
from ..choices import Choices
from ..tables.grid import NUMBER, WORD, Grid
from ..tables.labels import DATE
from ..tables.shaping import finish
from ..tables.tabulate import Plan
from .algebra import as_table
from .consoles import is_console, printed_frame, read_console
from .entries import GAPS, parse_cells, plain_signs, scaled
from .expressions import DECIMAL, Number
from .notations import Written, read_latex, read_literal, read_r_call, split_rows
from .parameter import Given, rank_drops, run_at
from .script import MATRIX_FUNCTIONS, MAX_ALGEBRA_CHARACTERS, Script, read_script

# No other thread runs during a regex call, so every pattern takes linear time and the text is limited.
MAX_CHARACTERS = 15_000_000

_ELISION = re.compile(r"\.\.\.|[…⋮⋯⋱]|\\[cvdl]?dots|max\.print|<<\d+>>")
_ASSIGNMENT = re.compile(r"\s*(?:Out\[\d+\][\w/]*[=:]|[A-Za-z_][\w.]* *(?::=|=|<-))[ \n]*")
_PROMPT = re.compile(r"(?:>>>?|>|julia>|octave:\d+>|In ?\[\d+\]:=?) +(?:[\w.()]+ *\n)?")
_MARKDOWN_RULE = re.compile(r"(?m)^(?=[-: ]*\|)(?=[|: ]*-)[-:| ]++$")
_NAME = re.compile(r"\"?(?!(?:pi|e|i|j|inf)$|(?:sqrt|sin|cos|tan|exp|log|ln)\(|pi[-+*/^]|e\^)[^\W\d]", re.I)
_EXPRESSION = re.compile(r"-?\d+/\d+|[-\d*/()]*(?:sqrt\(\d+\)|pi)[\d*/()]*")
_COMMA_NUMBER = re.compile(r"[-+]?(?:\d*|\d+(?:\.\d{3})+),\d+(?:[eE][-+]?\d+)?|[-+]?\d+(?:,\d{3})+(?:\.\d+)?")
_ROW_TUPLES = r"\s*+(?:\([^(),]*+,[^()]*+\)[\s,]*+)+"
_TUPLES = re.compile(rf"(?:\({_ROW_TUPLES}\)|\[{_ROW_TUPLES}\])[\s;]*+")
_THOUSANDS = re.compile(r"\d,000\b")
_MATRIX_CALL = re.compile(rf"(?<![^\W\d])(?:det|trace|{'|'.join(sorted(MATRIX_FUNCTIONS))})\(")
_UNDEFINED_OPERAND = re.compile(r"[A-Z] ?['ᵀ*^]|\* ?[A-Z]\b")
# A sign beside a matrix in brackets, or blocks side by side
_BRACKETED_OPERAND = re.compile(r"\] *+[-+*^@'⁺ᵀ²³⁻]|[-+*] *+\[|;[^\[\];]*+\] *+,? *+\[")
_VECTOR = re.compile(r"\((?![(\[])[^,\n]++,.*\)'?")
_BOXES = str.maketrans("⎡⎢⎣⎤⎥⎦", "[[[]]]")


def parse_matrix(text: str, **values: Given) -> Table:
    """A matrix as people type it, as consoles print it, or as cells copied from a spreadsheet.

    Args:
        text: m rows of n numbers or expressions, or algebra on matrices, in any notation of docs/typing.md.
        values: for each free letter in the text, a number, or an entry as text such as "sqrt(2)".

    Returns:
        An m×n `Table`, with `exact` if it is small and rational. Cells keep their labels, and carry the
        `decisions` that a file of them would.

    >>> parse_matrix("1 1/2; 0.25 sqrt(4)").exact[1]
    [Fraction(1, 4), Fraction(2, 1)]
    >>> parse_matrix("A = [1 c]; A'*A", c=3).values.tolist()
    [[1.0, 3.0], [3.0, 9.0]]
    """
    check_length(text)
    script = _as_script(text) if values or _begins_as_algebra(text) else None
    if not script:
        try:
            table = _read_entries(text)
        except InputError as error:
            if not (script := _as_script(text)):
                raise
            if len(script.letters) == 1 and len(script.statements) == 1 and not script.uses_matrices:
                raise InputError(
                    f"{error} If {script.letters[0]} is a parameter, it needs a value."
                ) from None
        else:
            if values:
                raise InputError("The text has no free letter to give a value to.")
            return table
    return as_table(run_at(script, values)[""], script)


def critical_values(text: str) -> list[Number]:
    """The real values of a matrix's one free letter at which its rank is lower than elsewhere.

    Args:
        text: as `parse_matrix` takes it. The entries are ratios of polynomials with rational coefficients.

    Returns:
        The values, ascending: a `Fraction` where rational, and otherwise the nearest float.

    >>> critical_values("1 c; c 4"), critical_values("c 1; 2 c")
    ([Fraction(-2, 1), Fraction(2, 1)], [-1.4142135623730951, 1.4142135623730951])
    """
    check_length(text)
    return [root.value for root in rank_drops(_as_script(text) or read_script(text))]


def algebra_in(text: str) -> Script | None:
    """The script that `parse_matrix` finds in `text`, or None for a matrix that is written out in numbers."""
    script = _as_script(text)
    if script and not _begins_as_algebra(text):
        with suppress(InputError):
            _read_entries(text)
            return None
    return script


def _begins_as_algebra(text: str) -> bool:
    """Whether lines such as `B = 2 * A` follow a matrix's definition. They could pass for a labelled table."""
    named = _ASSIGNMENT.match(text)
    script = _as_script(text) if named else None
    if not (named and script and len(script.statements) > 1):
        return False
    is_computed = bool(MATRIX_FUNCTIONS.intersection(script.statements[0].tokens[:3]))
    return is_computed or (not script.unknown and not script.matrices.isdisjoint(script.words))


def _as_script(text: str) -> Script | None:
    """The text as algebra, unless it is more likely another notation with a fault."""
    if len(text) > MAX_ALGEBRA_CHARACTERS or _THOUSANDS.search(text):
        return None
    try:
        script, bare = read_script(text), _strip_prompts(text).strip()
    except InputError:
        return None
    if is_console(bare):
        return None
    if _VECTOR.fullmatch(bare) or _MATRIX_CALL.search(text) or not script.names.isdisjoint(script.words):
        return script
    if len(script.names) < 2 and (entries := _with_letters(bare)):
        return entries
    is_one_line = "\n" not in bare
    if script.unknown:
        return script if is_one_line and _UNDEFINED_OPERAND.search(text) else None
    has_letter = len(script.letters) == 1 or (script.letters and is_one_line)
    return script if has_letter or len(script.names) > 1 or _BRACKETED_OPERAND.search(text) else None


def _with_letters(text: str) -> Script | None:
    """A matrix in any notation, such as LaTeX, whose entries hold free letters."""
    with suppress(InputError):
        if written := _read_notation(text):
            rows = "; ".join(", ".join(f"({c})" if " " in c else c for c in row) for row in written.rows)
            script = read_script(f"({written.factor}) * [{rows}]" if written.factor else rows)
            if script.letters and not script.unknown and not script.uses_matrices:
                return script
    return None


def _read_entries(text: str) -> Table:
    text = _strip_prompts(text)
    if not text.strip():
        raise InputError("The matrix is empty.")
    if _MARKDOWN_RULE.search(text[:100_000]):
        lines = [line.strip() for line in _MARKDOWN_RULE.sub("", text).split("\n") if "|" in line]
        return _as_cells("\n".join(line.removeprefix("|").removesuffix("|") for line in lines), "|")
    if frame := printed_frame(text):
        return _as_cells(frame, " ", 1, "A")
    written = _read_notation(text)
    if written is None:
        return _as_cells(text)
    if "," in text and (found := _THOUSANDS.search(text[:100_000])):
        raise InputError(f"“{found[0]}” can be one number or two. Write numbers without thousands commas.")
    table = scaled(written.rows, written.factor) if written.factor else parse_cells(written.rows)
    return replace(table, precision=precision_of(np.dtype("f4"))) if written.single else table


def check_length(text: str) -> None:
    """Refuse typed text past the limit. Call it before any pattern sees the text."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text is longer than {MAX_CHARACTERS:,} characters. Save it as a file and upload that."
        )


def _strip_prompts(text: str) -> str:
    """Without code fences, a prompt, the variable's name, and pandas' line of sizes."""
    text = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub("[\ufeff\u200b]", "", plain_signs(text) if "://" not in text else text)
    if "```" in text:
        text = re.sub(r"(?m)^ *```\w* *$", "", text)
    text = re.sub(r"\n\[\d+ rows x \d+ columns\]\s*$", "", text).strip("\n")
    if _PROMPT.match(text) and (echo := re.search(r"\n\w+ =\n", text)):
        text = text[echo.start() :]  # What the command printed, not the command
    text = re.sub(r"\n(?:>>?>?|julia>) *$", "", text)
    for prefix in (_PROMPT, _ASSIGNMENT):
        if found := prefix.match(text):
            text = text[found.end() :]
    return text


def _read_notation(text: str) -> Written | None:
    """None for text that is better read as the cells of a sheet."""
    code = text.strip().translate(_BOXES) if "⎡" in text else text.strip()
    if _TUPLES.fullmatch(code):
        code = code.replace("(", "[").replace(")", "]")  # Python's tuples
    literal = _is_literal(code)
    if literal or code.startswith(("#", "%")):
        code = re.sub(r"(?:^|(?<=[\s;,\[\]]))[%#](?!N/A).*", "", code).strip()
    if literal and code.count("[") == 1:
        code = re.sub(r"(?<=[\d,;]) *\.\.\. *\n", " ", code)  # MATLAB's continued line
    if _ELISION.search(code) and ("\t" not in code or re.search(r"\t(\.\.\.|…)\t", code)):
        raise InputError(
            "Some entries are hidden behind “...”. Print the whole matrix, or save it to a file."
        )
    if "\\begin" in code:
        return read_latex(code)
    if is_console(code):
        return read_console(code)
    if re.match(r"(?:structure|[rc]bind|c|matrix)\((?!\s*\[)", code):
        return read_r_call(code)
    if literal or code.startswith(("[", "{")):
        return read_literal(code)
    if "\t" in code:
        rows = [line.split("\t") for line in text.split("\n") if line.strip()]
        plain = len(rows) * len(rows[0]) <= MAX_EXACT_CELLS and not re.search(
            r"[,%]|\d \d|\(\d[\d.]*\)", code
        )
        if plain and all(cell.strip() and not _is_label(cell.strip()) for row in rows for cell in row):
            return Written(rows)
        if ";" not in code or "\n" in code:
            return None
    if _is_sheet(code):
        return None
    if re.search(r"[\d.] +[-+] +[\d.]++(?![ij(*/]|e[-+]?\d+[ij]|sqrt|pi)", code):
        raise InputError(
            "A + or - stands alone between two numbers. Join it to the number that it belongs to."
        )
    return Written(split_rows(code))


def _is_literal(code: str) -> bool:
    first, _, rest = code.partition("\n")
    # A header like `mass [g]` has brackets too, but the numbers below it have none.
    header = "]" in first and "]" not in rest and re.search(r"(?<![\w=])\d", rest)
    return bool(re.match(r"[^\t\[{]{0,60}[\[{]", first) and not header)


def _is_label(cell: str) -> bool:
    # Among names, `Na` is sodium. The reader of cells tells it from a gap by its neighbours.
    return bool(_NAME.match(cell) or DATE.match(cell)) and (cell == "Na" or cell.lower() not in GAPS)


def _is_sheet(text: str) -> bool:
    """Whether there are labels, decimal commas, or semicolons between the cells of each line."""
    lines = [line.strip() for line in text.split("\n", 50)[:50] if line.strip()]
    if len(lines) > 1 and all(";" in line.rstrip(";") for line in lines[-2:]):
        return not re.search(r"[\d.] +-?\d{1,2}\b", lines[-1])
    if ";" in text:
        return False
    commas = [word for line in lines for word in line.split()[:50] if "," in word]
    if commas and all(" " in line for line in lines) and all(map(_COMMA_NUMBER.fullmatch, commas)):
        return True
    rows = [re.split(r" *, *| +", line) for line in lines]
    if len(rows) < 2:
        return False
    header = any(map(_is_label, rows[0])) and not any(re.fullmatch(f"-?{DECIMAL}", cell) for cell in rows[0])
    labelled = any(all(_is_label(row[end]) for row in rows[1:]) for end in (0, -1))
    gaps = any(",," in line or '"' in line for line in lines)
    return header or gaps or (labelled and (len(rows) > 2 or _is_label(rows[0][0])))


def _as_cells(
    text: str, separator: str | None = None, header_row: int | None = None, label_column: str | None = None
) -> Table:
    from ..formats.delimited import text_grid  # It loads pyarrow, which typed matrices do without.

    grid = text_grid(text.encode(), separator)
    small = grid.kinds.size <= 4 * MAX_EXACT_CELLS
    if small:
        _read_expressions(grid)
    plan = Plan(grid, Choices(header_row=header_row, label_column=label_column))
    table = finish(plan.draft(), Choices())
    if not small or table.values.size > MAX_EXACT_CELLS:
        return table
    rows = [
        [_spelling(text, value, grid.decimal) for text, value in zip(texts, values, strict=True)]
        for texts, values in zip(
            (grid.text(row, plan.numeric) for row in plan.rows), table.values, strict=True
        )
    ]
    typed = parse_cells(rows)
    return replace(
        table, exact=typed.exact, entries=typed.entries, decisions=table.decisions + typed.decisions
    )


def _read_expressions(grid: Grid) -> None:
    """In a file `1/2` may be a date, but in a pasted matrix it is a half."""
    rows, columns = np.nonzero(grid.kinds == WORD)
    for row, column, text in zip(rows, columns, grid.text(rows, columns), strict=True):
        if _EXPRESSION.fullmatch(text) and (row or text != "pi"):
            grid.numbers[row, column], grid.kinds[row, column] = parse_cells([[text]]).values.item(), NUMBER


def _spelling(text: str, value: float, decimal: str) -> str:
    """A cell as a typed entry: in its own digits, unless they came with other marks."""
    if np.isnan(value):
        return "NA"
    plain = text.replace(decimal, ".")
    if _EXPRESSION.fullmatch(text) or (re.fullmatch(f"[-+]?{DECIMAL}", plain) and float(plain) == value):
        return plain
    return repr(float(value)).removesuffix(".0")
