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
        "$Ax$ is a mix of the columns of $A$, the two green arrows, and all such mixes make up their **span**, or "
        "the **column space**. Here both lie on one line, so the span has one dimension: $A$ has **rank** 1. "
        "Drag the tip of $a_2$ off the line and see the span fill the plane, then drop it back on.",
    ),
    Step(
        _view("subspaces", _FLAT, view="x", x="2,1", lock="1"),
        "Two inputs, one output?",
        "The first picture has an input $x$, and the second its output $Ax$. Drag $x$ along the dashed line, and "
        "notice that $Ax$ stands still. That is because $A$ sends every input on the solid orange line to zero, so "
        "this line is called the **null space**.",
        "Can two different inputs $x$ give the same output $Ax$?",
        "Yes: $A$ sends $(2, -1)$ to zero, so adding it to $x$ changes nothing.",
    ),
    Step(
        _view("subspaces", _FLAT, view="x", x="3,1"),
        "Why the right angle",
        "Each entry of $Ax$ is the dot product of a row with $x$, so $Ax = 0$ says that $x$ is perpendicular to "
        "every row. Both rows lie on the blue line, the **row space**, and so the null space meets it at a right "
        "angle. Drag $x$ anywhere: it splits into a blue and an orange part, and only the blue part moves $Ax$.",
    ),
    Step(
        _view("subspaces", _FLAT_WITH_C, tab="picture"),
        "The big picture",
        "In Gilbert Strang's diagram each box stands for one of the four lines that you have seen. Inputs split into "
        "row space and null space, and outputs into column space and **left null space**, which is perpendicular to "
        "every $Ax$. Slide $c$, the bottom right entry of $A$, and see both null spaces shrink to a point as the rank "
        "rises to 2.",
        part="tab",
    ),
    Step(
        _view("subspaces", _FLAT, view="b", b="3,-1"),
        "Solving Ax = b",
        "The nearest that $Ax$ can get to $b$ is its **projection** $p$ onto the column space, and settling for that "
        "is called **least squares**. Every input on the dashed yellow line gives $p$, and $A^+b$ is the shortest of "
        "them. Drag $b$, and notice that the error $e = b - p$ is always perpendicular to the column space.",
        "Is there an $x$ with $Ax = (3, -1)$?",
        "No: every $Ax$ lies on the line through $(1, -2)$, and $b = (3, -1)$ does not.",
    ),
    Step(
        _view("svd", _FULL, view="motion"),
        "A circle goes through A",
        "Press **Play**, and follow the letter F inside the circle. Every matrix does just three things: "
        "$V^T$ turns (or flips), $\\Sigma$ stretches along the axes, and $U$ turns again. Written as "
        "$A = U\\Sigma V^T$, those three moves are its **singular value decomposition**, or SVD.",
        "Take every input of length 1, which is a circle. What shape do the outputs make?",
        "An ellipse, whatever the matrix. At worst it is squashed flat.",
    ),
    Step(
        _view("svd", _FULL, view="pairs"),
        "Av = σu",
        "Drag $x$ round the circle, and watch $Ax$ go round the ellipse. $Ax$ is longest when $x$ is $v_1$ and "
        "shortest when $x$ is $v_2$, two perpendicular inputs whose outputs are perpendicular too. Each $v$ comes "
        "out as $\\sigma u$, where $u$ is a direction of length 1 and the stretch $\\sigma$ is a **singular value**.",
    ),
    Step(
        _view("svd", _FULL_WITH_C, tab="eigen"),
        "Eigenvectors and stretch",
        "The yellow lines are **eigenvectors**, inputs that keep their direction and are stretched by an "
        "**eigenvalue** $\\lambda$, here 1 and 2. Slide $c$, the bottom left entry, to the right: the eigenvalues stay "
        "put while the largest stretch, the outer ring, grows. Only at $c = 0$, where $A$ is symmetric, are the "
        "eigenvectors the $v$'s.",
        "$A$ leaves $(0, 1)$ as it is and doubles $(1, 2)$. Can it make any input more than twice as long?",
        "Yes: with $c = 2$ it takes $(1, 0)$ to $(2, 2)$, which is 2.8 times as long.",
        "tab",
    ),
    Step(
        _view("duality", _FULL_WITH_C, view="grams"),
        "XᵀX and XXᵀ",
        "Call the matrix $X$, as if it were a table of data: $X^TX$ holds the dot products of its columns, "
        "and $XX^T$ those of its rows. Slide $c$: the two differ, yet one set of bars gives the eigenvalues of both, "
        "which are the squared singular values (at first, $8.53 = 2.921^2$). Their eigenvectors are the $v$'s and "
        "the $u$'s, so either one gives the SVD.",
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
        "at zero. Drag the line round until the dots' shadows on it have the most **variance**, or spread. "
        "**Principal component analysis** (PCA) looks for that direction, and it is just $v_1$, the input that $X$ "
        "stretches most.",
    ),
    Step(
        _view("potent-null", Builtin("reaching"), tab="toy"),
        "Two neurons and a decoder",
        "A muscle that adds up two neurons is a matrix with one row, $(1\\ \\ 1)$, called a **decoder**. Drag the "
        "activity, which is each rate's change from rest, along the blue line and then along the orange one. Only the "
        "row space moves the muscle, so neuroscientists call it **potent**; in the null space, one rate rises as the "
        "other falls.",
        "A muscle follows the sum of two neurons' firing rates. Can both rates change while the muscle keeps still?",
        "Yes: both rates can change, as long as the changes cancel.",
        "tab",
    ),
    Step(
        _view("potent-null", Builtin("reaching"), tab="trajectory"),
        "Preparing to move",
        "Each path is the activity of 60 simulated neurons during one of eight reaches, which start at time 0. Press "
        "**Play**: the paths first spread along the orange null axis, which the hand does not feel, and only then "
        "swing out over the blue potent plane, which moves it. That ends the tour, with neurons that prepare in "
        "the same kind of null space as in step 2.",
        "Neurons in motor cortex are busy well before the hand moves. How can it stay still?",
        "The preparation lies in the decoder's null space.",
        "tab",
    ),
]
TOUR = Lesson("The tour", _STEPS, "tour")
