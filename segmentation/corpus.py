"""Files and folders as a corpus of samples."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from chains.reading import decode, read_bytes
from lexstudy.errors import Refusal
from segmentation import formats
from segmentation.sample import Sample


@dataclass
class Corpus:
    samples: list[Sample] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # why each file could not be used

    def checked(self) -> "Corpus":
        if not self.samples:
            causes = [f" {name}: {cause}" for name, cause in self.left_out.items()]
            raise Refusal("There is no text with reference boundaries." + "".join(causes[:3]))
        return self


def read_corpus(*paths: Path | str) -> Corpus:
    """Read files and folders. Samples are named by their paths from the folder they all share."""
    files = sorted({file for path in paths for file in _walk(Path(path).absolute())})
    root = os.path.commonpath([file.parent for file in files]) if files else ""
    return read_files({file.relative_to(root).as_posix(): file.read_bytes() for file in files})


def read_files(files: Mapping[str, bytes]) -> Corpus:
    """A table or JSON file of annotations takes the text file of its name. Any other file is in
    Choi's format, or else a paper."""
    corpus = Corpus()
    annotation_files = sorted(name for name in files if _suffix(name) in (".csv", ".tsv", ".json"))
    texts = {name: files[name] for name in sorted(files) if name not in annotation_files}
    claimed: set[str] = set()
    for name in [*annotation_files, *texts]:
        try:
            if name in annotation_files:
                corpus.samples += _read_annotated(name, files[name], texts, claimed)
            elif name not in claimed:
                corpus.samples.append(_read_alone(name, files[name]))
        except Refusal as refusal:
            corpus.left_out[name] = str(refusal)
    return corpus.checked()


def _read_alone(name: str, data: bytes) -> Sample:
    if _suffix(name) != ".pdf" and formats.is_choi(content := decode(data)):
        return formats.read_choi(name, content)
    if _suffix(name) in formats.CHOI_SUFFIXES:
        raise Refusal("It has no ========== lines between its segments.")
    return Sample.from_paper(name, read_bytes(PurePosixPath(name).name, data))


def _read_annotated(
    name: str, data: bytes, texts: Mapping[str, bytes], claimed: set[str]
) -> Iterator[Sample]:
    if _suffix(name) == ".json":
        items = formats.read_segeval(decode(data))
    else:
        items = {PurePosixPath(name).stem: formats.read_annotation_table(decode(data))}
    for item, (units, annotations) in items.items():
        named = [t for t in texts if item in (PurePosixPath(t).stem, PurePosixPath(t).name)]
        beside = [t for t in texts if PurePosixPath(t).parent == PurePosixPath(name).parent]
        candidates = named or (beside if len(items) == 1 else [])
        if len(candidates) != 1:
            raise Refusal(f"It annotates {item}, so it needs exactly one text called {item}.txt.")
        [text_name] = candidates
        claimed.add(text_name)
        text = formats.read_annotated_text(texts[text_name], units)
        yield Sample.from_annotations(text_name, text, annotations)


def _walk(path: Path) -> list[Path]:
    if not path.exists():
        raise Refusal(f"There is no file or folder called {path}.")
    if not path.is_dir():
        return [path]
    skipped = (".", "readme", "license", "licence", "__macosx")
    entries = [entry for entry in path.iterdir() if not entry.name.lower().startswith(skipped)]
    return [file for entry in entries for file in _walk(entry)]


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
