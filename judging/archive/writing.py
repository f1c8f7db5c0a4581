"""Write a study's archive, while its judges work if need be."""

import json
import tempfile
import zipfile
from contextlib import suppress
from datetime import datetime
from typing import IO, Any

from django.db.models import Model, Q
from django.http import FileResponse

from chains.models import Paper
from judging.archive.format import CONTENTS, FORMAT, TABLES, VERSION, original_name
from judging.models import Study


def export_study(study: Study, file: IO[bytes]) -> None:
    papers = Q(pk__in=study.papers.values("pk")) | Q(pk__in=study.control_papers.values("pk"))
    # A draft has no items yet, and what another program made cannot be built again.
    imported = Q(imported=True, method__in=study.methods, paper__in=study.papers.values("pk"))
    belonging = {
        "papers": papers,
        "chain_sets": Q(pk__in=study.items.values("chain_set")) | imported,
        "studies": Q(pk=study.pk),
        "assignments": Q(item__study=study),
    }
    tables: dict[str, Any] = {}
    # No lock is taken, so a row may arrive after its parent's table was read. It is left out too.
    written: dict[type[Model], set[int]] = {}
    for name, table in TABLES.items():
        parent = "study" if "study_id" in table.columns else "assignment__item__study"
        stored = table.model._default_manager.filter(belonging.get(name, Q(**{parent: study})))
        rows = list(stored.order_by("pk").values_list(*table.columns))
        for place, column in enumerate(table.columns):
            if model := table.field(column).related_model:
                rows = [row for row in rows if row[place] in written[model]]
        if table.columns[0] == "id":
            written[table.model] = {row[0] for row in rows}
        tables[name] = {"columns": table.columns, "rows": rows}

    contents = {"format": FORMAT, "version": VERSION, "tables": tables}
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
    ) as archive:
        archive.writestr(CONTENTS, json.dumps(contents, default=datetime.isoformat))
        for paper in Paper.objects.without_text().filter(papers).exclude(original=""):
            with suppress(FileNotFoundError):  # the cleaned text then stands in for it
                archive.write(paper.original.path, original_name(paper.pk))


def download(study: Study) -> FileResponse:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    export_study(study, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"study-{study.pk}.lexstudy.zip")
