"""Find the lines that are headings."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chains.reading.draft import NUMBERED, REFERENCES, Piece, heading
from chains.reading.lines import BULLET, Line
from chains.reading.notes import CAPTION
from chains.stop_words import STOP_WORDS

_USUAL = re.compile(
    r"(?i)(?:abstract|introduction|conclusions?|acknowledge?ments?|limitations"
    r"|ethic(?:s statement|al considerations))[.:]?"
)
_USUAL_IF_UNNUMBERED = re.compile(
    r"(?i)background|related work|(?:materials and )?methods?|experiments|results"
    r"|(?:general |results and )?discussion|summary"
)
_APPENDIX = re.compile(r"(?i:appendix|appendices)\b(?: [A-Z1-9]\b)?[.:]?(?: [A-Z].{0,80})?")
_LETTERED = re.compile(r"([A-H](?:\.\d\d?)*)\.? ([A-Z].*)")
_NUMBER_ALONE = re.compile(r"(?:(?i:chapter) )?(\d\d?(?:\.\d\d?)*)\.?")
_RUN_IN = re.compile(r"([^.]{3,80}[^.\d ])[.:] ([A-Z].*)")
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
_NOWHERE = Line("", fill=0, short=True)


class Heading(NamedTuple):
    piece: Piece
    lines: range
    rest: str = ""  # the text that follows a run-in heading on its line


class _Outline(NamedTuple):
    """A sequence of numbered headings, linked from last to first."""

    score: float
    last: Heading | None = None
    before: "_Outline | None" = None
    dotted: bool | None = None  # whether its sections are "1." or "1"


def find_headings(lines: Sequence[Line]) -> list[Heading]:
    numbered = _best_outline(lines)
    taken = {n for found in numbered for n in found.lines}
    others = []
    in_references = False
    for n in range(len(lines)):
        if n not in taken and (found := _unnumbered(lines, n, len(numbered) > 2, in_references)):
            others.append(found)
            taken.update(found.lines)
            in_references = REFERENCES.fullmatch(found.piece.text) is not None
    return sorted(numbered + others, key=lambda found: found.lines.start)


def _best_outline(lines: Sequence[Line]) -> list[Heading]:
    """Lists, tables and footnotes begin with numbers too, but only headings count up all through.

    Dynamic programming finds the likeliest sequence in which each number may follow the last.
    """
    candidates = list(filter(None, (_numbered(lines, n) for n in range(len(lines)))))
    if sum(lines[found.lines[0]].stands_out for found, _ in candidates) > 2:
        candidates = [(f, score - 3 * _looks_plain(lines, f)) for f, score in candidates]
    best_under: dict[tuple[int, ...], _Outline] = {(): _Outline(0)}  # by how its last number starts
    best_at: dict[tuple[int, ...], _Outline] = {(): _Outline(0)}  # by its whole last number
    for found, score in candidates:
        label = found.piece.number
        number = (
            (_ROMAN.index(label) + 1,) if label in _ROMAN else tuple(map(int, label.split(".")))
        )
        dotted = lines[found.lines[0]].text.startswith(f"{label}. ") if len(number) == 1 else None
        options = [_Outline(score - 3, found, None, dotted)]
        for earlier, is_parent, missing in _predecessors(number):
            if before := (best_at if is_parent else best_under).get(earlier):
                clash = {dotted, before.dotted} == {True, False}
                style = before.dotted if before.dotted is not None else dotted
                options.append(
                    _Outline(before.score + score - missing - clash, found, before, style)
                )
        outline = max(options, key=lambda option: option.score)
        places = [(best_under, number[:depth]) for depth in range(len(number) + 1)]
        for table, key in [*places, (best_at, number)]:
            if key not in table or outline.score > table[key].score:
                table[key] = outline
    headings = []
    link: _Outline | None = best_under[()]
    while link and link.last:
        headings.append(link.last)
        link = link.before
    return headings[::-1]


def _predecessors(number: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], bool, int]]:
    """What may come before: a number, whether it is the parent, and how many would be missing."""
    missing = 0
    while number and missing < 4:
        *parent, last = number
        for skipped in range(min(last, 3)):
            yield (*parent, last - 1 - skipped), False, missing + skipped
        yield tuple(parent), True, missing + max(0, last - 1)
        missing += max(1, last)
        number = tuple(parent)


def _numbered(lines: Sequence[Line], n: int) -> tuple[Heading, float] | None:
    """The heading that may start at this line, and how much it looks like one."""
    line, first = lines[n], n
    if match := NUMBERED.fullmatch(line.text):
        number, text = match.groups()
    elif (match := _NUMBER_ALONE.fullmatch(line.text)) and n + 1 < len(lines):
        n += 1
        line, number, text = lines[n], match[1], lines[n].text
    else:
        return None
    if not (number[0].isdigit() or number in _ROMAN) or line.tabular or ". . ." in text:
        return None
    run_in = _RUN_IN.fullmatch(text) if "." in number and not line.stands_out else None
    if run_in and not line.short and (". " in text or not Line(run_in[2]).is_title_case):
        found = Heading(heading(run_in[1], number), range(first, n + 1), run_in[2])
        return found, 1.5 if run_in[1][0].isupper() else -1
    end = _end_of_heading(lines, n)
    title = Line("\n".join([text, *(more.text for more in lines[n + 1 : end])]))
    if not title.words or len(title.text) > 160 or CAPTION.match(text):
        return None
    previous = lines[first - 1] if first else _NOWHERE
    following = lines[end] if end < len(lines) else _NOWHERE
    score = (
        2 * line.stands_out
        + (title.is_title_case or "." in number)
        + 0.5 * (previous.ends_sentence or lines[first].spaced or not first)
        + (1 if _opens_section(lines, end) else -1.5)
        + 2 * bool(_USUAL.fullmatch(text) or REFERENCES.fullmatch(text))
        - 3 * (not text.lstrip("\"'“‘(")[:1].isupper() and not line.stands_out)
        - 2 * (title.wordiness < 0.5 or title.is_formula)
        - 2 * (title.text[-1] in ".,;:-" or following.text[:1].islower())
        - 1.5 * (not lines[end - 1].short and not title.is_title_case)
        - 2 * (line.size < 0.88)
        - 1.25 * (first < n)
    )
    return Heading(Piece("heading", title.text.rstrip("."), number), range(first, end)), score


def _looks_plain(lines: Sequence[Line], found: Heading) -> bool:
    """Where other headings stand out, only the lower levels may be set like the text."""
    return not lines[found.lines[-1]].stands_out and "." not in found.piece.number


def _end_of_heading(lines: Sequence[Line], n: int) -> int:
    """A long heading wraps on to further lines."""
    end = n + 1
    while end < min(n + 3, len(lines)):
        last, line = lines[end - 1], lines[end]
        if NUMBERED.match(line.text) or not line.words or last.ends_sentence:
            break
        if lines[n].stands_out:
            wraps = line.is_set_like(lines[n]) and not line.spaced and last.fill > 0.5
        else:
            unfinished = last.text[-1] in "-:," or last.text.split()[-1].lower() in STOP_WORDS
            wraps = (
                last.fill > 0.55
                and line.fill < 0.9
                and not (line.spaced or line.ends_sentence or line.text.endswith(":"))
                and (unfinished or line.is_title_case or line.text[0].islower())
                and (_opens_section(lines, end + 1) or line.fill > 0.55)
                and (line.is_title_case or not line.is_prose or line.text[0].islower())
            )
        if not wraps:
            break
        end += 1
    return end


def _opens_section(lines: Sequence[Line], n: int) -> bool:
    """Whether a sentence, or a subsection, starts here."""
    if n >= len(lines) or lines[n].text[0].islower():
        return False
    line = lines[n]
    is_sentence = line.ends_sentence and line.wordiness > 0.6 and len(line.words) > 1
    is_subsection = re.match(r"[\dA-H]\d?(\.\d)*\.1\b\.?( [A-Z]|$)", line.text) is not None
    return is_sentence or is_subsection or any(other.is_prose for other in lines[n : n + 2])


def _unnumbered(
    lines: Sequence[Line], n: int, numbered: bool, in_references: bool
) -> Heading | None:
    line = lines[n]
    if not line.text[0].isupper() or line.tabular or len(line.text) > 120:
        return None
    if REFERENCES.fullmatch(line.text) or _USUAL.fullmatch(line.text):
        if line.stands_out or (line.text[-1] != "." and _stands_alone(lines, n)):
            return Heading(heading(line.text.rstrip(".:")), range(n, n + 1))
        return None
    if line.is_prose and not line.stands_out and not line.short:
        return None
    end = _end_of_heading(lines, n) if line.stands_out else n + 1
    title = Line("\n".join(part.text for part in lines[n:end]))
    if CAPTION.match(line.text) or title.text[-1] in ".,;:" or title.is_formula:
        return None
    lettered = _LETTERED.fullmatch(title.text.replace("\n", " "))
    apart = line.spaced or line.top or n == 0
    if _APPENDIX.fullmatch(line.text) and (line.stands_out or line.short):
        return Heading(heading(title.text), range(n, end))
    if lettered and (in_references or numbered):
        is_subsection = "." in lettered[1] and title.is_title_case and _opens_section(lines, end)
        if line.stands_out or is_subsection:
            return Heading(heading(lettered[2], lettered[1]), range(n, end))
    following = lines[end] if end < len(lines) else _NOWHERE
    opens = _opens_section(lines, end) and not following.is_small and not following.tabular
    if line.page is not None:
        opens = opens or (following.stands_out and _opens_section(lines, end + 1))
        marked = line.stands_out or (
            line.short and (line.italic or line.text.isupper()) and not numbered
        )
        marked = marked and apart and line.size > 0.88
    else:
        after_stop = n == 0 or lines[n - 1].ends_sentence or len(lines[n - 1].words) < 8
        marked = apart and after_stop and line.short and len(line.words) < 9
        marked = marked and not (numbered or in_references or line.ends_sentence)
    usual = not (numbered or in_references) and _USUAL_IF_UNNUMBERED.fullmatch(line.text)
    if (marked or usual) and opens and title.wordiness > 0.6 and not CAPTION.match(following.text):
        return None if BULLET.match(line.text) else Heading(heading(title.text), range(n, end))
    return None


def _stands_alone(lines: Sequence[Line], n: int) -> bool:
    """Not the label of a table's column: text follows, be it prose or a reference."""
    return any(len(line.words) > 3 or line.ends_sentence for line in lines[n + 1 : n + 4])
