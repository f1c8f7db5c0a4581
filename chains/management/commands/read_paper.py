from typing import Any

from django.core.management import CommandError, CommandParser

from chains.document import Document
from chains.reading import read_paper, to_markdown
from lexstudy.commands import LexstudyCommand
from lexstudy.errors import Refusal


class Command(LexstudyCommand):
    help = "Show the title and sections that are read from each paper."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--markdown", action="store_true", help="print the whole cleaned text")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        refused = 0
        for file in files:
            try:
                document = read_paper(file)
            except Refusal as refusal:
                self.stderr.write(f"{file}: {refusal}")
                refused += 1
                continue
            if options["json"]:
                self.print_json({"file": file, "title": document.title, **_sections(document)})
            elif options["markdown"]:
                self.stdout.write(to_markdown(document))
            else:
                self.stdout.write(f"{file}: {document.title}")
                rows = [(f"{s.number} {s.heading}", len(s.sentences)) for s in document.sections]
                self.print_table(["Section", "Sentences"], rows)
        if refused:
            raise CommandError(f"{refused} of {len(files)} files could not be read.")


def _sections(document: Document) -> dict[str, Any]:
    return {
        "sections": [
            {
                "number": number,
                "heading": heading,
                "sentences": [document.sentences[n] for n in own],
            }
            for number, heading, own in document.sections
        ]
    }
