"""Markdown and LaTeX as HTML that can run nothing and asks for nothing."""

import html
import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_ROW_GAP = re.compile(r"(\\\\\[.*?\] )+")
# A few nested macros can expand without end.
_MACRO = re.compile(r"\\(def|\w*command|\w*environment|DeclareMathOperator)(?![A-Za-z])")
_LATEX_DELIMITER = re.compile(r"(?<!\\)\\([][()])")
_OUTWARD = ("href", "style", "class", "id")
_BRACKETS = {
    ("[", "]"): "fs-square",
    ("(", ")"): "fs-round",
    ("|", "|"): "fs-bars",
    ("‖", "‖"): "fs-double-bars",
    ("{", ""): "fs-cases",
}


def of_markdown(text: str) -> str:
    r"""Mathematics stands between $, $$, \( \) or \[ \]. Raw HTML, links and pictures stay as text."""
    with_dollars = _LATEX_DELIMITER.sub(lambda found: "$" if found[1] in "()" else "$$", text)
    return _parser().render(with_dollars) if text else ""


def of_latex(latex: str, is_block: bool = True) -> str:
    """MathML, or the LaTeX itself as code if it cannot be read."""
    as_code = f"<code>{html.escape(latex)}</code>"
    if _MACRO.search(latex):
        return as_code
    # The converter knows no gaps between rows and no `aligned`, and its long arrows run into what follows.
    plain = _ROW_GAP.sub(r"\\\\ ", latex).replace(r"\xrightarrow", r"\longrightarrow\limits^")
    plain = plain.replace("{aligned}", "{align*}")
    try:
        math = convert_to_element(plain, display="block" if is_block else "inline")
        for element in math.iter():
            # The converter's own writer leaves text unescaped, to keep its numbered symbols.
            element.text = element.text and html.unescape(element.text)
            element.attrib = {
                name: html.unescape(value) for name, value in element.items() if name not in _OUTWARD
            }
        for row in list(math.iter()):
            _tidy(row)
        return tostring(math, encoding="unicode", short_empty_elements=False)
    except Exception:  # Its errors share no class of their own.
        return as_code


def _tidy(row: Element) -> None:
    parts = list(row)
    for before, part, after in zip(parts, parts[1:], [*parts[2:], Element("")], strict=False):
        # Brackets stretch only in a mathematical font, which not every computer has, so a border stands in.
        if part.tag == "mtable" and (kind := _BRACKETS.get((before.text or "", after.text or ""))):
            part.set("class", kind)
            row.remove(before)
            if after.text:
                row.remove(after)
        if part.text == "−" and before.tag == "mo" and before.text in ("(", ",", "="):
            part.set("form", "prefix")
    # Of the browsers, not all draw the lines between a table's columns.
    lines = row.attrib.pop("columnlines", "").split()
    for cells in row if lines else ():
        for cell, line in zip(cells, lines, strict=False):
            if line == "solid":
                cell.set("class", "fs-ruled")


@cache
def _parser() -> Any:
    # Imported here, so that the first picture does not wait for them.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def typeset(latex: str, options: dict[str, Any]) -> str:
        return of_latex(latex, options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink", "reference"])
    # With a digit after the second sign, “$5 and $6” is money.
    return parser.enable("table").use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True, renderer=typeset
    )
