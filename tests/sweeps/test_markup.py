from urllib.parse import quote

import lxml.html

from tests.support.cast import client_of
from tests.sweeps.addresses import addresses, any_form, is_html, visit
from tests.sweeps.study import TYPED, marked


def test_what_people_type_stays_text_on_every_page(study):
    client, shown = client_of(study.lead.user), ""
    typed = marked("query")
    for _, address in addresses(study, study.lead):
        form = any_form(study) | dict.fromkeys(["name", "text", "reason", "confirmation"], typed)
        for response in (
            visit(client, address),
            visit(client, address, headers={"HX-Request": "true"}),
            visit(client, f"{address}&q={quote(typed)}&search={quote(typed)}"),
            visit(client, address, form),
        ):
            if is_html(response):
                page = lxml.html.fromstring(response.text)
                assert page.xpath("//x-leak | //*[@x-leak]") == [], address
                assert "&amp;lt;x-leak" not in response.text, f"{address} escapes twice"
                shown += " ".join(page.xpath("//text() | //@value"))
    assert [kind for kind in [*TYPED, "query"] if marked(kind) not in shown] == []
