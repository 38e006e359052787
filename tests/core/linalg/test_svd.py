import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import circulant

from fourspaces.core import InputError, svd
from fourspaces.core.linalg.cost import svd_seconds
from fourspaces.core.linalg.gram import gram_triples
from fourspaces.core.linalg.shifted import Shifted
from fourspaces.core.linalg.svd import decompose
from fourspaces.core.progress import reporting

SIDE = 1200


def with_spectrum(shape, spectrum):
    rng = np.random.default_rng(0)
    u, v = (np.linalg.qr(rng.normal(size=(size, len(spectrum)))).Q for size in shape)
    return u * spectrum @ v.T


def check(matrix, k, spectrum):
    before = matrix.copy()
    result = svd(matrix, k)
    unit = spectrum[0] or 1
    assert_allclose(result.s / unit, spectrum[:k] / unit, rtol=1e-9, atol=1e-14)
    assert_allclose(matrix @ result.v / unit, result.u * (result.s / unit), atol=1e-12)
    assert_allclose(matrix.T @ result.u / unit, result.v * (result.s / unit), atol=1e-12)
    for vectors in (result.u, result.v):
        assert_allclose(vectors.T @ vectors, np.eye(len(result.s)), atol=1e-10)
    assert (result.v.max(axis=0) >= -result.v.min(axis=0) - 1e-8).all()
    assert_array_equal(matrix, before)


@pytest.mark.parametrize("shape", [(6, 6), (9, 6), (6, 9), (25_000, 6), (6, 25_000)])
@pytest.mark.parametrize("smallest", [0.1, 1e-9])
@pytest.mark.parametrize("factor", [1, 1e-200, 1e-160, 1e200])
@pytest.mark.parametrize("k", [2, None])
def test_known_spectra(shape, smallest, factor, k):
    spectrum = np.geomspace(1, smallest, 6) * factor
    check(with_spectrum(shape, spectrum), k, spectrum)


@pytest.mark.parametrize(("smallest", "factor"), [(1e-3, 1), (1e-60, 1), (1e-3, 1e200), (1e-3, 1e-200)])
def test_large_matrices_converge_by_lanczos(smallest, factor):
    spectrum = np.geomspace(1, smallest, 40) * factor
    matrix = with_spectrum((SIDE, SIDE + 50), spectrum)
    assert decompose(Shifted(matrix), 8).route == "lanczos"
    check(matrix, 8, spectrum)


@pytest.mark.parametrize("shape", [(700, 1500), (1500, 700), (420, 10_100)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("offset", [0, 1e-3, 1e3])
def test_lanczos_centres_in_any_layout(shape, order, offset):
    spectrum = 0.7 ** np.arange(40)
    centred, means = with_spectrum(shape, spectrum), offset * np.linspace(0.5, 1, shape[1])
    values = np.asarray(centred + means, order=order)
    found, atol = decompose(Shifted(values, (means,)), 4), 1e-12 + offset * 1e-14
    assert found.route == "lanczos"
    assert_allclose([*found.s, found.size], [*spectrum[:4], np.linalg.norm(spectrum)], atol=atol / 10, rtol=0)
    assert_allclose(centred @ found.v, found.u * found.s, atol=atol)
    assert_allclose(centred.T @ found.u, found.v * found.s, atol=atol)


@pytest.mark.parametrize("gap", [0, 1e-13, 1e-10, 1e-7, 1e-5, 1e-3])
def test_a_narrow_block_misses_no_member_of_a_cluster(gap):
    spectrum = np.concatenate([[2], 1 - gap * np.arange(5), 0.5 ** np.arange(1, 30)])
    check(with_spectrum((700, 1500), spectrum), 7, spectrum)


@pytest.mark.parametrize("offset", [30, 1e4, 1e9])
def test_noise_far_from_zero_keeps_its_digits(offset):
    matrix = offset + np.random.default_rng(0).normal(size=(1000, 1000))
    found, spectrum = decompose(Shifted(matrix), 5), np.linalg.svd(matrix, compute_uv=False)
    assert found.route == "lanczos"
    assert_allclose(found.s, spectrum[:5], rtol=1e-13, atol=2e-15 * spectrum[0])
    assert np.abs(matrix.T @ found.u - found.v * found.s).max() < 1e-11 * spectrum[1] + 1e-14 * spectrum[0]


def test_long_routes_report_progress():
    for matrix, k in ((with_spectrum((700, 1500), 0.8 ** np.arange(40)), 5), (np.eye(200_000, 20), 20)):
        seen = []
        with reporting(seen.append):
            svd(matrix, k)
        assert len(seen) > 3 and seen == sorted(seen) and 0 <= seen[0] < 0.5 < seen[-1] <= 1


def test_repeated_singular_values_are_all_found():
    kernel = 0.99 ** np.minimum(np.arange(SIDE), SIDE - np.arange(SIDE))
    check(circulant(kernel), 5, np.sort(np.abs(np.fft.fft(kernel)))[::-1])


@pytest.mark.parametrize("spectrum", [[3, 2, 0, 0], [0, 0, 0, 0], [1] * SIDE])
def test_large_diagonal_matrices(spectrum):
    diagonal = np.pad(np.array(spectrum, dtype=float), (0, SIDE - len(spectrum)))
    check(np.diag(diagonal), 4, diagonal)


def test_a_flat_spectrum():
    matrix = np.random.default_rng(0).normal(size=(SIDE, SIDE))
    spectrum = np.sqrt(np.linalg.eigvalsh(matrix.T @ matrix)[::-1])
    for k, route in ((20, "lanczos"), (200, "gram")):
        assert decompose(Shifted(matrix), k).route == route
        check(matrix, k, spectrum)


@pytest.mark.parametrize(
    ("rows", "smallest", "route"), [(50, 0.1, "qr"), (25_000, 0.1, "gram"), (25_000, 1e-9, "qr")]
)
def test_small_and_ill_conditioned_matrices_go_by_qr(rows, smallest, route):
    assert decompose(Shifted(with_spectrum((rows, 6), np.geomspace(1, smallest, 6))), 6).route == route


def test_eight_copies_of_a_singular_value_above_a_slow_decay():
    spectrum = np.append(np.ones(8), 0.98 ** np.arange(1, SIDE - 7))
    check(with_spectrum((SIDE, SIDE), spectrum), 10, spectrum)


def test_the_gram_route_declines_what_it_would_get_wrong():
    matrix = Shifted(with_spectrum((50, 3), np.array([1, 0.1, 1e-4])))
    assert gram_triples(matrix, 2) is not None
    assert gram_triples(matrix, 3) is None


@pytest.mark.parametrize("k", [0, 3, 1.5, "2", True])
def test_k_is_checked(k):
    with pytest.raises(InputError, match="from 1 to 2"):
        svd([[1, 2], [3, 4]], k)


def test_the_estimate_tells_quick_work_from_slow():
    assert svd_seconds((200_000, 100)) == svd_seconds((100, 200_000)) < 5
    assert svd_seconds((7000, 7000), 10) < 60 < svd_seconds((7000, 7000))
