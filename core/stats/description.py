"""A preparation in words."""

from typing import TYPE_CHECKING

from ..phrases import counted, listing

if TYPE_CHECKING:
    from .prepared import Prepared

NORMALISED = {
    "total": "normalised by total",
    "median_ratio": "normalised by median ratio",
    "snv": "normalised by SNV",
}
_LOGGED = {False: "", True: "ln x", "1+x": "ln(1 + x)"}


def describe(prepared: "Prepared") -> str:
    """One line: rows, variables, each step in its order, and what was filled in or left out."""
    parts = _of_covariance(prepared) if prepared.table.is_covariance else _of_observations(prepared)
    if len(prepared.constant):
        names = [prepared.table.column_name(index) for index in prepared.variables[prepared.constant]]
        parts.append(f"constant, so counting for nothing: {listing(names)}")
    for indices, noun in (
        (prepared.excluded_rows, "excluded row"),
        (prepared.supplementary_rows, "supplementary row"),
        (prepared.supplementary_variables, "supplementary variable"),
    ):
        if len(indices):
            parts.append(counted(len(indices), noun))
    if prepared.supplementary_filled:
        parts.append(f"{counted(prepared.supplementary_filled, 'gap')} in supplementary rows set to means")
    return "; ".join(parts) + "."


def _of_observations(prepared: "Prepared") -> list[str]:
    options = prepared.options
    scaling = {
        False: "not scaled",
        True: "standardised" if options.centre else "scaled by root mean square",
        "pareto": "Pareto-scaled",
    }[options.scale]
    steps = [
        NORMALISED.get(options.normalise or "", ""),
        _LOGGED[options.log],
        _cut(prepared),
        "centred" if options.centre else "not centred",
        scaling,
    ]
    parts = [
        f"{counted(len(prepared.rows), 'row')} × {counted(len(prepared.variables), 'variable')}",
        ", ".join(filter(None, steps)),
        _gaps(prepared),
    ]
    if prepared.below_limit:
        parts.append(
            f"{counted(prepared.below_limit, 'value')} below a detection limit set to half the column's "
            "smallest positive value"
        )
    return parts


def _of_covariance(prepared: "Prepared") -> list[str]:
    scaling = {False: "as given", True: "scaled to correlations", "pareto": "Pareto-scaled"}
    matrix = "correlation" if prepared.is_correlation else "covariance"
    return [
        f"A {matrix} matrix of {counted(len(prepared.variables), 'variable')}",
        ", ".join(filter(None, [_cut(prepared), scaling[prepared.options.scale]])),
    ]


def _cut(prepared: "Prepared") -> str:
    kept, chosen = len(prepared.variables), len(prepared.candidates)
    return f"the {kept:,} most variable of {chosen:,}" if kept < chosen else ""


def _gaps(prepared: "Prepared") -> str:
    if len(prepared.dropped_rows):
        return f"{counted(len(prepared.dropped_rows), 'row')} with gaps dropped"
    if not prepared.filled:
        return "no gaps"
    method = f"from a rank-{prepared.fill_rank} fit" if prepared.fill_rank else "with column means"
    warning = "" if prepared.settled else " that had not fully settled"
    return f"{counted(prepared.filled, 'gap')} filled {method}{warning}"
