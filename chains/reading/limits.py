"""How much will be read. A thesis of 300 pages and 120,000 words is well inside each limit."""

from lexstudy.errors import Refusal

MEGABYTE = 1_000_000

FILE_BYTES = 100 * MEGABYTE
TEXT_BYTES = 20 * MEGABYTE  # of a text or XML file
CHARACTERS = 5_000_000
LINES = 200_000
WORDS = 500_000
PAGES = 1_500
PDF_SECONDS = 60
PDF_MEMORY_BYTES = 2_000 * MEGABYTE
XML_DEPTH = 100
XML_ELEMENTS = 500_000
ZIP_FILES = 100_000
ZIP_BYTES = 50_000 * MEGABYTE
ZIP_EXPANSION = 100  # times its own size; papers expand about four times


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise Refusal(too_many(limit, unit))


def too_many(limit: int, unit: str) -> str:
    return f"It has more than {limit:,} {unit}, which is the limit. Split it up."
