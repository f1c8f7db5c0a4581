"""The wording around a gap: "however" goes on with a topic, and "in this section" opens one."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from segmentation.text import Text

# Case and apostrophes are dropped, so that tokenised or lower-cased text gives the same words.
# Most marks are too, as they say more about how a text was extracted than about its topics.
_WORD = re.compile(r'[^\W_]+|[":(=]')
_QUOTE = re.compile("[“”]|``|''")

# Each kind of cue, by its unit's place (0 follows the gap, -1 comes before it), and its value.
# A greater value lets that kind earn greater weights.
_VALUES = {
    (-2, "first"): 0.2,
    (-2, "word"): 0.1,
    (-1, "first"): 0.3,
    (-1, "opening"): 0.2,
    (-1, "early"): 0.15,
    (-1, "word"): 0.15,
    (-1, "pair"): 0.15,
    (0, "first"): 0.6,
    (0, "opening"): 0.4,
    (0, "early"): 0.3,
    (0, "word"): 0.2,
    (0, "pair"): 0.2,
    (1, "first"): 0.3,
}
_EARLY = 6  # words
_USUAL_WORDS = 20  # in a unit. In a longer one, each word counts for less.


def cues(text: Text) -> Iterator[dict[str, float]]:
    """For each gap, features such as `0 opening: in this` and their values."""
    units = [_wording(unit) for unit in text.units]
    for gap in range(1, len(units)):
        found: dict[str, float] = {}
        for (place, kind), value in _VALUES.items():
            if 0 <= gap + place < len(units):
                phrases = units[gap + place][kind]
                if kind in ("word", "pair"):
                    value *= math.sqrt(_USUAL_WORDS / (len(phrases) + 5))
                found |= {f"{place} {kind}: {phrase}": value for phrase in phrases}
        yield found


def _wording(unit: str) -> dict[str, set[str]]:
    words = ["0" if w[0].isdigit() else w for w in _WORD.findall(_QUOTE.sub('"', unit.casefold()))]
    return {
        "first": set(words[:1]),
        "opening": {" ".join(words[:2]), " ".join(words[:3])},
        "early": set(words[:_EARLY]),
        "word": set(words),
        "pair": set(map(" ".join, pairwise(words))),
    }
