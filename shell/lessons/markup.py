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
_OUTWARD = ("href", "style", "class", "id")
_BRACKETS = {("[", "]"): "fs-square", ("(", ")"): "fs-round"}


def of_markdown(text: str) -> str:
    """Mathematics stands between $ or $$. Raw HTML, links and pictures stay as the text that was typed."""
    return _parser().render(text) if text else ""


def of_latex(latex: str, is_block: bool = True) -> str:
    """MathML, or the LaTeX itself as code if it cannot be read."""
    as_code = f"<code>{html.escape(latex)}</code>"
    if _MACRO.search(latex):
        return as_code
    # The converter knows no gaps between rows, and its long arrows run into what follows.
    plain = _ROW_GAP.sub(r"\\\\ ", latex).replace(r"\xrightarrow", r"\longrightarrow\limits^")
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
    for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
        # Brackets stretch only in a mathematical font, which not every computer has, so a border stands in.
        if part.tag == "mtable" and (kind := _BRACKETS.get((before.text or "", after.text or ""))):
            part.set("class", kind)
            row.remove(before)
            row.remove(after)
        if part.text == "−" and before.tag == "mo" and before.text in ("(", ",", "="):
            part.set("form", "prefix")


@cache
def _parser() -> Any:
    # Imported here, so that the first picture does not wait for them.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def typeset(latex: str, options: dict[str, Any]) -> str:
        return of_latex(latex, options["display_mode"])

    parser = MarkdownIt("commonmark", {"html": False}).disable(["link", "image", "autolink", "reference"])
    # As in pandoc, “$5 and $6” is money.
    return parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, double_inline=True, renderer=typeset
    )
