import pytest

from tests.support.browser import LAPTOP, PHONE, accessibility_violations
from tests.support.cast import client_of
from tests.sweeps.addresses import addresses, is_html, visit

OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Colours halfway through a fade would be measured as they are.
SWITCH_THEME = """(theme) => {
    document.documentElement.dataset.theme = theme;
    document.dispatchEvent(new Event("themechange"));
    for (let fades; (fades = document.getAnimations()).length; ) fades.forEach((fade) => fade.cancel());
}"""


def whole_pages(study):
    """One address for each route that answers with a page, and one that leads nowhere."""
    client, pages = client_of(study.lead.user), {"missing": "/missing/"}
    for name, address in addresses(study, study.lead):
        if name not in pages and is_html(response := visit(client, address)) and "<html" in response.text:
            pages[name] = address
    return pages.values()


@pytest.mark.parametrize(("language", "themes"), [("en", ["dark", "light"]), ("el", ["light", "dark"])])
def test_every_page_is_accessible_and_fits_its_screen(page_of, study, language, themes):
    page = page_of(study.lead.user, locale=language, color_scheme=themes[0])
    faults = {}

    def check(*place):
        found = {
            "axe": accessibility_violations(page),
            "pixels too wide": page.evaluate(OVERFLOW),
            "markup": page.locator("x-leak, [x-leak]").count(),
        }
        faults.update({(*place, kind): fault for kind, fault in found.items() if fault})

    for address in whole_pages(study):
        page.set_viewport_size(PHONE)
        page.goto(address)
        assert page.locator("html").get_attribute("lang") == language
        check(address, "phone")
        # Loading a page again would cost more than checking it.
        page.set_viewport_size(LAPTOP)
        page.evaluate(SWITCH_THEME, themes[1])
        check(address, "laptop")
    assert faults == {}
