"""C99 (Choi 2000): divisive clustering of a matrix of locally ranked cosines."""

import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from lexstudy.errors import Refusal
from segmentation.segmenters.vague_words import VAGUE_WORDS
from segmentation.similarity import bands
from segmentation.text import Floats, Integers, Text, per_text, stem

MAX_UNITS = 10_000  # it compares every unit with every other
_MAX_MASK = 51
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1])
_SETTLING_ROUNDS = 3
_ROWS_AT_ONCE = 64
_VAGUE_STEMS = frozenset(map(stem, VAGUE_WORDS))


@dataclass(frozen=True)
class C99:
    mask: int = 11
    deviations: float = 1.2  # how unusual a gain in density must be for splitting to go on
    settle: bool = True  # false leaves each boundary where it was first put, as Choi does

    grid: ClassVar = {"deviations": (0.8, 1.2, 1.6, 2.0, 2.5, 3.0)}

    def __post_init__(self) -> None:
        if self.mask not in range(3, _MAX_MASK + 1, 2):
            raise Refusal(f"mask must be an odd number from 3 to {_MAX_MASK}.")

    def segment(self, text: Text) -> Iterable[int]:
        _, densities = _divide(text, self.mask)
        gains = np.diff(densities)
        gains = _smooth(gains) / _smooth(np.ones(len(gains)))
        unusual = gains > gains.mean() + self.deviations * gains.std()
        return self.segment_into(text, int(unusual.argmin()) + 1)

    def segment_into(self, text: Text, count: int) -> Iterable[int]:
        splits = _divide(text, self.mask)[0][: count - 1]
        return _settle(_rank_sums(text, self.mask), splits) if self.settle else splits


def ranks(similarities: Floats, mask: int) -> Floats:
    """For each cell, the share of its neighbours within the mask that are lower than it."""
    units, radius = len(similarities), mask // 2
    padded = np.pad(similarities, radius, constant_values=np.inf)
    lower = np.zeros((units, units), dtype=np.float32)
    for start in range(0, units, _ROWS_AT_ONCE):  # few enough rows to stay in the processor's cache
        rows = similarities[start : start + _ROWS_AT_ONCE]
        count = np.zeros(rows.shape, dtype=np.uint16)
        for down, across in product(range(start, start + mask), range(mask)):
            count += padded[down : down + len(rows), across : across + units] < rows
        lower[start : start + len(rows)] = count
    place = np.arange(units, dtype=np.float32)
    span = place.clip(max=radius) + place[::-1].clip(max=radius) + 1
    lower /= np.outer(span, span) - 1
    return lower


@per_text
def _rank_sums(text: Text, mask: int) -> Floats:
    """The sum of the ranks above and to the left of each place in the matrix."""
    if len(text) > MAX_UNITS:
        raise Refusal(f"c99 takes at most {MAX_UNITS:,} units, and the text has {len(text):,}.")
    topical = np.zeros(text.counts.shape[1])
    topical[text.terms] = [found not in _VAGUE_STEMS for found in text.stems]
    directions = bands.normalised(text.counts * topical)
    # Single precision also makes cosines that are equal on paper compare as equal.
    ranked = ranks((directions @ directions.T).astype(np.float32).toarray(), mask)
    sums = np.zeros((len(text) + 1, len(text) + 1))
    sums[1:, 1:] = ranked
    return sums.cumsum(axis=0, out=sums).cumsum(axis=1, out=sums)


@per_text
def _divide(text: Text, mask: int) -> tuple[list[int], list[float]]:
    """Every gap in the order of splitting, and the inside density before and after each split."""
    sums, units = _rank_sums(text, mask), len(text)
    changes = np.zeros((2, units + 1))
    total = _square(sums, 0, units)
    splits: list[int] = []
    edges, changed, densities = [0, units], [(0, units)], [total[0] / total[1]]
    while len(splits) < units - 1:
        for start, end in changed:
            changes[:, start + 1 : end] = _changes(sums, start, end)
            changes[0, [start, end]], changes[1, [start, end]] = -np.inf, 0
        gap = _densest(total, changes)
        total = total + changes[:, gap]
        place = bisect.bisect(edges, gap)
        changed = [(edges[place - 1], gap), (gap, edges[place])]
        edges.insert(place, gap)
        splits.append(gap)
        densities.append(total[0] / total[1])
    return splits, densities


def _settle(sums: Floats, boundaries: list[int]) -> list[int]:
    """Move each boundary to the densest place between its neighbours. The first splits were made
    when the rest were unknown, and are often a sentence or two out."""
    edges = [0, *sorted(boundaries), len(sums) - 1]
    total = _square(sums, np.array(edges[:-1]), np.array(edges[1:])).sum(axis=1)
    for place in [*range(1, len(edges) - 1)] * _SETTLING_ROUNDS:
        start, gap, end = edges[place - 1 : place + 2]
        changes = _changes(sums, start, end)
        total -= changes[:, gap - start - 1]
        best = _densest(total, changes)
        total += changes[:, best]
        edges[place] = start + 1 + best
    return edges[1:-1]


def _square(sums: Floats, start: Integers | int, end: Integers | int) -> NDArray[np.float64]:
    """The sum of ranks in a segment's square of the matrix, and its area."""
    inside = sums[end, end] - sums[start, end] - sums[end, start] + sums[start, start]
    return np.array([inside, (end - start) ** 2])


def _changes(sums: Floats, start: int, end: int) -> Floats:
    """What a split at each gap of a segment would add to the sum of ranks and to the area."""
    gaps = np.arange(start + 1, end)
    halves = _square(sums, start, gaps) + _square(sums, gaps, end)
    return halves - _square(sums, start, end)[:, None]


def _densest(total: Floats, changes: Floats) -> int:
    return int(((total[0] + changes[0]) / (total[1] + changes[1])).argmax())


def _smooth(values: Floats) -> Floats:
    margin = len(_SMOOTHING) // 2
    return np.convolve(values, _SMOOTHING)[margin:-margin]
