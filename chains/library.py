"""The lab's papers: adding one, and getting its chains."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction

from chains.exchange import text_digest
from chains.methods import DEFAULT_METHODS, Method, get_method, method_names, save_variant
from chains.models import ChainSet, Paper
from chains.reading import anthology_id, read_article
from lexstudy.errors import Refusal, as_spelled, choose


def import_paper(name: str, data: bytes) -> Paper:
    """Store a file as a paper with the default methods' chains, or find it if it is stored."""
    digest = hashlib.sha256(data).hexdigest()
    if known := Paper.objects.filter(digest=digest).first():
        return known
    document, authors = read_article(name, data)
    same_text = Paper.objects.filter(text_digest=text_digest(document))
    if known := same_text.first():
        return known
    file = PurePath(name)
    paper = Paper(
        title=(document.title or file.stem)[:500],
        authors=", ".join(authors),
        anthology_id=anthology_id(name)[:60],
        file_name=file.name[-255:],
        digest=digest,
        text_digest=text_digest(document),
    )
    paper.set_document(document)
    # Everything slow comes before the transaction, so that no judge waits on an import.
    chain_sets = [build_chain_set(paper, get_method(method)) for method in DEFAULT_METHODS]
    paper.original.save(digest, ContentFile(data), save=False)
    with paper.original.open("r+b") as stored:  # on disk before the row that points to it
        os.fsync(stored.fileno())
    try:
        with transaction.atomic():
            paper.save()
            ChainSet.objects.bulk_create(chain_sets)
    except IntegrityError:  # another worker had the same paper
        paper.original.delete(save=False)
        return same_text.get()
    return paper


def build_chain_set(paper: Paper, method: Method) -> ChainSet:
    """An unsaved chain set."""
    return ChainSet(
        paper=paper,
        method=method.name,
        parameters=method.parameters(),
        fingerprint=method.fingerprint(),
        chains=[list(chain) for chain in method.chain(paper.document)],
    )


def chain_set_for(paper: Paper, method_name: str) -> ChainSet:
    """The paper's imported chains of that name, or else the method's, built if they are missing."""
    imported = imported_methods()
    known = dict.fromkeys([*method_names(), *imported])
    name = as_spelled(method_name, known)
    choose("method", name, known)
    stored = paper.chain_sets.filter(method=name)
    # Even where a method has that name too, or a study would take two systems for one.
    if name in imported:
        if chain_set := stored.filter(imported=True).first():
            return chain_set
        raise Refusal(f"No chains called {name!r} have been imported for “{paper}”.")
    method = get_method(name)
    current = stored.filter(fingerprint=method.fingerprint())
    while (chain_set := current.first()) is None:
        built = build_chain_set(paper, method)
        with transaction.atomic():
            if lock(paper).revision != paper.revision:  # corrected meanwhile
                paper.reload()
            elif not current.exists():
                built.save()
    return chain_set


def lock(paper: Paper) -> Paper:
    """The paper's row as it is now, held until the transaction ends."""
    return Paper.objects.without_text().select_for_update().get(pk=paper.pk)


def freeze(papers: Iterable[Paper]) -> None:
    """Forbid corrections. A study calls this before it takes the papers' chain sets."""
    Paper.objects.filter(pk__in=[paper.pk for paper in papers]).update(frozen=True)


def refuse_if_frozen(paper: Paper) -> None:
    if paper.frozen:
        raise Refusal(f"“{paper}” is frozen, because a study uses it.")


def imported_methods(paper: Paper | None = None) -> list[str]:
    chain_sets = paper.chain_sets if paper else ChainSet.objects
    names = chain_sets.filter(imported=True).values_list("method", flat=True)
    return list(names.order_by("method").distinct())


def available_methods(paper: Paper | None = None) -> dict[str, str]:
    """The label of each name that `chain_set_for` takes, for this paper or for some paper."""
    built = {name: get_method(name).label for name in method_names()}
    return built | {name: f"{name} (imported)" for name in imported_methods(paper)}


def add_variant(name: str, base: str, **changes: Any) -> Method:
    """Save a variant of a method, under a name that no imported chains have."""
    if name in imported_methods():
        raise Refusal(f"Imported chains are called {name!r}. Choose another name.")
    return save_variant(name, base, **changes)
