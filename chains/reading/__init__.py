"""From a file to a document. Whatever cannot be read raises a `Refusal` that gives the cause."""

from chains.reading.characters import decode
from chains.reading.formats import Article, read_article, read_bytes, read_paper, read_text
from chains.reading.markdown import to_markdown
from chains.reading.sentences import split_sentences

__all__ = [
    "Article",
    "decode",
    "read_article",
    "read_bytes",
    "read_paper",
    "read_text",
    "split_sentences",
    "to_markdown",
]
