"""Human judgements of word pairs, such as RG-65, and how well a measure tracks them."""

import csv
import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chains.measures import Measure
from chains.reading import decode
from lexstudy.errors import Refusal

BATCH = 200  # pairs scored in one matrix


class Pair(NamedTuple):
    first: str
    second: str
    score: float


def read_pairs(path: Path) -> list[Pair]:
    """Rows of two words and a score. Lines above the first such row are titles or a header."""
    lines = decode(path.read_bytes()).splitlines()
    readings = [[_pair(line, separator) for line in lines] for separator in "\t;,| "]
    rows = max(readings, key=lambda reading: sum(map(bool, reading)))
    if not any(rows):
        raise Refusal(f"{path} has no row of two words and a score.")
    start = next(number for number, row in enumerate(rows) if row)
    for number, (line, row) in enumerate(zip(lines[start:], rows[start:], strict=True), start + 1):
        if not row and line.strip(' \t;,|"') and not line.startswith("#"):
            raise Refusal(f"{path}, line {number}: {line[:80]!r} is not two words and a score.")
    return [row for row in rows if row]


def correlations(measure: Measure, pairs: list[Pair]) -> dict[str, float | None]:
    """Unknown words score 0 and stay in. A correlation is None when either side is constant."""
    from scipy import stats  # slow to import

    scores: list[float] = []
    for start in range(0, len(pairs), BATCH):
        words = [word for pair in pairs[start : start + BATCH] for word in pair[:2]]
        scores += np.diagonal(measure.similarities(words), 1)[::2].tolist()
    human = [pair.score for pair in pairs]
    defined = len(set(scores)) > 1 and len(set(human)) > 1
    return {
        "spearman": float(stats.spearmanr(scores, human).statistic) if defined else None,
        "pearson": float(stats.pearsonr(scores, human).statistic) if defined else None,
        "pairs": len(pairs),
    }


def _pair(line: str, separator: str) -> Pair | None:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        first, second, score = filter(None, map(str.strip, cells))
        pair = Pair(first, second, float(score.replace(",", ".")))
    except (ValueError, csv.Error):
        return None
    return pair if math.isfinite(pair.score) else None
