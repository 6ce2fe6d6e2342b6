"""Whether a round's corrections die away, from the eigenvalues of what it adds to the weights.

The round's own matrix would not do. On unscaled traits a round moves the quiet ones by a
billionth or less, and an eigenvalue of 1 + 1e-17 cannot be told from 1, where 1e-17 can from 0.
"""

from dataclasses import dataclass

import numpy as np

from wine_gui.model.values import NOISE, Floats, quietly

# A direction that a round moves by more than this share shows its fate within a million rounds.
_FIRM = 1e-6


@dataclass(frozen=True)
class Stability:
    growth: float  # the logarithm of the spectral radius: 0 is the edge
    unstable: bool = False
    on_the_edge: bool = False  # in some direction, sizeable corrections cancel out
    certain: bool = True  # false if some direction moves too little for a float to see which way
    # Orthonormal columns that span the unstable directions, if all of them grow firmly.
    runaways: Floats | None = None


@quietly
def analyse(move: Floats, gram: Floats, nullity: int) -> Stability:
    """`move` is the round's matrix less the identity; `gram` is weighted by the bottles' rates.

    `nullity` directions are moved by no bottle, and do not count.
    """
    if not np.isfinite(move).all():
        return Stability(np.inf, unstable=True)
    # With the loudest traits first, LAPACK keeps the digits of the small eigenvalues.
    order = np.argsort(-np.diag(gram), kind="stable")
    values, sorted_vectors = np.linalg.eig(move[np.ix_(order, order)])
    vectors = sorted_vectors[np.argsort(order)]
    # An eigenvalue is a sum of terms of about this size, and as uncertain as they are.
    noise = NOISE * (np.sqrt(np.diag(gram)) @ np.abs(vectors)) ** 2
    kept = np.argsort(np.nan_to_num(np.abs(values) / noise))[nullity:]
    values, vectors, noise = values[kept], vectors[:, kept], noise[kept]
    gains = 2 * values.real + np.abs(values) ** 2  # |1 + value|² − 1, with no 1 to round against
    growth = float(np.log1p(gains.max(initial=NOISE - 1)) / 2)
    if (growing := gains > noise).any():
        firm = gains[growing].min() > _FIRM
        return Stability(growth, True, runaways=_real_basis(vectors[:, growing]) if firm else None)
    level = vectors[:, gains >= -noise]
    pushed = np.vecdot(level.T, level.T @ gram).real > _FIRM
    return Stability(min(growth, 0), on_the_edge=bool(pushed.any()), certain=bool(pushed.all()))


def _real_basis(vectors: Floats) -> Floats:
    """Complex eigenvectors come in conjugate pairs, which their two parts span as well."""
    return np.asarray(np.linalg.qr(vectors.real + vectors.imag)[0])
