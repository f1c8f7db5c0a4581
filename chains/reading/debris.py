"""Tell a section's running text from its notes, tables, figures and formulas."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from chains.reading.lines import BULLET, NO_LINE, Line, line_at
from chains.reading.notes import Notes
from chains.reading.spelling import Vocabulary

_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(?:page )?\d+(?: of \d+)?[-– ]*")
_LONGEST_INTERRUPTION = 150  # lines
_SMALLEST_TEXT = 0.78


class Part(NamedTuple):
    role: Literal["text", "note", "debris"]
    line: Line


class Sorter:
    """Where the lines are not `printed` but typed, every one with words in it is text."""

    def __init__(self, lines: Sequence[Line], vocabulary: Vocabulary, printed: bool) -> None:
        self._lines = lines
        self._vocabulary = vocabulary
        self._printed = printed
        self._notes = Notes(lines)

    def parts(self, section: range) -> Iterator[Part]:
        lines = self._lines
        floats = set(self._floats(section))
        last, last_at = NO_LINE, section.start - 1  # the latest line of running text
        n = resumes = section.start
        while n < section.stop:
            line = lines[n]
            completes_word = n == resumes > last_at + 1
            if not completes_word and (end := self._notes.end_of_note(n)):
                end = min(end, resumes if resumes > n else section.stop)
                yield Part("note", Line("\n".join(part.text for part in lines[n:end])))
                n = end
                continue
            if n < resumes or n in floats or _PAGE_NUMBER.fullmatch(line.text):
                is_text = completes_word
            elif self._printed:
                following = lines[n + 1] if n + 1 < section.stop else NO_LINE
                is_text = completes_word or _is_printed_text(line, last, n > last_at + 1, following)
            else:
                is_text = _is_typed_text(line)
            yield Part("text" if is_text else "debris", line)
            if is_text:
                last, last_at, resumes = line, n, self._end_of_word(n, section)
            n += 1

    def _end_of_word(self, n: int, section: range) -> int:
        """The next line of text. After a broken word, it is the one that completes the word."""
        lines, following = self._lines, line_at(self._lines, n + 1)
        if not (self._printed and lines[n].text.endswith("-")):
            return n + 1
        runs_on = following.text[:1].islower() and following.has_grammar
        if runs_on and not (following.top or following.spaced):
            return n + 1
        in_caption = False
        for later in range(n + 1, min(section.stop, n + _LONGEST_INTERRUPTION)):
            if self._vocabulary.completes(lines[n].text, lines[later].text):
                return later
            line = lines[later]
            in_caption = in_caption or self._notes.is_caption(later)
            if not in_caption and _fills_column(line) and (line.in_pdf or line.fill < 1.12):
                break  # the text has resumed, so the word is a name or a term
            in_caption = in_caption and not (line.short or line.ends_sentence)
        return n + 1

    def _floats(self, section: range) -> Iterator[int]:
        """A table or figure lies between its caption and the nearest paragraph."""
        lines = self._lines
        for caption in filter(self._notes.is_caption, section if self._printed else ()):
            after = self._notes.end_of_note(caption) or caption
            for step, start, stop in (
                (-1, caption - 1, section.start - 1),
                (1, after, section.stop),
            ):
                for n in range(start, stop, step):
                    other_column = lines[n + (step < 0)].top
                    if other_column or self._notes.is_caption(n) or self._is_in_paragraph(n):
                        break
                    if lines[n].is_small or not _may_end_paragraph(lines[n]):
                        yield n

    def _is_in_paragraph(self, n: int) -> bool:
        above, line, below = (line_at(self._lines, m) for m in (n - 1, n, n + 1))
        if _fills_column(line):
            in_company = any(
                _fills_column(other) or _is_sentence(other) for other in (above, below)
            )
            return in_company or (line.in_pdf and not line.is_small)
        ends_one = _fills_column(above) and (line.closes or line.is_prose) and not line.spaced
        starts_one = _fills_column(below) and below.text[0].islower() and line.fill > 0.7
        return ends_one or (starts_one and line.wordiness > 0.6)


def _fills_column(line: Line) -> bool:
    if line.is_small:
        return line.is_prose and abs(line.fill - 1) < 0.02
    return line.is_prose and not line.short and 0.78 < line.fill < 1.25


def _is_sentence(line: Line) -> bool:
    return line.ends_sentence and bool(line.words)


def _may_end_paragraph(line: Line) -> bool:
    return _is_sentence(line) and (line.has_grammar or line.text[0].islower())


def _is_typed_text(line: Line) -> bool:
    tokens = line.text.split()
    numbers = sum(token.lstrip("(-+")[:1].isdigit() for token in tokens)
    is_table_row = numbers >= max(2, len(tokens) / 2) and not _is_sentence(line)
    return any(map(str.isalpha, line.text)) and not is_table_row


def _is_printed_text(line: Line, last: Line, interrupted: bool, following: Line) -> bool:
    """A doubtful line is text when it goes on with a sentence, or starts one."""
    unfinished = not (last.short or last.closes)
    if line.tabular or (line.size < _SMALLEST_TEXT and not line.is_set_like(last)):
        return False
    if unfinished and not (interrupted or line.spaced or line.top):
        return line.in_pdf or line.closes or (bool(line.words) and _goes_on(line, last, following))
    if unfinished and line.size < last.size - 0.05:
        return False
    leads_on = following.is_prose or (following.ends_sentence and not following.spaced)
    if line.is_prose and (line.closes or not line.short or line.text[-1] in "-,"):
        return True
    if not line.short and leads_on and len(line.words) > 1:
        return line.in_pdf or line.wordiness > (0.4 if line.has_grammar else 0.7)
    if line.ends_sentence and line.words and last.is_prose and not (last.closes or interrupted):
        return True
    if line.wordiness <= 0.5:
        return False
    if unfinished:
        return (line.closes and not BULLET.match(line.text)) or (line.is_prose and leads_on)
    if line.closes:
        return line.has_grammar or (
            line.wordiness == 1 and line.ends_sentence and len(line.words) > 1
        )
    starts_sentence = leads_on and line.fill > 0.6 and following.text[0].islower()
    is_item = BULLET.match(line.text) and not line.is_formula and not line.is_small
    return (
        starts_sentence
        or bool(is_item)
        or (line.is_prose and not line.is_small and (leads_on or not interrupted))
    )


def _goes_on(line: Line, last: Line, following: Line) -> bool:
    """In a text file, where nothing shows that a table has begun."""
    leads_on = following.is_prose or following.ends_sentence
    return (
        last.text.endswith("-")
        or (line.has_grammar and line.wordiness > 0.4)
        or (leads_on and line.fill > 0.7)
    )
