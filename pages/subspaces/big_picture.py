"""Strang's diagrams."""

from contextlib import suppress

from fourspaces.core import InputError
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.figures.big_picture import action_diagram, bases_diagram
from fourspaces.shell import controls, scene, text
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Scope

from . import vectors

DIAGRAM = Choice(
    "diagram", "Diagram", {"action": "What A does", "bases": "Orthonormal bases"}, scope=Scope.PLACE
)


def render(spaces: Subspaces) -> None:
    which = controls.buttons(DIAGRAM, label_visibility="collapsed")
    if which == "bases":
        scene.show(bases_diagram(spaces))
        text.note(
            "Avᵢ = σᵢuᵢ. This is a diagram: in truth the v's are perpendicular unit vectors, and so are the u's."
        )
        return
    # Without a b of the user's, the diagram shows the general case.
    is_solvable = not spaces.left_null.dim
    if not is_solvable and vectors.B.text and not vectors.TRANSPOSE.get():
        with suppress(InputError):
            is_solvable = vectors.place(vectors.B, session().dataset, spaces).is_reached()
    scene.show(action_diagram(spaces, is_solvable))
    if not is_solvable:
        text.note("p is the part of b that some Ax reaches, and e is the error that is left.")
