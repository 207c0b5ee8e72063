import pytest

from tests.support.browser import LAPTOP, PHONE, accessibility_violations
from tests.support.cast import client_of
from tests.sweeps.addresses import addresses, is_html, visit

OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


def whole_pages(study):
    """One address for each route that answers with a page, and one that leads nowhere."""
    client, pages = client_of(study.lead.user), {"missing": "/missing/"}
    for name, address in addresses(study, study.lead):
        if name not in pages and is_html(response := visit(client, address)) and "<html" in response.text:
            pages[name] = address
    return pages.values()


@pytest.mark.parametrize(
    ("language", "viewport", "theme"),
    [("en", LAPTOP, "light"), ("el", LAPTOP, "dark"), ("en", PHONE, "dark"), ("el", PHONE, "light")],
    ids=["english-laptop", "greek-laptop", "english-phone", "greek-phone"],
)
def test_every_page_is_accessible_and_fits_its_screen(page_of, study, language, viewport, theme):
    page = page_of(study.lead.user, locale=language, viewport=viewport, color_scheme=theme)
    faults = {}
    for address in whole_pages(study):
        page.goto(address)
        assert page.locator("html").get_attribute("lang") == language
        found = {
            "axe": accessibility_violations(page),
            "pixels too wide": page.evaluate(OVERFLOW),
            "markup": page.locator("x-leak, [x-leak]").count(),
        }
        faults |= {(address, kind): fault for kind, fault in found.items() if fault}
    assert faults == {}
