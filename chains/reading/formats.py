"""Choose a reader by what a file holds."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chains.document import Document
from chains.reading.characters import decode, mend_characters
from chains.reading.draft import finish
from chains.reading.markdown import read_markdown


class Article(NamedTuple):
    document: Document
    authors: Sequence[str]  # empty unless the format marks them


def read_paper(path: str | Path) -> Document:
    return read_bytes(Path(path).name, Path(path).read_bytes())


def read_bytes(name: str, data: bytes) -> Document:
    return read_article(name, data).document


def read_text(text: str) -> Document:
    return finish(read_markdown(mend_characters(text)))


def read_article(name: str, data: bytes) -> Article:
    draft = read_markdown(mend_characters(decode(data)))
    return Article(finish(draft), draft.authors)
