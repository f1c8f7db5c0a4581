"""Captions and footnotes: where they start, and where the running text takes over again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chains.reading.lines import Line, line_at

CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Algorithm|Listing) ?"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)*+[a-z]?|[IVX]+)( ?[:.|—–](?: |$)|:|$| (?=[A-Z]))"
)
_FOOTNOTE = re.compile(r"(\d\d?)(\.? )?(?=[A-Z“\"(]|http|www)|[*∗†‡§]+ ?(?=[A-Z])")
_ENDS_IN_URL = re.compile(r"(?:http|www\.)\S{1,200}$")
_LONGEST = 14  # lines, in a text file


class Notes:
    """Asked about lines in order, since footnotes are known by counting up."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._last_footnote = 0

    def end_of_note(self, n: int) -> int | None:
        """Where the note that starts at line `n` ends, if one does."""
        lines, in_pdf = self.lines, self.lines[n].in_pdf
        is_footnote = self._is_footnote_in_pdf if in_pdf else self._is_footnote_in_text
        if not (self.is_caption(n) or is_footnote(n)):
            return None
        # A label such as "Table 1" may have a line to itself.
        label_alone = lines[n].text.isdigit() or CAPTION.fullmatch(lines[n].text)
        first = n + 1 if label_alone and n + 1 < len(lines) else n
        for end in range(first + 1, min(len(lines), n + (3 if in_pdf else 1) * _LONGEST)):
            if (_ends_in_pdf if in_pdf else _ends_in_text)(
                lines[first], lines[end - 1], lines[end]
            ):
                return end
        return len(lines) if n + _LONGEST >= len(lines) else first + 1

    def is_caption(self, n: int) -> bool:
        line = self.lines[n]
        if not (label := CAPTION.match(line.text)):
            return False
        # A sentence may wrap just before its last words, "Table 2."
        above = line_at(self.lines, n - 1)
        runs_on = above.is_prose and not (above.short or above.ends_sentence)
        return ":" in label[1] or not runs_on or line.spaced or line.top or line.is_small

    def _is_footnote_in_pdf(self, n: int) -> bool:
        line, above = self.lines[n], line_at(self.lines, n - 1)
        if not (line.is_small and (line.has_grammar or re.search(r"http|www|\.$", line.text))):
            return False
        # The end of a long footnote has no mark, and opens the next column's notes.
        under_text = above.size > line.size + 0.05 and not above.stands_out
        carried_over = line.spaced and under_text and (above.is_prose or above.closes)
        return bool(carried_over or _FOOTNOTE.match(line.text)) and self._is_at_foot(n)

    def _is_footnote_in_text(self, n: int) -> bool:
        line, following = self.lines[n], line_at(self.lines, n + 1)
        alone = line.text.isdigit() and following.fill > 1.1  # a mark on a line of its own
        if alone:
            line = replace(following, text=f"{line.text} {following.text}")
        mark = _FOOTNOTE.match(line.text)
        if not mark or (line.wordiness < 0.5 and not re.search("http|www", line.text)):
            return False
        number, gap = mark.groups()
        if not number:
            return line.is_prose and not line.text.startswith("* ")
        step = int(number) - self._last_footnote
        if gap:
            page_ends = any(other.text.isdigit() for other in self.lines[n + 1 : n + _LONGEST])
            found = step in (1, 2) and gap == " " and (page_ends or line.spaced or line.fill > 1.08)
        else:
            found = -2 < step < 5 and not re.match(r"\d+[B-HJ-Z]\b", line.text)  # as in "3D"
        if found:
            self._last_footnote = int(number)
        return found

    def _is_at_foot(self, n: int) -> bool:
        for line in self.lines[n + 1 : n + 40]:
            if line.top or line.text.isdigit():
                break
            if (not line.is_small and line.is_prose) or CAPTION.match(line.text):
                return False
        return True


def _ends_in_pdf(first: Line, last: Line, line: Line) -> bool:
    if line.top or line.tabular or line.spaced or (line.size > first.size + 0.05 and line.is_prose):
        return True
    if last.ends_sentence and (_FOOTNOTE.match(line.text) or last.short):
        return True
    # The lines of a centred caption may be short, but a table's header has no grammar.
    may_be_header = last.short or line.indented
    return may_be_header and not (line.has_grammar or line.ends_sentence or "http" in line.text)


def _ends_in_text(first: Line, last: Line, line: Line) -> bool:
    """Notes are set smaller or wider than the text, so their full lines hold more."""
    next_mark = _FOOTNOTE.match(line.text)
    if line.text.isdigit() or CAPTION.match(line.text) or (next_mark and not next_mark[2]):
        return True
    if _ENDS_IN_URL.search(last.text) and " " in line.text and line.fill < 1.1:
        return True
    if min(last.fill, line.fill) > 1.3 and line.is_prose:
        return False
    stops_early = last.short or last.fill < 0.85 * first.fill
    narrower = first.fill > 1.12 and line.fill < 0.88 * first.fill and not line.ends_sentence
    if last.ends_sentence:
        return bool(stops_early or narrower or next_mark or line.spaced or line.text[0].islower())
    if last.text[-1] in "-," or (line.ends_sentence and (line.short or not stops_early)):
        return False
    return (
        stops_early
        or (narrower and not line.short)
        or line.wordiness < 0.3
        or (line.short and line.is_title_case)
    )
