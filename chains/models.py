"""Papers and their chain sets, as stored."""

from functools import cached_property

from django.db import models

from chains.document import Document


class Paper(models.Model):
    title = models.CharField(max_length=500)
    authors = models.TextField(blank=True)
    anthology_id = models.CharField(max_length=60, blank=True)
    original = models.FileField(upload_to="originals", blank=True)
    file_name = models.CharField(max_length=255, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    text = models.TextField(editable=False)
    layout = models.JSONField(editable=False)
    gold_boundaries = models.JSONField(null=True, blank=True, editable=False)
    frozen = models.BooleanField(default=False, editable=False)
    added = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @cached_property
    def document(self) -> Document:
        return Document.from_layout(self.title, self.text, self.layout)


class ChainSet(models.Model):
    """One method's chains for one paper, best first. Never changed once it is made."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="chain_sets")
    method = models.CharField(max_length=60)
    parameters = models.JSONField(default=dict)
    fingerprint = models.CharField(max_length=64)
    chains = models.JSONField()
    built = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["paper", "method", "fingerprint"], name="one_chain_set_per_recipe"
            )
        ]

    def __str__(self) -> str:
        return f"{self.method}: {self.paper}"
