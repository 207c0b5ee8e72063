from annotation.cards import cards_of
from extraction.core.folding import fold
from extraction.models import Term
from tests.support.cast import make_term
from tests.support.ranked import publish_ranking
from tests.support.runs import term_of


def test_a_card_has_five_excerpts_from_every_document_it_can(project, run):
    [card] = cards_of(project, [term_of(project, "δημόσιο χρέος").pk])
    assert card.forms == ["δημόσιο χρέος", "δημόσιου χρέους"]
    assert len(card.excerpts) == 5
    assert len({excerpt.document_name for excerpt in card.excerpts}) == 3


def test_merged_variants_lend_their_forms_and_uses(project, run):
    term, variant = term_of(project, "φόρος εισοδήματος"), term_of(project, "επιτόκιο")
    Term.objects.filter(pk=variant.pk).update(merged_into=term)
    [card] = cards_of(project, [term.pk])
    assert card.forms[:2] == ["φόρος εισοδήματος", "επιτόκιο"]
    assert [fold(excerpt.match)[:5] for excerpt in card.excerpts] == ["φοροσ"] * 2 + ["επιτο"] * 3


def test_an_earlier_run_serves_for_a_term_that_the_current_one_lacks(project, run):
    publish_ranking(project, ["κάτι άλλο"])
    [card] = cards_of(project, [term_of(project, "δημόσιο χρέος").pk])
    assert len(card.excerpts) == 5


def test_the_kept_example_serves_for_a_term_in_no_run(project):
    term = make_term(project, "ομόλογο")
    kept = {
        "example": "Το ομόλογο έληξε.",
        "example_source": "a.txt",
        "last_forms": "ομόλογο|ΟΜΟΛΟΓΟ|ομόλογα",
    }
    Term.objects.filter(pk=term.pk).update(**kept)
    [card] = cards_of(project, [term.pk])
    assert card.forms == ["ομόλογο", "ομόλογα"]
    assert [(each.text, each.document_name) for each in card.excerpts] == [("Το ομόλογο έληξε.", "a.txt")]
