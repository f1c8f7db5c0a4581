"""The diagonals of a symmetric matrix: `band[i, d]` is its value for units i and i + d.

Segmenters only compare nearby units, so time and memory grow in step with the text. Places that
lie past the end of the text hold 0.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array, diags_array

from segmentation.text import Floats, Integers

_ROWS_AT_ONCE = 256


def products(left: csr_array | Floats, right: csr_array | Floats, reach: int) -> Floats:
    """The band of `left @ right.T`, out to `reach` units apart."""
    units = left.shape[0]
    band = np.zeros((units, reach + 1))
    for start in range(0, units, _ROWS_AT_ONCE):
        stop = min(units, start + _ROWS_AT_ONCE)
        block = left[start:stop] @ right[start : min(units, stop + reach)].T
        block = block if isinstance(block, np.ndarray) else block.toarray()
        rows = np.arange(stop - start)[:, None]
        band[start:stop] = np.pad(block, [(0, 0), (0, reach)])[rows, rows + np.arange(reach + 1)]
    return band


def cosines(vectors: csr_array, reach: int) -> Floats:
    directions = normalised(vectors)
    return products(directions, directions, reach)


def normalised(vectors: csr_array) -> csr_array:
    """Each row at length 1, unless it is empty."""
    norms = np.sqrt((vectors * vectors).sum(axis=1))
    return diags_array(1 / np.where(norms, norms, 1)) @ vectors


def ahead(values: Floats | Integers, reach: int) -> Floats:
    """The band that holds the value of unit i + d."""
    return sliding_window_view(np.pad(values.astype(float), (0, reach)), reach + 1)


def pairs(units: int, reach: int) -> Floats:
    """The band that holds 1 for every pair of units."""
    return ahead(np.ones(units), reach)
