"""Working the labelling desk in a browser."""

from playwright.sync_api import expect

from annotation.models import Label

DESK = "/projects/economy/label/"


def term_on_screen(page):
    return int(page.locator("[data-current-term]").get_attribute("data-current-term"))


def press(page, keys):
    for key in keys:
        page.locator("[data-current-term]").wait_for()
        page.keyboard.press(key)


def wait_until_saved(page):
    expect(page.locator("[data-summary]")).to_have_attribute("data-state", "saved")


def stored_labels(seat):
    return list(Label.objects.filter(panelist=seat).order_by("made_at", "pk").values_list("term", "choice"))
