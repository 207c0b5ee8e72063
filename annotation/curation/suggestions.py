"""Suggested merges: looked for once in each run, in the background, and sifted whenever they are shown."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from annotation.curation.acronyms import Definition, definitions_in
from annotation.curation.variants import KeyPair, Reason, genitive_pairs, spelling_pairs
from annotation.models import Distinction, VariantSearch
from extraction.core.keys import key_words
from extraction.models import Project, Run, Term
from extraction.pages import stored_texts

# Both are far beyond what a panel labels, or an admin reads.
DEEPEST_RANK = 200_000
MOST_PAIRS = 3000
MOST_MEANINGS = 3


class Pair(NamedTuple):
    main_id: int
    variant_id: int
    reason: str
    # For an acronym, the words that define it, and then those that give it other meanings.
    evidence: list[str]


class Found(NamedTuple):
    term_id: int
    rank: int
    text: str
    uses: int
    length: int
    forms: str


def search_for_variants(run: Run) -> None:
    """At least one of each pair passes the filters. The commoner is the main term, or else the long form."""
    rows = run.candidates.filter(rank__lte=DEEPEST_RANK).order_by("rank")
    columns = rows.values_list("term__key", "term", "rank", "text", "domain_count", "length", "forms")
    found = {row[0]: Found._make(row[1:]) for row in columns}
    texts = {key: each.text for key, each in found.items()}
    ranked: dict[frozenset[str], tuple[int, Pair]] = {}

    def consider(keys: KeyPair, reason: Reason, evidence: Sequence[str] = ()) -> None:
        main, variant = found[keys[0]], found[keys[1]]
        if reason != Reason.ACRONYM and variant.uses > main.uses:
            main, variant = variant, main
        if min(main.rank, variant.rank) <= run.passing_count:
            pair = Pair(main.term_id, variant.term_id, reason, list(evidence))
            # A pair matters most when the panel would be asked about both.
            ranked.setdefault(frozenset(keys), (main.rank * variant.rank, pair))

    for keys, wordings in _acronym_pairs(run, found):
        consider(keys, Reason.ACRONYM, wordings)
    for keys in spelling_pairs(texts):
        consider(keys, Reason.SPELLING)
    for keys in genitive_pairs(texts):
        consider(keys, Reason.GENITIVE)
    pairs = [pair for _, pair in sorted(ranked.values())[:MOST_PAIRS]]
    VariantSearch.objects.update_or_create(run=run, defaults={"pairs": pairs})


def suggested_pairs(project: Project) -> list[Pair] | None:
    """Those still open, a merged term replaced by its main term. None until the current run is searched."""
    if not (search := VariantSearch.objects.filter(run=project.current_run).first()):
        return None
    main_of = dict(Term.objects.filter(merged_into__isnull=False).values_list("pk", "merged_into"))
    stopped = set(project.terms.filter(is_stopped=True).values_list("pk", flat=True))
    closed = {
        frozenset(main_of.get(term_id, term_id) for term_id in pair)
        for pair in Distinction.objects.values_list("term", "other")
    }
    pairs = []
    for main_id, variant_id, reason, evidence in search.pairs:
        # An acronym that is merged into one of its meanings doesn't join that to the others.
        if reason == Reason.ACRONYM and variant_id in main_of:
            continue
        pair = Pair(main_of.get(main_id, main_id), main_of.get(variant_id, variant_id), reason, evidence)
        both = frozenset([pair.main_id, pair.variant_id])
        if len(both) == 2 and both not in closed and both.isdisjoint(stopped):
            closed.add(both)
            pairs.append(pair)
    return pairs


def _acronym_pairs(run: Run, found: Mapping[str, Found]) -> Iterator[tuple[KeyPair, list[str]]]:
    sources = run.sources.filter(position__lt=run.domain_document_count).order_by("position")
    counts: Counter[Definition] = Counter()
    for text in stored_texts(list(sources.values_list("document", flat=True))):
        counts.update(definitions_in(text.content))
    defined = [definition for definition, _ in counts.most_common()]
    long_keys = _keys_in_run([each.long_form for each in defined], run, found) if defined else []
    short_keys = key_words([each.acronym for each in defined])
    meanings: defaultdict[str, dict[str, Definition]] = defaultdict(dict)
    for definition, long_key, short_key in zip(defined, long_keys, short_keys, strict=True):
        meanings[short_key].setdefault(long_key, definition)
    for short_key, by_long_key in meanings.items():
        for long_key, definition in by_long_key.items():
            # Half of a coordination is not what the acronym stands for: μικρές επιχειρήσεις, ΜμΕ.
            if (
                short_key in found
                and long_key in found
                and found[long_key].length >= definition.content_words
            ):
                others = [each.wording for each in by_long_key.values() if not each.is_like(definition)]
                yield (long_key, short_key), [definition.wording, *others[:MOST_MEANINGS]]


def _keys_in_run(spans: list[str], run: Run, found: Mapping[str, Found]) -> list[str]:
    """The run read each span in its sentence, which beats reading it alone, but kept only common forms."""
    # The analyser is slow to import, and the pages that show suggestions don't need it.
    from extraction.core.expressions import keys_of

    wanted = set(spans)
    rarest_first = sorted(found.items(), key=lambda item: item[1].uses)
    attested = {form: key for key, each in rarest_first for form in each.forms.split("|") if form in wanted}
    alone = keys_of(spans, run.settings.analyser)
    return [attested.get(span, key) for span, key in zip(spans, alone, strict=True)]
