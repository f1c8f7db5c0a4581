"""Content words that turn up under any topic. C99 needs a longer stop list than chains do: it
has no idf, and ranking makes one shared word count as much as several."""

_VERBS = """
    allow appear ask became become began begin begun bring brought call came come consider find
    found gave get give given go goes gone got held help hold keep kept knew know known let look
    made make mean meant need provide put said saw say see seem seen show shown take taken tell
    think thought told took try turn use want went
"""
_ADJECTIVES = """
    able available best better big certain clear different early former full good great high
    important large last late later latter likely little long low main major necessary new next
    old particular possible right similar small sure whole
"""
_ADVERBS = """
    actually ago apparently away back especially far merely mostly nearly obviously probably really
    relatively simply soon usually
"""
_NOUNS = """
    case course day end example fact kind lot mr mrs number part place sort thing time way year
"""
_FRAGMENTS = "ll re ve"  # of contractions, in text that comes tokenised

VAGUE_WORDS = " ".join([_VERBS, _ADJECTIVES, _ADVERBS, _NOUNS, _FRAGMENTS]).split()
