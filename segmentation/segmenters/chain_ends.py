"""Boundaries where many lexical chains end and begin (Marathe 2009; Okumura and Honda 1994)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from chains.document import Chain
from chains.methods import get_method
from segmentation.text import Integers, Text, per_text, top_gaps

# Scores are whole numbers, so one that equals the threshold must not lose to rounding.
_TOLERANCE = 1e-9
_ALPHAS = {
    "marathe": (1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 14.0),
    "spread": (0.5, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0),
}


@dataclass(frozen=True)
class ChainEnds:
    """A gap's score is the number of chains that end before it or begin after it.

    Marathe's rule takes the gaps that score `alpha` above the mean, and `spread` is the same with
    `alpha` in standard deviations. Okumura and Honda's takes those above half the maximum.
    """

    method: str
    rule: Literal["marathe", "spread", "okumura"] = "marathe"
    alpha: float = 3.0

    @property
    def grid(self) -> dict[str, Sequence[float]]:
        return {"alpha": _ALPHAS[self.rule]} if self.rule in _ALPHAS else {}

    def segment(self, text: Text) -> Iterable[int]:
        scores = gap_scores(text, self.method)
        if self.rule == "okumura":
            return np.flatnonzero(scores > scores.max() / 2) + 1
        margin = self.alpha * (scores.std() if self.rule == "spread" else 1)
        chosen = (scores >= scores.mean() + margin - _TOLERANCE) & (scores > scores.min())
        return np.flatnonzero(chosen) + 1

    def segment_into(self, text: Text, count: int) -> Iterable[int]:
        return top_gaps(gap_scores(text, self.method), count - 1)


def gap_scores(text: Text, method: str) -> Integers:
    first, last = chain_spans(text, method).T
    edges = np.concatenate([first, last + 1])
    return np.bincount(edges, minlength=len(text) + 1)[1:-1]


@per_text
def chain_spans(text: Text, method: str) -> Integers:
    """A row for each chain: the first and last unit that it touches."""
    chains: Sequence[Chain] | None = text.imported_chains.get(method)
    if chains is None:
        chains = get_method(method).chain(text.document)
    ends = np.array([(min(chain), max(chain)) for chain in chains], dtype=np.int64)
    return text.unit_of_token[ends.reshape(-1, 2)]
