"""The tabs under the picture."""

from functools import partial

from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import tab_setting

from . import answer, bases, big_picture, compare, elimination, rank, solving

TAB = tab_setting(
    picture="Big picture",
    bases="Bases",
    elimination="Elimination",
    solve="Solve",
    compare="Compare",
    rank="Rank",
    answer="Check my answer",
)


def render(dataset: Dataset, spaces: Subspaces, is_b_drawn: bool) -> None:
    controls.tabs(
        TAB,
        {
            "picture": partial(big_picture.render, spaces),
            "bases": partial(bases.render, dataset, spaces),
            "elimination": partial(elimination.render, dataset),
            "solve": partial(solving.render, dataset, spaces, is_b_drawn),
            "compare": partial(compare.render, dataset, spaces),
            "rank": partial(rank.render, dataset, spaces),
            "answer": partial(answer.render, dataset, spaces),
        },
    )
