"""Ridge regression at any penalty from one decomposition of the activity."""

from dataclasses import dataclass

from ..linalg.conventions import frobenius
from ..linalg.svd import SVD, svd
from ..table import Array
from .components import remove_means, triples
from .recording import Indices, Recording


@dataclass(frozen=True, eq=False)
class Ridge:
    """Activity less its `mean` is u · diag(s) · vᵀ, and λ is α times `unit`, ‖X‖²_F/N."""

    mean: Array
    parts: SVD
    unit: float

    @classmethod
    def of(cls, activity: Recording, samples: Indices) -> "Ridge":
        centred = activity.values[:, samples]
        mean = remove_means(centred)
        return cls(mean, triples(centred, activity), frobenius(centred) ** 2 / activity.channels)

    def coefficients(self, projected: Array, penalty: float, rank: int | None) -> Array:
        """The weights on the axes u, for centred outputs Y given as `projected`, Y·v.

        With `rank`, outputs are predicted only along the leading principal components of the fit.
        """
        coefficients = projected * self.gains(penalty)
        if rank is None or rank >= min(projected.shape):
            return coefficients
        leading = svd(coefficients * self.parts.s, rank).u
        return leading @ (leading.T @ coefficients)

    def gains(self, penalty: float) -> Array:
        return self.parts.s / (self.parts.s**2 + penalty * self.unit)
