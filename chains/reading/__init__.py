"""From a file to a document. Whatever cannot be read raises a `Refusal` that gives the cause.

`formats` chooses a reader, and each reader gives a `draft`. In `markdown` and `xml_formats` the
structure is marked. `pdf` and `plain` find only `lines`, from which `layout` recovers it.
"""

from chains.characters import decode
from chains.reading.bibliography import Bibliography, Reference, anthology_id, is_bibtex
from chains.reading.formats import Article, read_article, read_bytes, read_paper, read_text
from chains.reading.markdown import to_markdown
from chains.reading.sentences import split_sentences
from chains.reading.sources import Source, expand, is_zip, sources, walk

__all__ = [
    "Article",
    "Bibliography",
    "Reference",
    "Source",
    "anthology_id",
    "decode",
    "expand",
    "is_bibtex",
    "is_zip",
    "read_article",
    "read_bytes",
    "read_paper",
    "read_text",
    "sources",
    "split_sentences",
    "to_markdown",
    "walk",
]
