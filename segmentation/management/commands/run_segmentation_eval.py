from typing import Any

from django.core.management import CommandParser

from lexstudy import config
from lexstudy.commands import LexstudyCommand
from segmentation.corpus import read_corpus
from segmentation.evaluation import Plan, evaluate
from segmentation.metrics import LABELS


class Command(LexstudyCommand):
    help = "Score segmenters against reference boundaries."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", metavar="PATH")
        parser.add_argument("--methods", default=",".join(Plan.methods))

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = read_corpus(*options["paths"] or [config.ASSETS / "examples"])
        report = evaluate(corpus, Plan(options["methods"].split(",")))
        if options["json"]:
            self.print_json(report)
        else:
            rows = [[name, *map(row.get, LABELS)] for name, row in report["methods"].items()]
            self.print_table(["Method", *LABELS.values()], rows)
