"""The built-in lesson: from the columns of a matrix to a population of neurons, in twelve steps."""

from fourspaces.core import Choices

from ..dataset import new_id
from ..origins import Builtin, Origin, Typed
from ..records import Record
from .lesson import Lesson, Page, Step, View

# One matrix for the four subspaces and one for the SVD. Each comes again with a letter to slide.
_FLAT, _FLAT_WITH_C = Typed("1 2\n-2 -4"), Typed("1 2\n-2 c", "c", "-4")
_FULL, _FULL_WITH_C = Typed("2 0\n2 1"), Typed("2 0\nc 1", "c", "2")


def _view(page: Page, origin: Origin, **settings: str) -> View:
    return View(page, [Record(new_id(), origin, None, Choices(), {page: settings})])


_STEPS = [
    Step(
        _view("subspaces", _FLAT, view="A"),
        "Columns and their span",
        "$Ax$ is a mix of the columns of $A$, the two green arrows. These two lie on one line, so every mix of them "
        "does too: that line is their **span**, or the **column space**. Drag the tip of $a_2$ off the line and see "
        "the span fill the plane, then drop it back on.",
    ),
    Step(
        _view("subspaces", _FLAT, view="x", x="2,1", lock="1"),
        "The null space",
        "The first picture has an input $x$, and the second its output $Ax$. Drag $x$, which here slides only "
        "parallel to the orange line, and notice that $Ax$ stands still. $A$ sends every input on that line to zero, "
        "which is why it is called the **null space**.",
        "Can two different inputs $x$ give the same output $Ax$?",
        "Yes: $A$ sends $(2, -1)$ to zero, so adding it to $x$ changes nothing.",
    ),
    Step(
        _view("subspaces", _FLAT, view="x", x="3,1"),
        "Why the right angle",
        "Each entry of $Ax$ is the dot product of a row with $x$, so $Ax = 0$ says that $x$ is perpendicular to "
        "every row. That is the right angle between the null space and the blue **row space**, the span of the rows. "
        "Drag $x$ anywhere: it splits into a blue and an orange part, and only the blue part moves $Ax$.",
    ),
    Step(
        _view("subspaces", _FLAT_WITH_C, tab="picture"),
        "The big picture",
        "Gilbert Strang's diagram has all four spaces: inputs split into row space and null space, and outputs into "
        "column space and **left null space**, the directions that no $Ax$ has any part in. Slide $c$ away from "
        "$-4$, and both null spaces shrink to a point. The row space and the column space always have the same "
        "dimension, called the **rank**.",
        part="tab",
    ),
    Step(
        _view("subspaces", _FLAT, view="b", b="3,-1"),
        "Solving Ax = b",
        "The best we can do is $p$, the point of the column space that is nearest to $b$, and $A^+b$ is the "
        "shortest input that gives it. Drag $b$, and notice that the error $e = b - p$ always meets the column space "
        "at a right angle. Settling for this **projection** is the method of least squares.",
        "Is there an $x$ with $Ax = (3, -1)$?",
        "No: every $Ax$ lies on the line through $(1, -2)$, and $b = (3, -1)$ does not.",
    ),
    Step(
        _view("svd", _FULL, view="motion"),
        "A circle goes through A",
        "Press **Play**, or drag the slider. Like every matrix, this one does just three things: it turns (or flips), "
        "stretches along the axes, and turns again. Written as $A = U\\Sigma V^{\\mathsf T}$, those three moves are "
        "its **singular value decomposition**, or SVD.",
        "Take every input of length 1, which is a circle. What shape do the outputs make?",
        "An ellipse, whatever the matrix. At worst it is squashed flat.",
    ),
    Step(
        _view("svd", _FULL, view="pairs"),
        "Av = σu",
        "Drag $x$ round the circle, and watch $Ax$ go round the ellipse. It is longest at $v_1$ and shortest at "
        "$v_2$, two perpendicular inputs whose outputs are perpendicular too. Each $v$ comes out as $\\sigma u$, "
        "where $u$ is a direction of length 1 and the stretch $\\sigma$ is a **singular value**.",
    ),
    Step(
        _view("svd", _FULL_WITH_C, tab="eigen"),
        "Why not eigenvectors?",
        "The yellow lines are **eigenvectors**, inputs that keep their direction while they are stretched by an "
        "**eigenvalue** $\\lambda$. Slide $c$: the lines close up and the eigenvalues stay put, while the $v$'s remain "
        "perpendicular and the two rings follow the largest and smallest stretch. The two accounts agree "
        "only at $c = 0$, where $A$ is symmetric.",
        "$A$ leaves $(0, 1)$ as it is and doubles $(1, 2)$. Can it make any input more than twice as long?",
        "Yes: with $c = 2$ it takes $(1, 0)$ to $(2, 2)$, which is 2.8 times as long.",
        "tab",
    ),
    Step(
        _view("duality", _FULL_WITH_C, view="grams"),
        "XᵀX and XXᵀ",
        "Call the matrix $X$, as if it were a table of data: $X^{\\mathsf T}X$ holds the dot products of its columns, "
        "and $XX^{\\mathsf T}$ those of its rows. Slide $c$, and see two different matrices keep the same eigenvalues, "
        "the squares $\\sigma^2$. Their eigenvectors are the $v$'s and the $u$'s, so either one gives the SVD.",
    ),
    Step(
        _view(
            "pca",
            Builtin("penguins"),
            view="turn",
            scale="none",
            variables="bill_length_mm, flipper_length_mm",
        ),
        "PCA is an SVD",
        "Each dot is a row of $X$: one penguin's flipper and bill length, **centred** so that the average penguin is "
        "at zero. Drag the line round until the dots' shadows on it spread the most. That direction is the first "
        "**principal component**, and it is just $v_1$, the input that $X$ stretches most.",
    ),
    Step(
        _view("potent-null", Builtin("reaching"), tab="toy"),
        "Two neurons and a decoder",
        "A muscle that adds up two neurons is a matrix with one row, $(1\\ \\ 1)$, called a **decoder**. Drag the "
        "activity along the blue line, and then along the orange one. Only the row space moves the muscle, so "
        "neuroscientists call it **potent**; in the null space, one neuron rises as the other falls.",
        "A muscle follows the sum of two neurons' firing rates. Can both rates change while the muscle keeps still?",
        "Yes: both rates can change, as long as the changes cancel.",
        "tab",
    ),
    Step(
        _view("potent-null", Builtin("reaching"), tab="trajectory"),
        "Preparing to move",
        "Each path is the activity of 60 simulated neurons before and during one of eight reaches. Press **Play**: "
        "while the reach is being prepared, the paths spread along the orange null axis and the hand stays still. "
        "The hand moves only when they swing out over the blue potent plane.",
        "Neurons in motor cortex are busy well before the hand moves. How can it stay still?",
        "The preparation lies in the decoder's null space.",
        "tab",
    ),
]
TOUR = Lesson("The tour", _STEPS, "tour")
