from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.imports.terms import LONGEST_TERM
from extraction.core.readers.characters import clean_line
from extraction.core.readers.paragraphs import LIST_MARKER

LONGEST_DEFINITION = 5000
MOST_LINES = 500
# What lists that are pasted from a document put around a term.
DECORATION = "•·*–-«»“”\"',;. \t"
# Cells that are copied from a spreadsheet have tabs between them.
SEPARATORS = frozenset(",;\t")


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return "\n".join(map(clean_line, (super().to_python(value) or "").splitlines())).strip()


class WordingForm(forms.Form):
    """It sends back what it first showed, so that a page left open undoes nobody's later change."""

    text = LineField(
        label=_("Dictionary form"),
        max_length=LONGEST_TERM,
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput({"lang": "el", "autocomplete": "off"}),
    )
    definition = ParagraphsField(
        label=_("Definition"),
        max_length=LONGEST_DEFINITION,
        required=False,
        show_hidden_initial=True,
        widget=forms.Textarea({"rows": 3, "lang": "el"}),
    )
    english = LineField(
        label=_("English equivalent"),
        max_length=LONGEST_TERM,
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput({"lang": "en", "autocomplete": "off"}),
    )


class TermsForm(forms.Form):
    terms = forms.CharField(
        label=_("Terms, one on each line"),
        max_length=MOST_LINES * LONGEST_TERM,
        widget=forms.Textarea({"rows": 5, "lang": "el"}),
    )

    def clean_terms(self) -> list[str]:
        lines = [term for line in self.cleaned_data["terms"].splitlines() if (term := _bare(line))]
        if not lines:
            raise forms.ValidationError(_("Write at least one term."))
        if len(lines) > MOST_LINES:
            raise forms.ValidationError(_("Enter at most %(count)d terms at a time.") % {"count": MOST_LINES})
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_TERM or not SEPARATORS.isdisjoint(line):
                message = _("Line %(number)d holds more than a term. Put each term on a line of its own.")
                raise forms.ValidationError(message % {"number": number})
        return lines


def _bare(line: str) -> str:
    line = "\t".join(map(clean_line, line.split("\t"))).strip()
    if marker := LIST_MARKER.match(line):
        line = line[marker.end() :]
    bare = line.strip(DECORATION)
    # Φ.Π.Α. keeps its last dot.
    return f"{bare}." if "." in bare and f"{bare}." in line else bare
