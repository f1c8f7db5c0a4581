"""C99 (Choi 2000): divisive clustering of a matrix of locally ranked cosines."""

import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from lexstudy.errors import Refusal
from segmentation.segmenters.vague_words import VAGUE_WORDS
from segmentation.similarity import bands
from segmentation.text import Floats, Integers, Text, per_text, stem_words

MAX_UNITS = 10_000  # it compares every unit with every other
_MAX_MASK = 51
_SMOOTHING = np.array([1, 2, 4, 8, 4, 2, 1])
_ROWS_AT_ONCE = 64
_VAGUE_STEMS = frozenset(stem_words(VAGUE_WORDS))


@dataclass(frozen=True)
class C99:
    """Most cosines are 0, and Choi ranks all of those last, which pulls boundaries towards equal
    segments. With `shared` ties his ranks still choose how many, but mid-ranks choose where."""

    mask: int = 11
    ties: Literal["shared", "choi"] = "shared"
    deviations: float = 1.2  # how unusual a gain in density must be for splitting to go on

    grid: ClassVar = {"deviations": (0.8, 1.2, 1.6, 2.0, 2.5, 3.0)}

    def __post_init__(self) -> None:
        if self.mask not in range(3, _MAX_MASK + 1, 2):
            raise Refusal(f"mask must be an odd number from 3 to {_MAX_MASK}.")

    def segment(self, text: Text) -> Iterable[int]:
        _, densities = _divide(text, self.mask, False)
        gains = np.diff(densities)
        gains = _smooth(gains) / _smooth(np.ones(len(gains)))
        unusual = gains > gains.mean() + self.deviations * gains.std()
        return self.segment_into(text, int(unusual.argmin()) + 1)

    def segment_into(self, text: Text, count: int) -> Iterable[int]:
        splits, _ = _divide(text, self.mask, self.ties == "shared")
        return splits[: count - 1]


def ranks(similarities: Floats, mask: int, share_ties: bool = False) -> Floats:
    """For each cell, the share of its neighbours within the mask that are lower than it."""
    units, radius = len(similarities), mask // 2
    padded = np.pad(similarities, radius, constant_values=np.inf)
    lower = np.zeros((units, units), dtype=np.float32)
    for start in range(0, units, _ROWS_AT_ONCE):  # few enough rows to stay in the processor's cache
        rows = similarities[start : start + _ROWS_AT_ONCE]
        count = np.zeros(rows.shape, dtype=np.uint16)
        for down, across in product(range(start, start + mask), range(mask)):
            neighbours = padded[down : down + len(rows), across : across + units]
            count += neighbours < rows
            if share_ties:
                count += neighbours <= rows
        lower[start : start + len(rows)] = (count - 1) / 2 if share_ties else count
    place = np.arange(units, dtype=np.float32)
    span = place.clip(max=radius) + place[::-1].clip(max=radius) + 1
    lower /= np.outer(span, span) - 1
    return lower


@per_text
def _divide(text: Text, mask: int, share_ties: bool) -> tuple[list[int], list[float]]:
    """Every gap in the order of splitting, and the inside density before and after each split."""
    units = len(text)
    if units > MAX_UNITS:
        raise Refusal(f"c99 takes at most {MAX_UNITS:,} units, and the text has {units:,}.")
    topical = np.zeros(text.counts.shape[1])
    topical[text.terms] = [stem not in _VAGUE_STEMS for stem in text.stems]
    directions = bands.normalised(text.counts * topical)
    # Single precision also makes cosines that are equal on paper compare as equal.
    ranked = ranks((directions @ directions.T).astype(np.float32).toarray(), mask, share_ties)
    table = np.zeros((units + 1, units + 1))
    table[1:, 1:] = ranked
    table.cumsum(axis=0, out=table)
    table.cumsum(axis=1, out=table)

    def square(start: Integers | int, end: Integers | int) -> NDArray[np.float64]:
        inside = table[end, end] - table[start, end] - table[end, start] + table[start, start]
        return np.array([inside, (end - start) ** 2])

    # What a split at each gap would add to the sum of ranks and to the area.
    changes = np.zeros((2, units + 1))
    total = square(0, units)
    splits: list[int] = []
    edges, changed, densities = [0, units], [(0, units)], [total[0] / total[1]]
    while len(splits) < units - 1:
        for start, end in changed:
            gaps = np.arange(start + 1, end)
            changes[:, gaps] = square(start, gaps) + square(gaps, end) - square(start, end)[:, None]
            changes[0, [start, end]], changes[1, [start, end]] = -np.inf, 0
        gap = int(((total[0] + changes[0]) / (total[1] + changes[1])).argmax())
        total = total + changes[:, gap]
        place = bisect.bisect(edges, gap)
        changed = [(edges[place - 1], gap), (gap, edges[place])]
        edges.insert(place, gap)
        splits.append(gap)
        densities.append(total[0] / total[1])
    return splits, densities


def _smooth(values: Floats) -> Floats:
    margin = len(_SMOOTHING) // 2
    return np.convolve(values, _SMOOTHING)[margin:-margin]
