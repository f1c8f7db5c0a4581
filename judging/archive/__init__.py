"""A study in one file, with its papers, chains, design and judgements."""

from judging.archive.reading import import_study
from judging.archive.writing import download, export_study

__all__ = ["download", "export_study", "import_study"]
