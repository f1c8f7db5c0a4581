"""Texts whose boundaries are known because they were put there."""

import random
import string
from itertools import accumulate

from segmentation.sample import Sample
from segmentation.text import Text


def planted(lengths, seed=0, topics=True, cue="And"):
    """Segments of made-up words. Each has its own if `topics`, and opens with the cue."""
    generator = random.Random(seed)

    def vocabulary(size):
        return ["".join(generator.choices(string.ascii_lowercase, k=7)) for _ in range(size)]

    shared, sentences = vocabulary(60), []
    for length in lengths:
        own = vocabulary(8) if topics else shared
        for place in range(length):
            words = generator.sample(own, 4) + generator.sample(shared, 3)
            sentences.append(" ".join(["And" if place else cue, *words]) + ".")
    return Sample(f"text{seed}", Text.from_sentences(sentences), tuple(accumulate(lengths[:-1])))


def partitions(units):
    """Every way to cut a text, as the edges of its segments."""
    for choice in range(2 ** (units - 1)):
        yield [0, *(gap for gap in range(1, units) if choice >> (gap - 1) & 1), units]
