"""Text files: prose as people type it, and pages as extractors and OCR leave them."""

import re
from collections import Counter
from itertools import pairwise

from chains.reading.characters import squeeze
from chains.reading.draft import Draft
from chains.reading.layout import read_lines
from chains.reading.lines import Line, check_legible
from chains.reading.sentences import ends_sentence, split_sentences
from chains.reading.spelling import Vocabulary

_WIDEST_COLUMN = 135  # characters
_FEWEST_PRINTED_LINES = 40
_LINE_NUMBERS = [re.compile(r"^\s*(\d{1,5})(?:\s|$)"), re.compile(r"\s(\d{1,5})\s*$")]
# The ACL Anthology Reference Corpus has "?" for every character outside ASCII.
_LOST_CHARACTERS = [
    (re.compile(r"(?<=\w)\?(?=(?:s|t|ll|re|ve)\b)"), "’"),
    (re.compile(r"(?<=\d)\?(?=\d)"), "–"),
    (re.compile(r"(?<![^\s(\[])\?\??(?=\w)([^?]{1,200})(?<=\S)\?\??(?!\w)"), r"“\1”"),
    (re.compile(r"(?m)^\? "), "• "),
    (re.compile(r"(?<=[a-z])\?\?(?=[a-z])"), "i"),
    (re.compile(r"(?<=[aeoucn])\?(?=[a-z])|(?<![^\s(])\?+(?=\w)"), ""),
    (re.compile(r"(?<=\s)\?+(?=\s)"), "·"),
]


def read_plain(text: str) -> Draft:
    check_legible(text.split())
    if len(re.findall(r"[\s\w]\?[a-z]", text)) >= 3 and not re.search("[“”‘’]", text):
        for lost, restored in _LOST_CHARACTERS:
            text = lost.sub(restored, text)
    rows = _without_line_numbers(text.split("\n"))
    if any(map(_may_be_split, rows)):
        vocabulary = Vocabulary(text)
        rows = [vocabulary.close_up(row) if _may_be_split(row) else row for row in rows]
    lines, wrapped = to_lines(rows)
    return read_lines(lines, printed=wrapped and len(lines) >= _FEWEST_PRINTED_LINES)


def to_lines(rows: list[str]) -> tuple[list[Line], bool]:
    """The lines, and whether they were wrapped at a margin or each hold whole sentences."""
    texts = [squeeze(row) for row in rows]
    filled = [text for text in texts if text]
    if not filled:
        return [], False
    # The median over characters, not lines, which a long table would outnumber.
    lengths = sorted(len(text) for text in filled for _ in range(len(text) // 10 + 1))
    width = lengths[len(lengths) // 2]
    full = [text for text in filled if len(text) >= 0.8 * width]
    wrapped = width <= _WIDEST_COLUMN and sum(map(ends_sentence, full)) <= len(full) / 2
    sentence_a_line = not wrapped and sum(len(split_sentences(t)) for t in full) < 1.5 * len(full)
    double_spaced = wrapped and sum(bool(a and b) for a, b in pairwise(texts)) < len(filled) / 10

    heads = _running_heads(texts) if wrapped else set()
    lines = []
    blanks, last_indent = 0, 0
    for row, text in zip(rows, texts, strict=True):
        if not text or _without_numbers(text) in heads:
            blanks += 1
            continue
        indent = len(row.expandtabs(4)) - len(row.expandtabs(4).lstrip())
        if wrapped:
            fill, short = len(text) / width, len(text) < 0.85 * width
        else:
            fill, short = min(1, len(text) / 100), not (sentence_a_line and ends_sentence(text))
        lines.append(Line(text, fill, short, indent > last_indent + 1, blanks > double_spaced))
        blanks, last_indent = 0, indent
    return lines, wrapped


def _may_be_split(row: str) -> bool:
    """OCR breaks up widely set words: those in headings, and in lines with wide spaces."""
    return (
        row.endswith(" ") and len(row) < _WIDEST_COLUMN and (len(row) < 25 or "  " in row.strip())
    )


def _without_line_numbers(rows: list[str]) -> list[str]:
    for pattern in _LINE_NUMBERS:
        found = [(n, match) for n, row in enumerate(rows) if (match := pattern.search(row[:500]))]
        # Each counts the lines since the last, which the numbers of lists and sections do not.
        counting = {
            n
            for (i, a), (j, b) in pairwise(found)
            if int(b[1]) - int(a[1]) in (1, 5) and j - i <= 2 * (int(b[1]) - int(a[1]))
            for n in (i, j)
        }
        if len(counting) >= max(4, sum(map(bool, rows)) / 6):
            rows = [pattern.sub("", row) if n in counting else row for n, row in enumerate(rows)]
    return rows


def _running_heads(texts: list[str]) -> set[str]:
    """Lines that recur beside a page number, or bear one, or recur a page apart."""
    filled = [text for text in texts if text]
    places: dict[str, list[int]] = {}
    beside_number: Counter[str] = Counter()
    for n, text in enumerate(filled):
        key = _without_numbers(text)
        if " " in key and not key[0].islower() and not re.match(r"Table|Fig", key):
            places.setdefault(key, []).append(n)
            beside_number[key] += any(other.isdigit() for other in filled[max(0, n - 1) : n + 2])
    return {
        key
        for key, at in places.items()
        if (beside_number[key] > max(1, len(at) / 2))
        or (len(at) > 2 and min(b - a for a, b in pairwise(at)) > 8 and not ends_sentence(key))
    }


def _without_numbers(text: str) -> str:
    return re.sub(r"\d+", "0", text)
