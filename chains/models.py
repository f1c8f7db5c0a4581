"""Papers and their chain sets, as stored."""

from functools import cached_property

from django.db import models

from chains.document import Document


class Tag(models.Model):
    name = models.CharField(max_length=60, unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class PaperQuerySet(models.QuerySet["Paper"]):
    def without_text(self) -> "PaperQuerySet":
        """For lists and menus: the text and layout are a thousand times the rest of the row."""
        return self.defer("text", "layout")

    def with_gold_boundaries(self) -> "PaperQuerySet":
        return self.filter(gold_boundaries__isnull=False)


class Paper(models.Model):
    title = models.CharField(max_length=500)
    authors = models.TextField(blank=True)
    anthology_id = models.CharField("Anthology id", max_length=60, blank=True)
    tags = models.ManyToManyField(Tag, blank=True, related_name="papers")
    original = models.FileField(upload_to="originals", blank=True)
    file_name = models.CharField(max_length=255, blank=True)
    # A second upload is known by its bytes, or else by its text as first read.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    text_digest = models.CharField(
        max_length=64, unique=True, null=True, blank=True, editable=False
    )
    word_count = models.PositiveIntegerField("words", default=0, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)  # counts corrections
    frozen = models.BooleanField(default=False, editable=False)
    added = models.DateTimeField(auto_now_add=True)
    # Boundary n follows the nth sentence, counting from 1. Null: nobody has marked any.
    gold_boundaries = models.JSONField(null=True, blank=True, editable=False)
    # The long columns come last, as SQLite reads through a row to reach a column.
    text = models.TextField(editable=False)
    layout = models.JSONField(editable=False)

    objects = PaperQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    @cached_property
    def document(self) -> Document:
        return Document.from_layout(self.title, self.text, self.layout)

    def set_document(self, document: Document) -> None:
        self.document = document
        self.text, self.layout = document.text, document.layout()
        self.word_count = len(document.token_spans)

    def reload(self) -> None:
        self.refresh_from_db()
        vars(self).pop("document", None)


class ChainSet(models.Model):
    """One method's chains for one paper, best first. Never changed once it is made."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="chain_sets")
    method = models.CharField(max_length=60)
    imported = models.BooleanField(default=False)  # from another program, so it cannot be rebuilt
    parameters = models.JSONField(default=dict)
    fingerprint = models.CharField(max_length=64)
    built = models.DateTimeField(auto_now_add=True)
    chains = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["paper", "method", "fingerprint"], name="one_chain_set_per_recipe"
            ),
            models.UniqueConstraint(
                fields=["method", "paper"],
                condition=models.Q(imported=True),
                name="one_imported_chain_set_per_name",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.method}: {self.paper}"
