"""From printed lines to headings, paragraphs and asides, without tables, figures and formulas."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from chains.reading.draft import REFERENCES, Draft, Piece
from chains.reading.flow import Flow
from chains.reading.front import split_front, without_imprint
from chains.reading.headings import Heading, find_headings
from chains.reading.lines import BULLET, Line
from chains.reading.notes import Notes
from chains.reading.spelling import Vocabulary

_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d+(?: of \d+)?[ -]*")


def read_lines(lines: Sequence[Line], printed: bool) -> Draft:
    """Where the lines are not `printed` pages but typed, every one with words in it is kept."""
    vocabulary = Vocabulary("\n".join(line.text for line in lines))
    title, body = split_front(without_imprint(lines), vocabulary)
    headings = find_headings(body)
    notes = Notes(body)
    flow = Flow(vocabulary)
    starts = [found.lines.start for found in headings] + [len(body)]
    _read_section(body, range(starts[0]), notes, flow, printed)
    for found, (_, end) in zip(headings, pairwise(starts), strict=True):
        flow.add(found.piece)
        if not REFERENCES.fullmatch(found.piece.text):
            _read_section(body, range(_restore_rest(body, found), end), notes, flow, printed)
    return Draft(title, flow.pieces())


def _restore_rest(lines: list[Line], found: Heading) -> int:
    """Give a run-in heading's line back to the text, and say where the text starts."""
    if not found.rest:
        return found.lines.stop
    lines[found.lines[-1]] = replace(lines[found.lines[-1]], text=found.rest)
    return found.lines[-1]


def _read_section(lines: list[Line], span: range, notes: Notes, flow: Flow, printed: bool) -> None:
    # An abstract, or a whole section, may be in smaller type than the rest.
    first = next((lines[n] for n in span[:3] if lines[n].is_prose), None)
    smallest = min(0.93, first.size - 0.03) if first else 0.93
    last: Line | None = None  # the latest line of running text
    skipped: list[Line] = []
    n = span.start
    while n < span.stop:
        line = lines[n]
        if end := notes.end_of_note(n, mid_sentence=last is not None and not last.ends_sentence):
            end = min(end, span.stop)
            flow.add(Piece("aside", "\n".join(part.text for part in lines[n:end])))
            skipped.append(Line(""))
            n = end
            continue
        n += 1
        following = lines[n] if n < span.stop else None
        if printed:
            keep = line.size >= smallest and _is_text(line, last, bool(skipped), following)
        else:
            keep = _is_typed_text(line)
        if not keep:
            skipped.append(line)
            continue
        if (
            last
            and last.short
            and not last.ends_sentence
            and any(s.is_formula for s in skipped[:4])
        ):
            flow.continue_with("[…]")
        if last and _continues(last, line, bool(skipped)):
            flow.continue_with(line.text)
        else:
            flow.start(line.text)
        last, skipped = line, []


def _is_typed_text(line: Line) -> bool:
    if _PAGE_NUMBER.fullmatch(line.text):
        return False
    return line.wordiness > 0.5 or line.has_grammar or (line.ends_sentence and bool(line.words))


def _is_text(line: Line, last: Line | None, interrupted: bool, following: Line | None) -> bool:
    """A doubtful line is running text when it finishes a sentence, or stands among text."""
    if line.tabular or _PAGE_NUMBER.fullmatch(line.text):
        return False
    unfinished = last is not None and not last.short and not last.ends_sentence
    closes = line.ends_sentence or line.text.endswith(":")
    leads_on = following is not None and (
        following.is_prose or (following.ends_sentence and not following.spaced)
    )
    if last and unfinished and not interrupted and not line.spaced and not line.top:
        if line.page is not None or closes:
            return True
        if line.words and (
            last.text.endswith("-") or line.has_grammar or (leads_on and line.fill > 0.7)
        ):
            return True
    if line.is_prose:
        return (
            closes
            or leads_on
            or not line.short
            or (unfinished and not interrupted)
            or line.text.endswith(("-", ","))
        )
    if line.wordiness < 0.4 or not line.words:
        return False
    if closes:
        return (
            (unfinished and line.wordiness > 0.5)
            or (line.has_grammar and line.wordiness > 0.5)
            or (len(line.words) > 1 and line.wordiness == 1 and line.ends_sentence)
        )
    if BULLET.match(line.text) and not line.is_formula and line.wordiness > 0.6:
        return True
    return (
        not line.short
        and leads_on
        and (line.has_grammar or line.wordiness > 0.7 or line.page is not None)
    )


def _continues(last: Line, line: Line, interrupted: bool) -> bool:
    """Whether two lines belong to one paragraph."""
    if BULLET.match(line.text) and (
        last.short or last.ends_sentence or line.spaced or last.text[-1] in ":;"
    ):
        return False
    if line.text[0].islower():
        return not (last.ends_sentence and last.short) and not (
            line.spaced and last.short and not interrupted
        )
    if last.ends_sentence or last.text.endswith(":"):
        return not (
            last.short
            or line.indented
            or (line.spaced and not (interrupted and line.page is not None))
        )
    if last.text[-1] in "-,":
        return True
    return not (
        last.short
        and (
            interrupted or line.spaced or line.page is not None or last.fill < 0.5 or last.fill == 1
        )
    )
