"""The main figure: the activity in each space, and each one's share beside chance and the ceiling."""

from fourspaces.core import NeuralAnalysis

from ..numbers import number, percent
from ..scene import Pane, Scene, charts
from ..style import NULL, ROW
from .bars import Bar, bar_chart, benchmark
from .courses import leading_courses
from .neurons import activity_space, has_few_neurons


def variance_scene(analysis: NeuralAnalysis) -> Scene:
    v = analysis.variance
    bars = _bars(v.potent_share, v.chance, v.ceiling, v.null_share, v.null_chance)
    shares = bar_chart(
        bars, f"Share of the {analysis.settings.measure.whole}", lambda share: percent(share, 2)
    )
    is_few = has_few_neurons(analysis)
    picture = activity_space(analysis).pane(1.5) if is_few else Pane(leading_courses(analysis), share=2)
    return Scene("variance", [picture, Pane(shares)], 370 if is_few else 330)


def per_dimension_scene(analysis: NeuralAnalysis) -> Scene:
    v, chance = analysis.variance, analysis.variance.chance_per_dimension
    bars = _bars(v.potent_per_dimension, chance, v.ceiling_per_dimension, v.null_per_dimension, chance)
    title = f"{analysis.settings.measure.mean} per dimension"
    return charts("per-dimension", bar_chart(bars, title, lambda value: number(value, chance)), height=240)


def _bars(potent: float, chance: float, ceiling: float, null: float, null_chance: float) -> list[Bar]:
    return [
        Bar("potent", potent, ROW, 0),
        benchmark("chance", chance, 1),
        benchmark("ceiling", ceiling, 2),
        Bar("null", null, NULL, 3.5),
        benchmark("chance", null_chance, 4.5),
    ]
