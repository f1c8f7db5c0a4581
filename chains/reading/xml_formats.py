"""GROBID's TEI, ParsCit's SectLabel XML, and the XML of CL-SciSumm."""

import html
import io
import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from chains.reading import limits
from chains.reading.characters import mend_characters, squeeze
from chains.reading.draft import NUMBERED, Draft, Piece, heading
from chains.reading.flow import Flow
from chains.reading.lines import Line
from chains.reading.notes import CAPTION
from chains.reading.plain import to_lines
from chains.reading.sentences import ends_sentence
from chains.reading.spelling import Vocabulary
from lexstudy.errors import Refusal

_ABSTRACT = Piece("heading", "Abstract")
_FORMULA = Piece("paragraph", "[…]")


def looks_like_xml(text: str) -> bool:
    return bool(re.match(r"\s*<(?:\?xml|!DOCTYPE|(?:TEI|PAPER|algorithms?|html)\b)", text))


def read_xml(text: str) -> Draft:
    root = _parse(text)
    if root.tag not in _READERS:
        raise Refusal(
            f"It is XML or HTML of an unknown kind (<{root.tag[:40]}>). "
            "The kinds read are GROBID TEI, ParsCit and CL-SciSumm."
        )
    title, pieces, authors = _READERS[root.tag](root)
    vocabulary = Vocabulary("\n".join(piece.text for piece in pieces))
    flow = Flow(vocabulary)
    for piece in pieces:
        text = vocabulary.drop_stray_hyphens(piece.text)
        if piece.kind != "paragraph" or CAPTION.match(text):
            flow.add(
                piece._replace(text=text, kind="heading" if piece.kind == "heading" else "aside")
            )
        elif flow.paragraph and _runs_on(flow.paragraph[-1], text):
            flow.continue_with(text)
        elif _is_prose(text):
            flow.start(text)
    return Draft(vocabulary.unwrap(title), flow.pieces(), list(filter(None, authors)))


def _parse(text: str) -> Element:
    """The tree, without namespaces."""
    depth = 0
    try:
        events = ElementTree.iterparse(io.StringIO(text.lstrip()), ("start", "end"))
        for count, (event, element) in enumerate(events):
            depth += 1 if event == "start" else -1
            limits.check(depth, limits.XML_DEPTH, "levels of XML nesting")
            limits.check(count // 2, limits.XML_ELEMENTS, "XML elements")
            element.tag = element.tag.rpartition("}")[2]
    except ParseError as error:
        raise Refusal(f"The XML is malformed or truncated: {error}.") from error
    except DefusedXmlException as error:
        raise Refusal("The XML declares entities, which are not read. Remove them.") from error
    return element


def _runs_on(before: str, text: str) -> bool:
    """These programs end a paragraph at every column, figure and formula."""
    if text == _FORMULA.text:
        return before != text and not ends_sentence(before)
    return (
        not ends_sentence(before)
        and (text[:1].islower() or before.endswith(("-", ",")))
        and _is_prose(text)
    )


def _is_prose(text: str) -> bool:
    line = Line(text)
    return line.wordiness > 0.45 and (line.has_grammar or line.ends_sentence)


def _text(element: Element | None) -> str:
    return mend_characters("".join(element.itertext())).strip() if element is not None else ""


def _tei(root: Element) -> Draft:
    for parent in root.iter():
        for mark in parent.findall("ref[@type='foot']"):
            mark.text = ""
        for sentence in parent.findall("s"):
            sentence.tail = " "
    abstract = [_tei_paragraph(p) for p in root.iterfind("teiHeader//abstract//p")]
    pieces = [_ABSTRACT, *abstract] if abstract else []
    for part in root.iterfind("text/*"):
        pieces += _tei_pieces(part) if part.tag != "front" else []
    authors = [
        squeeze(" ".join(map(_text, name)) or _text(name))
        for name in root.iterfind("teiHeader//sourceDesc//author/persName")
    ]
    return Draft(_text(root.find("teiHeader//titleStmt/title")), pieces, authors)


def _tei_pieces(parent: Element) -> Iterator[Piece]:
    for element in parent:
        match element.tag:
            case "div" | "list" if element.get("type") != "references":
                yield from _tei_pieces(element)
            case "head":
                number = element.get("n", "").rstrip(".")
                found = heading(
                    f"{number}. {_text(element)}"
                    if NUMBERED.match(f"{number}. x")
                    else _text(element)
                )
                if found.number or Line(found.text).wordiness > 0.7:
                    yield found
            case "p" | "item":
                yield _tei_paragraph(element)
            case "formula":
                yield _FORMULA
            case "note":
                yield Piece(
                    "aside", f"{mend_characters(element.get('n', ''))} {_text(element)}".strip()
                )
            case "figure" if _is_prose(caption := _text(element.find("figDesc"))):
                yield Piece("aside", caption)


def _tei_paragraph(element: Element) -> Piece:
    """GROBID leaves a space inside the brackets of a citation."""
    return Piece(
        "paragraph", re.sub(r"(?<=[(\[]) | (?=[.,;)](?: |$))", "", squeeze(_text(element)))
    )


def _parscit(root: Element) -> Draft:
    variant = root.find(".//algorithm[@name='SectLabel']/variant")
    if variant is None and (variant := root.find("variant")) is None:
        raise Refusal("The ParsCit XML has no SectLabel text. Run ParsCit with -m extract_all.")
    pieces: list[Piece] = []
    for element in variant:
        text = _text(element)
        match element.tag:
            case "sectionHeader" | "subsectionHeader" | "subsubsectionHeader":
                pieces.append(heading(text.replace("-\n", "")))
            case "bodyText" | "listItem" | "construct" if pieces or ends_sentence(text):
                pieces += _paragraphs(to_lines(text.split("\n"))[0])
            case "figureCaption" | "tableCaption" | "footnote" if pieces:
                pieces.append(Piece("aside", text))
            case "equation":
                pieces.append(_FORMULA)
    names = (re.split(r",|\band\b|\n", _text(author)) for author in variant.iterfind("author"))
    authors = [name.strip(" *∗†‡0123456789") for line in names for name in line]
    return Draft(_text(variant.find("title")), pieces, authors)


def _paragraphs(lines: Iterable[Line]) -> Iterator[Piece]:
    """ParsCit keeps the printed lines, and a short one ends its paragraph."""
    texts = "".join(
        line.text + ("\n\n" if line.short and line.ends_sentence else "\n") for line in lines
    )
    return (Piece("paragraph", text.strip()) for text in texts.split("\n\n"))


def _scisumm(root: Element) -> Draft:
    pieces = []
    for section in root:
        # Its quotation marks are escaped twice.
        sentences = [mend_characters(html.unescape(_text(s))) for s in section.iterfind("S")]
        title = squeeze(mend_characters(section.get("title", ""))).rstrip(". ")
        found = heading(re.sub(r"^Abstract (?=\d)", "", title))
        if section.tag == "ABSTRACT" and sentences:
            pieces.append(_ABSTRACT)
        elif Line(found.text).words:
            pieces.append(found)
        if sentences:
            pieces.append(
                Piece(
                    "paragraph",
                    " ".join(s for s in sentences if _is_prose(s) and not CAPTION.match(s)),
                )
            )
            pieces += [Piece("aside", s) for s in sentences if CAPTION.match(s)]
    return Draft(html.unescape(_text(root.find("S"))), pieces)


_READERS: dict[str, Callable[[Element], Draft]] = {
    "TEI": _tei,
    "algorithms": _parscit,
    "algorithm": _parscit,
    "PAPER": _scisumm,
}
