"""How long a decomposition takes, so that slow work is truncated or refused before it starts."""

# Rounded up from timings on two cores.
_SECONDS_PER_CELL = 5e-9
_SECONDS_PER_MULTIPLY = 5e-11
_SECONDS_PER_CALL = 2e-4


def svd_seconds(shape: tuple[int, int], k: int | None = None) -> float:
    """A cautious estimate of the time that `svd` or `pca` takes on two cores.

    Args:
        shape: rows and columns.
        k: how many triples or components; by default all.

    Returns:
        Seconds, allowing for the slower route that an awkward spectrum forces. A decaying one is several times
        faster.

    >>> svd_seconds((7_000, 7_000), 10) < 60 < svd_seconds((7_000, 7_000))
    True
    """
    short, long = sorted(shape)
    k = short if k is None else min(k, short)
    # For a few triples of a large matrix, the slower route is the Gram matrix.
    if short >= max(1200, 40 * (k + 6)):
        multiplies = 1.5 * long * short**2 + 1.5 * short**3
    else:
        multiplies = long * short * (2 * short + 2 * k) + 8 * short**3
    return _SECONDS_PER_CALL + _SECONDS_PER_CELL * long * short + _SECONDS_PER_MULTIPLY * multiplies
