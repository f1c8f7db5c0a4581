"""The `lexstudy` command, which `manage.py` also runs."""

import gc
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexstudy.settings")
    # Papers hold characters that other encodings lack, and a file name need not be Unicode.
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    execute_from_command_line()
