"""The wording that a new study starts with, and the settings of Marathe's (2009) two studies."""

from typing import Any

INSTRUCTIONS = """\
A lexical chain is a group of words from one text that are related in meaning. You will read \
texts in which the main chains are highlighted, each with its own colour and number, and judge \
how good those chains are.

Words can be related in any way that is clear to you: the same or a similar meaning (car, \
automobile), part and whole (wheel, car), kind (car, vehicle), or simply belonging together \
(car, drive).

Judge each text by itself. There are no right answers: we want your own opinion."""

PRESETS: dict[str, dict[str, Any]] = {
    "main": {"scale_max": 7, "scale_step": 1, "circles": True, "low_label": "very poor"},
    "pilot": {"scale_max": 4, "scale_step": 0.5, "circles": False, "low_label": "poor"},
}


def default_criteria() -> list[dict[str, str]]:
    return [
        {"name": "coherence", "question": "Are the words in each chain clearly related?"},
        {"name": "coverage", "question": "Do the chains hold all the words they should?"},
    ]
