"""Made-up outputs that keep a real output's structure and lose its relation to the activity."""

import numpy as np

from ..table import Array
from .recording import Recording

# Fewer conditions than this have too few orders to give a small p.
_ENOUGH_CONDITIONS = 6


def describe_surrogates(output: Recording) -> str:
    conditions = len(_lengths(output))
    if conditions >= _ENOUGH_CONDITIONS:
        return "outputs shuffled between conditions"
    shuffled = "shuffled between conditions and " if conditions > 1 else ""
    return f"outputs {shuffled}scrambled in time with their spectrum kept"


def surrogate_outputs(output: Recording, count: int, rng: np.random.Generator) -> Array:
    """count × channel × sample, from a centred output."""
    lengths = _lengths(output)
    starts = np.cumsum(lengths) - lengths
    slot = np.repeat(np.arange(len(lengths)), lengths)
    donors = rng.permuted(np.tile(np.arange(len(lengths)), (count, 1)), axis=1)[:, slot]
    # A donor of another length is stretched to fit.
    steps = (np.arange(output.samples) - starts[slot]) * lengths[donors] // lengths[slot]
    drawn = output.values[:, starts[donors] + steps].transpose(1, 0, 2)
    if len(lengths) < _ENOUGH_CONDITIONS:
        from scipy.fft import dct, idct  # Slow to import.

        # Unlike a circular shift, flipping cosine terms puts no jump into an output that drifts.
        signs = rng.choice([-1.0, 1.0], (count, 1, lengths.max()))
        for piece in np.split(drawn, starts[1:], axis=2):
            piece[:] = idct(dct(piece) * signs[..., : piece.shape[2]])
    return drawn - drawn.mean(axis=2, keepdims=True)


def _lengths(output: Recording) -> np.ndarray:
    lengths = output.present.sum(axis=1)
    return lengths[lengths > 0]
