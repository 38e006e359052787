"""PCA in the terms of the four subspaces, for typed matrices and examples."""

from fourspaces.core import PCA
from fourspaces.core.phrases import counted
from fourspaces.figures.latex import coloured
from fourspaces.figures.style import NULL, ROW
from fourspaces.shell import text

FORMULA = r"\hat{X} = X\," + coloured(r"V_k V_k^{\mathsf{T}}", ROW)


def explain(result: PCA) -> None:
    """Define the formula's symbols, and say which subspace the axes span."""
    data = "centred data" if result.options.centre else "data"
    data = f"{data} after scaling" if result.options.scale else data
    spare = len(result.variables) - result.k if result.is_complete else 0
    size = f", which has {counted(result.k, 'dimension')}" if result.is_complete else ""
    rest: list[text.Words] = []
    if spare:
        rest = [" No row varies along the ", ("null space", NULL), f", which has the other {spare:,}."]
    text.note(
        f"X is the {data}. The principal axes span its ",
        ("row space", ROW),
        f"{size}. ",
        ("Vₖ", ROW),
        " holds the first k axes as columns, so XVₖ is the scores, and X̂ projects each row of X onto those axes.",
        *rest,
    )
