"""Inputs of a chosen size, made from real papers."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from pathlib import Path

import pypdfium2

from benchmarks import harness
from chains.document import Document, Passage
from chains.reading import read_paper


def pdfs() -> list[Path]:
    return sorted(harness.data("papers/pdf").glob("*.pdf"))


def new_pdfs(parent: Path, count: int) -> Path:
    """A folder of papers, each with the third page of another, so that none is a duplicate."""
    folder = parent / f"{count}-pdfs"
    folder.mkdir()
    for number, (donor, paper) in enumerate(islice(_unused_pairs(), count)):
        pdf = pypdfium2.PdfDocument(paper)
        pdf.del_page(2)
        pdf.import_pages(pypdfium2.PdfDocument(donor), [2], index=2)
        pdf.save(folder / f"{number}.pdf")
    return folder


def document_of(words: int, skip: int = 0) -> Document:
    """So many words of running text from one paper after another, after the first `skip`."""
    passages = []
    title = f"{words} words"
    for paper in map(read_paper, pdfs()[skip:]):
        for paragraph in paper.paragraphs:
            passages.append(Passage("paragraph", paper.sentences[paragraph.start : paragraph.stop]))
            words -= len(Document.compose("", passages[-1:]).token_spans)
            if words <= 0:
                return Document.compose(title, passages)
    raise ValueError("The papers do not hold that many words.")


@cache
def _unused_pairs() -> Iterator[tuple[Path, Path]]:
    return product(pdfs(), pdfs())
