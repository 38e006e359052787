"""The analyses, through their public calls."""

from functools import partial
from typing import Any

import numpy as np
import scipy.linalg
import sympy
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from fourspaces.core import (
    alignment_index,
    duality,
    fit_decoder,
    pca,
    potent_null,
    principal_angles,
    solve,
    subspaces,
    svd,
)
from fourspaces.core.neural.controls import random_subspace_control
from fourspaces.core.table import Array

from .measure import duration, heading, peak_bytes, recorded, row, seconds, verdict, versus, versus_heading

# Rows, columns, components and target. The Lanczos route was not tuned to the last four shapes.
_PCA_JOBS = [
    (200, 50_000, 10, 3),
    (200, 50_000, None, 6),
    (200_000, 100, 10, 1),
    (20_000, 1_000, 10, 1),
    (3_000, 3_000, 10, 1),
    (31_000, 260, 4, None),
    (77, 12_345, 5, 2),
    (1_500, 4_100, 7, 2),
    (130, 27_000, 3, 2),
    (520, 33_000, 8, 2),
    (1_100, 9_300, 2, 2),
    (2_400, 6_700, 14, 2),
]


def run() -> None:
    versus_heading("Analyses")
    for rows, columns, k, target in _PCA_JOBS:
        _pca(rows, columns, k, target)
    _far_from_zero()
    for shape in ((100_000, 50), (50, 100_000)):
        _subspaces(recorded(*shape))
    _column_basis(80_000, 60, 45)
    for shape in ((200, 8, 5), (30_000, 35, 20), (1_200, 250, 200)):
        _principal_angles(*shape)
    for shape in ((150, 600), (200, 20_000), (1_200, 4_000)):
        _alignment_index(*shape)
    for shape in ((5, 5, 5), (30, 30, 30), (18, 26, 12)):
        _exact_solve(*shape)
    activity, decoder = recorded(20_000, 1_000).T.copy(), np.random.default_rng(1).normal(size=(2, 1_000))
    _potent_null(activity, decoder)
    _random_subspaces(activity, decoder)
    _without_a_peer()


def _our_pca(X: Array, k: int | None) -> tuple[Array, Array]:
    result = pca(X, k)
    return result.eigenvalues, result.scores


def _their_pca(X: Array, k: int | None, solver: str) -> tuple[Array, Array]:
    model = PCA(k, svd_solver=solver, random_state=0)
    scores = model.fit_transform(X)
    return model.explained_variance_, scores


def _same_pca(ours: Any, theirs: Any) -> None:
    # The randomised solver is itself only good to a few digits.
    assert_allclose(ours[0], theirs[0][: len(ours[0])], rtol=1e-4)
    assert_allclose(np.abs(ours[1][:, 0]), np.abs(theirs[1][:, 0]), atol=1e-4 * np.sqrt(ours[0][0]))


def _pca(rows: int, columns: int, k: int | None, target: float | None) -> None:
    X = recorded(rows, columns)
    solvers = ["arpack", "randomized"] if k else ["full"]
    solvers += ["covariance_eigh"] * (columns <= 3_000)
    peers = {solver: partial(_their_pca, X, k, solver) for solver in solvers}
    name = f"PCA {rows:,} × {columns:,}, " + (f"top {k}" if k else "all")
    versus(name, partial(_our_pca, X, k), peers, target, X.nbytes, _same_pca)


def _far_from_zero() -> None:
    X = recorded(200_000, 100, offset=1e8)
    right = np.linalg.svdvals(X - X.mean(axis=0))[:10] ** 2 / (len(X) - 1)
    peers = {"covariance_eigh": partial(_their_pca, X, 10, "covariance_eigh")}
    error = np.abs(peers["covariance_eigh"]()[0] / right - 1).max()
    name = f"PCA 200,000 × 100 at a mean of 1e8, where the peer is off by {error:.0%}"
    versus(
        name,
        partial(_our_pca, X, 10),
        peers,
        None,
        X.nbytes,
        lambda ours, _: assert_allclose(ours[0], right, 1e-9),
    )


def _subspaces(A: Array) -> None:
    def agree(ours: Any, theirs: Any) -> None:
        assert ours.rank == min(A.shape)
        assert_allclose(ours.s, theirs[1], rtol=1e-10)
        assert_allclose(np.abs(ours.column.basis(1)), np.abs(theirs[0][:, :1]), atol=1e-10)

    peers = {"thin scipy SVD": partial(scipy.linalg.svd, A, full_matrices=False)}
    versus(
        f"Rank and subspaces, {A.shape[0]:,} × {A.shape[1]:,}",
        partial(subspaces, A),
        peers,
        2,
        A.nbytes,
        agree,
    )


def _column_basis(rows: int, columns: int, rank: int) -> None:
    A = recorded(rows, rank) @ np.random.default_rng(1).normal(size=(rank, columns))

    def ours() -> tuple[Array, Array, Array]:
        spaces = subspaces(A)
        return spaces.column.basis(), spaces.row.basis(), spaces.null.basis()

    def with_scipy() -> tuple[Array, Array, Array]:
        u, s, vt = scipy.linalg.svd(A, full_matrices=False)
        found = np.count_nonzero(s > max(A.shape) * np.finfo(float).eps * s[0])
        return u[:, :found], vt[:found].T, vt[found:].T

    def agree(ours: Any, theirs: Any) -> None:
        for first, second in zip(ours, theirs, strict=True):
            assert first.shape == second.shape
            assert_allclose(np.linalg.svdvals(first.T @ second), 1, atol=1e-12)

    name = f"Rank and three bases, {rows:,} × {columns} of rank {rank}"
    versus(name, ours, {"thin scipy SVD": with_scipy}, 2, A.nbytes, agree)


def _principal_angles(rows: int, first: int, second: int) -> None:
    A, B = recorded(rows, first), recorded(rows, second, seed=1)
    versus(
        f"Principal angles, {first} and {second} vectors of {rows:,}",
        partial(principal_angles, A, B),
        {"scipy": lambda: np.sort(scipy.linalg.subspace_angles(A, B))},
        2,
        A.nbytes + B.nbytes,
        partial(assert_allclose, atol=1e-7),
    )


def _alignment_index(neurons: int, samples: int, k: int = 10) -> None:
    X, Y = (recorded(samples, neurons, seed=seed).T.copy() for seed in (0, 1))

    def with_numpy() -> float:
        own, axes = np.cov(X), np.linalg.eigh(np.cov(Y)).eigenvectors[:, -k:]
        return np.trace(axes.T @ own @ axes) / np.linalg.eigvalsh(own)[-k:].sum()

    name = f"Alignment index, {neurons:,} × {samples:,}, top {k}"
    versus(name, partial(alignment_index, X, Y, k), {"numpy": with_numpy}, 2, 2 * X.nbytes, assert_allclose)


def _exact_solve(rows: int, columns: int, rank: int) -> None:
    """Both sides give a particular solution, the special ones and the shortest."""
    random = np.random.default_rng(0)
    whole = random.integers(-4, 5, (rows, rank)) @ random.integers(-4, 5, (rank, columns))
    A, b = whole.tolist(), (whole @ random.integers(-5, 6, columns)).tolist()

    def ours() -> list[Any]:
        found = solve(A, b).exact
        assert found
        return [found.particular, found.shortest, *found.special]

    def with_sympy() -> list[Any]:
        x, free = sympy.Matrix(A).gauss_jordan_solve(sympy.Matrix(b))
        if not free:
            return [list(x)] * 2
        particular, special = x.xreplace(dict.fromkeys(free, 0)), x.jacobian(free)
        shortest = particular - special * (special.T * special).solve(special.T * particular)
        return [list(particular), list(shortest), *special.T.tolist()]

    name = f"Exact solution, {rows} × {columns} of rank {rank}"
    versus(name, ours, {"sympy": with_sympy}, 2, None, np.testing.assert_equal)


def _potent_null(activity: Array, decoder: Array) -> None:
    def with_full_bases() -> float:
        X, basis = activity - activity.mean(axis=1, keepdims=True), scipy.linalg.svd(decoder)[2]
        potent, null = np.sum((basis[:2] @ X) ** 2), np.sum((basis[2:] @ X) ** 2)
        return potent / (potent + null)

    def with_potent_basis() -> float:
        X, basis = activity - activity.mean(axis=1, keepdims=True), np.linalg.qr(decoder.T).Q
        return np.sum((basis.T @ X) ** 2) / np.sum(X**2)

    def ours() -> float:
        return potent_null(activity, decoder).potent_share

    for name, peer, target in (("full bases", with_full_bases, 20), ("potent basis", with_potent_basis, 2)):
        versus(
            "Potent and null, 1,000 × 20,000", ours, {name: peer}, target, activity.nbytes, assert_allclose
        )


def _random_subspaces(activity: Array, decoder: Array, draws: int = 10_000, looped: int = 200) -> None:
    ours, theirs = [], []

    def loop() -> None:
        random = np.random.default_rng(0)
        for _ in range(looped):
            basis = np.linalg.qr(random.normal(size=decoder.T.shape)).Q
            theirs.append(np.sum((basis.T @ X) ** 2) / total)

    X = activity - activity.mean(axis=1, keepdims=True)
    total = np.sum(X**2)
    our_time = seconds(
        lambda: ours.extend(random_subspace_control(potent_null(activity, decoder), draws=draws).values)
    )
    their_time = seconds(loop) * draws / looped
    assert abs(np.mean(ours) - np.mean(theirs)) < 4 * np.std(ours) / np.sqrt(looped)
    ratio, peer = their_time / our_time, f"{duration(their_time)}, numpy loop, from {looped} draws"
    row(
        "10,000 random subspaces, 1,000 neurons",
        duration(our_time),
        peer,
        f"{ratio:.0f}×",
        verdict(ratio, 15),
        "",
    )


def _without_a_peer() -> None:
    heading("Other analyses", "Job", "Time", "Extra memory")
    tall, square = recorded(200_000, 100), recorded(1_500, 1_500)
    for name, job, matrix in (
        ("SVD, 200,000 × 100", svd, tall),
        ("Duality, standardised, 200,000 × 100", partial(duality, prepare="standardised"), tall),
        ("Fitting a decoder, 100 × 200,000", lambda X: fit_decoder(X.T, X[:, :2].T), tall),
        ("PCA 1,500 × 1,500, all", pca, square),
    ):
        call = partial(job, matrix)
        row(name, duration(min(seconds(call), seconds(call))), f"{peak_bytes(call) / matrix.nbytes:.1f}×")
