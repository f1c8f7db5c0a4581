"""A text with its reference segmentation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from chains.document import Document
from lexstudy.errors import Refusal
from segmentation.text import Boundaries, Text

MAJORITY_PERCENT = 30  # Kazantseva and Szpakowicz (2014), section 4
SHORT_SECTION = 3  # sentences; Marathe (2009), section 4.1


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    text: Text
    gold: Boundaries
    annotations: tuple[Boundaries, ...] = ()  # each annotator's own, where there are several

    @classmethod
    def from_annotations(cls, name: str, text: Text, annotations: Sequence[Boundaries]) -> "Sample":
        votes = Counter(boundary for annotation in annotations for boundary in annotation)
        gold = sorted(b for b in votes if 100 * votes[b] >= MAJORITY_PERCENT * len(annotations))
        return cls(name, text, tuple(gold), tuple(annotations) if len(annotations) > 1 else ())

    @classmethod
    def from_paper(cls, name: str, document: Document) -> "Sample":
        """Sections are the reference. A very short one is joined to the next."""
        gold = [0]
        for section in document.sections[:-1]:
            if section.sentences.stop - gold[-1] > SHORT_SECTION:
                gold.append(section.sentences.stop)
        internal = tuple(b for b in gold if 0 < b < len(document.sentences))
        if not internal:
            raise Refusal("It has neither section headings nor ========== lines to score against.")
        return cls(name, Text.from_sentences(document.sentences), internal)
