"""The tf-idf cosine of Malioutov and Barzilay (2006), which both matrix segmenters start from."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from segmentation.similarity import bands
from segmentation.text import Floats, Text, per_text

_HORIZON = 4  # in spans, beyond which words would weigh under 2%


@per_text
def cosine_band(text: Text, reach: int, chunks: int, span: float) -> Floats:
    """Each unit also takes in the words that follow, at a weight of exp(-distance / span)."""
    units = len(text)
    distances = np.arange(min(units, int(_HORIZON * span) + 1))
    weights = np.exp(-distances / (span or 1))
    smoother = diags_array(weights.tolist(), offsets=distances, shape=(units, units))
    return bands.cosines(smoother @ tf_idf(text, chunks), reach)


def tf_idf(text: Text, chunks: int) -> csr_array:
    """Equal chunks of the text stand in for documents, so a word found throughout counts for
    nothing."""
    chunks = max(2, min(chunks, len(text)))
    used_in = np.zeros((chunks, text.counts.shape[1]), dtype=bool)
    used_in[text.unit_of_term * chunks // len(text), text.terms] = True
    return csr_array(text.counts * np.log(chunks / used_in.sum(axis=0).clip(1)))
