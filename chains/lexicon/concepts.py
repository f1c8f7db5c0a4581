"""A thesaurus's concepts, the words listed under each, and how alike the concepts are."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from chains.lexicon import store, wordnet
from chains.lexicon.tables import Ragged, encoded, look_up
from chains.stop_words import STOP_WORDS
from lexstudy import config

# Raise the revision whenever a change to roget.py or profiles.py changes the arrays.
FINGERPRINT = store.digest("Roget 1911", wordnet.FINGERPRINT, sorted(STOP_WORDS), "revision 2")

Thesaurus = Sequence[tuple[str, Collection[str]]]  # each concept's name and words


class Concepts:
    def __init__(self, arrays: store.Arrays) -> None:
        self.arrays = arrays  # among them a concept-by-concept matrix for each comparison
        self.names = arrays["names"]
        self._words = arrays["words"]
        self._listings = Ragged(arrays, "listings")

    @staticmethod
    def index(thesaurus: Thesaurus) -> store.Arrays:
        listings: dict[str, list[int]] = {}
        for concept, (_, words) in enumerate(thesaurus):
            for word in words:
                listings.setdefault(word, []).append(concept)
        words = sorted(listings)
        return {
            "names": encoded(name for name, _ in thesaurus),
            "words": encoded(words),
            **Ragged.pack("listings", [listings[word] for word in words]),
        }

    def of(self, words: Sequence[str]) -> list[list[int]]:
        """The concepts that list each word, or a lemma of it."""
        spellings = [
            (place, spelling)
            for place, forms in enumerate(wordnet.load().base_forms(words))
            for spelling in {words[place].casefold(), *forms}
        ]
        found, listed = self._listings.follow(*look_up(self._words, [s for _, s in spellings]))
        concepts: list[set[int]] = [set() for _ in words]
        for spelling, concept in zip(found.tolist(), listed.tolist(), strict=True):
            concepts[spellings[spelling][0]].add(concept)
        return [sorted(each) for each in concepts]


@cache
def load() -> Concepts:
    """Roget's heads, with profiles from WordNet's own text."""

    def build() -> store.Arrays:
        from chains.lexicon import profiles, roget  # scipy is slow to import

        heads = roget.read_heads()
        thesaurus = [(head.title, head.words) for head in heads]
        arrays = profiles.build(thesaurus, wordnet.load().sentences())
        return {**arrays, "relations": roget.relations(heads)}

    return Concepts(store.compiled(f"concepts-{FINGERPRINT}", build))


def saved_folder() -> Path:
    """Where `build_concepts` keeps a researcher's own, each in a folder of its name."""
    return config.home() / "concepts"
