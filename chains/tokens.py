"""What counts as a token, and which tokens are content words."""

import re

from chains.stop_words import STOP_WORDS

# Hyphens, apostrophes and the point in a number stay inside a token; a possessive 's does not.
TOKEN = re.compile(r"[^\W_]+(?:(?:-|['’](?![sS]\b)|(?<=\d)[.,](?=\d))[^\W_]+)*")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


def is_content(word: str) -> bool:
    """False for stop words, numbers, and single letters such as initials and variables."""
    return (
        word.casefold().replace("’", "'") not in STOP_WORDS
        and not word[0].isdigit()
        and _TWO_LETTERS.search(word) is not None
    )
