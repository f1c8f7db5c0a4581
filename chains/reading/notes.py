"""Captions and footnotes: where they start, and where the running text takes over again."""

import re
from collections.abc import Sequence

from chains.reading.lines import Line

CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Algorithm|Listing) ?"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)*+[a-z]?|[IVX]+)( ?[:.|—–](?: |$)|:|$| (?=[A-Z]))"
)
_FOOTNOTE = re.compile(r"(\d\d?)(\.? )?(?=[A-Z“\"(]|http|www)|[*∗†‡§]+ ?(?=[A-Z])")
_LONGEST = 14  # lines, where nothing but the wording shows the end


class Notes:
    """Asked about lines in order, since footnotes are known by counting up."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.footnotes = 0

    def end_of_note(self, n: int, mid_sentence: bool) -> int | None:
        """Where the note that starts at line `n` ends, if one does."""
        line = self.lines[n]
        if not (self._is_caption(n) or self._is_footnote(n)):
            return None
        return self._end_in_pdf(n) if line.page is not None else self._end_in_text(n, mid_sentence)

    def _is_caption(self, n: int) -> bool:
        line, above = self.lines[n], self.lines[n - 1]
        label = CAPTION.match(line.text)
        if not label:
            return False
        # A sentence may wrap just before its last words, "Table 2."
        runs_on = n and above.is_prose and not (above.short or above.ends_sentence)
        return ":" in label[1] or not runs_on or line.spaced or line.top or line.is_small

    def _is_footnote(self, n: int) -> bool:
        line = self.lines[n]
        mark = _FOOTNOTE.match(line.text)
        if line.page is not None:
            marked = mark or re.match(r"\d\d? ?[a-z]{2}", line.text)
            return bool(marked) and line.is_small and not line.tabular and self._is_at_foot(n)
        if not mark or (line.wordiness < 0.5 and not re.search("http|www", line.text)):
            return False
        if not mark[1]:
            return line.is_prose and not line.text.startswith("* ")
        step = int(mark[1]) - self.footnotes
        if mark[2]:
            page_ends = any(other.text.isdigit() for other in self.lines[n + 1 : n + _LONGEST])
            found = (
                step in (1, 2) and mark[2] == " " and (page_ends or line.spaced or line.fill > 1.08)
            )
        else:
            found = -2 < step < 5 and not re.match(r"\d+[B-HJ-Z]\b", line.text)
        if found:
            self.footnotes = int(mark[1])
        return found

    def _is_at_foot(self, n: int) -> bool:
        for line in self.lines[n + 1 : n + 40]:
            if line.top or line.text.isdigit():
                break
            if (not line.is_small and line.is_prose) or CAPTION.match(line.text):
                return False
        return True

    def _end_in_pdf(self, n: int) -> int:
        first = self.lines[n]
        for end in range(n + 1, len(self.lines)):
            last, line = self.lines[end - 1], self.lines[end]
            label_alone = end == n + 1 and len(last.words) == 1
            if line.top or line.tabular or (line.spaced and not label_alone):
                return end
            if (line.size > first.size + 0.05 and line.words) or (
                last.short and not label_alone and (last.ends_sentence or last.fill < 0.6)
            ):
                return end
            if last.ends_sentence and _FOOTNOTE.match(line.text):
                return end
        return len(self.lines)

    def _end_in_text(self, n: int, mid_sentence: bool) -> int:
        lines = self.lines
        # Notes are set smaller or wider than the text, so their full lines hold more.
        measure = lines[n].fill
        for end in range(n + 1, min(n + _LONGEST, len(lines))):
            last, line = lines[end - 1], lines[end]
            if end == n + 1 and len(last.words) == 1 and CAPTION.fullmatch(last.text):
                measure = line.fill
                continue
            if line.text.isdigit() or CAPTION.match(line.text):
                return end
            stops_early = last.short or last.fill < 0.85 * measure
            if last.ends_sentence:
                back_to_text = (
                    measure > 1.12 and line.fill < 0.9 * measure and not line.ends_sentence
                )
                next_note = _FOOTNOTE.match(line.text)
                if (
                    stops_early
                    or line.spaced
                    or line.text[0].islower()
                    or back_to_text
                    or next_note
                ):
                    return end
            elif last.text[-1] not in "-,":
                narrower = line.fill < 0.8 * measure and not (line.ends_sentence or line.short)
                if (
                    (stops_early and not (line.ends_sentence and line.short))
                    or narrower
                    or line.wordiness < 0.3 > line.ends_sentence
                ):
                    return end
        return len(lines) if n + _LONGEST >= len(lines) and not mid_sentence else n + 1
