"""What Termsite exports is never taken for texts."""

import pytest
from django.utils import translation

from annotation.exports.columns import HISTORY_COLUMNS, LIST_COLUMNS, WORKBOOK_HEADINGS
from extraction.core.messages import InputError
from extraction.core.readers.formats import read_bytes
from tests.support.documents import workbook


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize("headings", [LIST_COLUMNS, HISTORY_COLUMNS, WORKBOOK_HEADINGS.values()])
def test_an_export_is_refused_by_name(headings, language):
    with translation.override(language):
        header = list(map(str, headings))
    data = workbook(Terms=[header, ["Ο φόρος αυξήθηκε."] * len(header)])
    with pytest.raises(InputError, match=r"terms\.xlsx is a list of terms or labels"):
        read_bytes("terms.xlsx", data)
