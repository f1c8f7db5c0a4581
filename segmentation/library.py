"""The library's papers as samples."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from chains.library import imported_methods
from chains.models import ChainSet, Paper
from lexstudy.errors import Refusal
from segmentation import metrics
from segmentation.corpus import Corpus
from segmentation.sample import Sample
from segmentation.segmenters import propose
from segmentation.segmenters.chain_ends import ChainEnds
from segmentation.system import base_name
from segmentation.text import Text, as_boundaries


def library_corpus(methods: Iterable[str], papers: Sequence[int] = (), tag: str = "") -> Corpus:
    """The papers with marked boundaries: all, or those with these ids or this tag. A paper that
    lacks one of the imported chain methods is left out, so that all rows cover the same papers."""
    imported = set(map(base_name, methods)).intersection(imported_methods())
    corpus = Corpus()
    for paper in marked_papers(papers, tag).iterator(chunk_size=50):
        name = f"{paper.title} (paper {paper.pk})"
        chain_sets = paper.chain_sets.filter(imported=True, method__in=imported)
        if missing := sorted(imported - {chain_set.method for chain_set in chain_sets}):
            corpus.left_out[name] = f"It has no chains imported as {missing[0]}."
            continue
        try:
            corpus.samples.append(_sample(name, paper, chain_sets))
        except Refusal as refusal:
            corpus.left_out[name] = str(refusal)
    return corpus.checked()


def marked_papers(papers: Sequence[int] = (), tag: str = "") -> QuerySet[Paper]:
    chosen = Paper.objects.with_gold_boundaries().order_by("pk")
    chosen = chosen.filter(pk__in=papers) if papers else chosen
    chosen = chosen.filter(tags__name=tag) if tag else chosen
    if not chosen.exists():
        raise Refusal("None of these papers has gold boundaries. Mark them on a paper's page.")
    return chosen


def score_chain_set(chain_set: ChainSet) -> metrics.Scores | None:
    """How well Marathe's rule finds the paper's marked boundaries, or else its sections, from
    these chains. None if the paper has neither."""
    try:
        sample = _sample("", chain_set.paper, [chain_set])
    except Refusal:
        return None
    proposed = propose(ChainEnds(chain_set.method), sample.text)
    return metrics.score(sample.gold, proposed, len(sample.text))


def _sample(name: str, paper: Paper, chain_sets: Iterable[ChainSet]) -> Sample:
    if paper.gold_boundaries is None:
        sample = Sample.from_paper(name, paper.document)
    else:
        text = Text.from_sentences(paper.document.sentences)
        sample = Sample(name, text, as_boundaries(paper.gold_boundaries, len(text), "The paper"))
    chains = {chain_set.method: chain_set.chains for chain_set in chain_sets}
    return replace(sample, text=replace(sample.text, imported_chains=chains))
