import django_tables2 as tables
from django import forms
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from extraction.core.folding import fold
from extraction.documents import other_role
from extraction.models import Corpus
from extraction.models.corpora import DocumentQuerySet

NUMBER = {"th": {"class": "number"}, "td": {"class": "number"}}


class DocumentFilter(forms.Form):
    """Which documents a page lists, or a removal takes."""

    corpus = forms.ChoiceField(choices=Corpus.Role, required=False)
    search = forms.CharField(required=False, max_length=200)
    shared = forms.BooleanField(required=False)

    @property
    def role(self) -> str:
        self.is_valid()
        return self.cleaned_data.get("corpus") or Corpus.Role.DOMAIN

    def documents(self, corpora: dict[str, DocumentQuerySet]) -> DocumentQuerySet:
        documents = corpora[self.role]
        if self.cleaned_data.get("shared"):
            documents = in_both(corpora, self.role)
        if search := self.cleaned_data.get("search"):
            documents = documents.filter(folded__contains=fold(search))
        return documents


def in_both(corpora: dict[str, DocumentQuerySet], role: str) -> DocumentQuerySet:
    return corpora[role].filter(Exists(corpora[other_role(role)].filter(digest=OuterRef("digest"))))


class DocumentTable(tables.Table):
    choose = tables.TemplateColumn(
        template_name="annotation/corpus/cells.html#choose", verbose_name=_("Select"), orderable=False
    )
    name = tables.TemplateColumn(
        template_name="annotation/corpus/cells.html#name",
        verbose_name=_("Document"),
        order_by=("folded", "pk"),
    )
    words = tables.TemplateColumn(
        '{{ value|floatformat:"0g" }}', verbose_name=_("Words"), order_by=("words", "pk"), attrs=NUMBER
    )
    added = tables.DateColumn(
        accessor="added_at", format="j M Y", verbose_name=_("Added"), order_by=("pk",), attrs=NUMBER
    )

    class Meta:
        order_by = "-added"
        attrs = {"class": "documents"}
        empty_text = _("No document matches.")
