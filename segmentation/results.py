"""The scores of a run, as plain JSON: what is printed, stored and exported."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import stdev
from typing import Any

from segmentation import metrics
from segmentation.metrics import Scores
from segmentation.sample import Sample
from segmentation.text import Boundaries

Report = dict[str, Any]
ANNOTATORS = "annotators"


@dataclass(frozen=True)
class Row:
    name: str
    boundaries: Sequence[Boundaries]  # for each sample
    given_count: bool = False
    settings: list[dict[str, Any]] = field(default_factory=list)  # one set, or one for each fold


def summarise(
    samples: Sequence[Sample],
    folds: Sequence[int],
    rows: Sequence[Row],
    pairs: Sequence[Sequence[str]],
) -> Report:
    documents = [
        _document(sample, fold, {row.name: row.boundaries[i] for row in rows})
        for i, (sample, fold) in enumerate(zip(samples, folds, strict=True))
    ]
    true_boundaries = sum(len(sample.gold) for sample in samples)
    methods = {
        row.name: {
            **_averages([document["methods"][row.name] for document in documents], folds),
            "boundary_ratio": sum(map(len, row.boundaries)) / true_boundaries
            if true_boundaries
            else None,
            "given_count": row.given_count,
            "settings": row.settings,
        }
        for row in rows
    }
    report: Report = {"methods": methods, "comparisons": [], "documents": documents}
    annotated = [(s, fold) for s, fold in zip(samples, folds, strict=True) if s.annotations]
    if annotated:
        agreement = [metrics.agreement(s.annotations, len(s.text)) for s, _ in annotated]
        report[ANNOTATORS] = _averages(agreement, [fold for _, fold in annotated])
    return report


def _document(sample: Sample, fold: int, proposals: dict[str, Boundaries]) -> dict[str, Any]:
    units = len(sample.text)
    return {
        "name": sample.name,
        "units": units,
        "k": metrics.window_size(sample.gold, units),
        "fold": fold + 1,
        "gold": list(sample.gold),
        "methods": {
            name: {"boundaries": list(found), **metrics.score(sample.gold, found, units)}
            for name, found in proposals.items()
        },
    }


def _averages(scores: Sequence[Scores], folds: Sequence[int]) -> dict[str, Any]:
    """The mean over texts, and the standard deviation of the folds' means."""
    by_fold = [
        metrics.mean_scores([row for row, f in zip(scores, folds, strict=True) if f == fold])
        for fold in sorted(set(folds))
    ]
    spread = {}
    for metric in metrics.LABELS:
        means = [mean for fold in by_fold if (mean := fold[metric]) is not None]
        spread[metric] = stdev(means) if len(means) > 1 else None
    return {**metrics.mean_scores(scores), "sd": spread}
