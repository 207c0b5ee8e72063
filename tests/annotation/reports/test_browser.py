import re
import struct
from datetime import UTC, datetime

import pypdfium2
import pytest
from playwright.sync_api import expect

from annotation.models import Round
from annotation.rounds import start_round
from tests.support.browser import PHONE, accessibility_violations
from tests.support.reports import vote

ROOT = "/projects/economy/reports/"
PAGES = ["", "agreement/", "panellists/", "precision/", "comparison/", "learned/", "agreement/terms/"]
FIRST_LINE = """canvas => {
    const { data, borderColor } = Chart.getChart(canvas).data.datasets[0];
    return { data, borderColor };
}"""


def drawn(page):
    """The first chart's first line."""
    expect(page.locator("canvas").first).to_have_attribute("width", re.compile(r"\d+"))
    return page.locator("canvas").first.evaluate(FIRST_LINE)


@pytest.mark.parametrize(
    "options", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["laptop", "phone"]
)
def test_every_report_is_accessible_and_fits_the_screen(
    options, page_of, admin, project, panel, terms, judged
):
    start_round(project, Round.Kind.LEARNED, [term.pk for term in terms[50:54]])
    vote(panel, terms[50:53], ["111", "222", "444"])
    page = page_of(admin, **options)
    for address in PAGES:
        page.goto(ROOT + address)
        assert accessibility_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_chart_follows_the_filters_and_the_theme(page_of, admin, judged):
    page = page_of(admin)
    page.goto(ROOT + "comparison/")
    assert drawn(page)["data"][0]["y"] == 0.7
    page.get_by_label("Compare on").select_option(label="Non-economic")
    expect(page.locator("#overall + p")).to_contain_text("Non-economic")
    light = drawn(page)
    assert light["data"][0]["y"] == 0.2
    page.get_by_label("Switch between light and dark").click()
    assert drawn(page)["borderColor"] != light["borderColor"]
    page.reload()
    assert drawn(page)["data"][0]["y"] == 0.2


def test_charts_and_tables_use_greek_number_formats(page_of, admin, panel, terms, judged):
    vote(panel, terms[20:24], ["111", "444", "112", "334"], made_at=datetime(2024, 3, 1, tzinfo=UTC))
    page = page_of(admin, locale="el-GR")
    page.goto(ROOT + "agreement/")
    drawn(page)
    expect(page.locator(".figure")).to_contain_text("α = 0,")
    assert "1,0" in page.locator("canvas").evaluate("c => Chart.getChart(c).scales.y.ticks.map(t => t.label)")


def test_a_chart_downloads_as_an_image_and_as_data(page_of, admin, judged):
    page = page_of(admin)
    page.goto(ROOT)
    files = {}
    for name in ("Download image", "Download data"):
        with page.expect_download() as download:
            page.get_by_text(name).click()
        files[download.value.suggested_filename] = download.value.path().read_bytes()
    assert struct.unpack(">II", files["economy-precision.png"][16:24]) == (2700, 1680)
    assert "Classes 1 and 2,50,0.7,0.28,0.88,20,bounded" in files["economy-precision.csv"].decode()


def test_the_button_under_a_curve_queues_its_missing_terms(page_of, admin, panel, judged):
    Round.objects.all().delete()
    page = page_of(admin)
    page.goto(ROOT)
    page.get_by_role("button", name="Queue the 100 missing terms").click()
    expect(page.get_by_role("status")).to_have_text("100 terms were queued.")
    expect(page.get_by_text("100 terms are queued and not yet labelled.")).to_be_visible()
    assert panel[0].assignments.count() == 100


def test_a_printed_report_has_its_tables_methods_and_parameters(page_of, admin, judged):
    page = page_of(admin)
    page.goto(ROOT + "precision/")
    drawn(page)
    text = " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf()))
    for expected in ("Economy", "88.0%", "Methods", "LLR threshold", "7.88"):
        assert expected in text
    assert "Download" not in text
