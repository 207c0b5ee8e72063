"""The thesaurus as the site shows it: the accepted terms, each under the one that heads it."""

from dataclasses import dataclass, field

from annotation.evaluated.entries import Entry, entries_of
from annotation.evaluated.merges import merges_of, with_variants
from annotation.evaluated.selection import ACCEPTED, Filters, Selection, unlisted_ids
from annotation.evaluated.thesaurus import broader_links, families
from annotation.outcomes import batches
from extraction.core.folding import fold
from extraction.models import Project, Term


@dataclass
class Node:
    entry: Entry
    narrower: "list[Node]" = field(default_factory=list)


class Tree:
    def __init__(self, project: Project, search: str) -> None:
        """A search keeps the whole family of each term that it finds."""
        self.project, self.merges = project, merges_of(project)
        keys = dict(project.outcomes.filter(value__in=ACCEPTED).values_list("term", "key"))
        for term_id in [*unlisted_ids(project).tolist(), *self.merges]:
            keys.pop(term_id, None)
        mains = [main_id for main_id, merge in self.merges.items() if merge.value in ACCEPTED]
        self.variants: dict[int, list[str]] = {main_id: [] for main_id in mains}
        for batch in batches(sorted(with_variants(mains, self.merges))):
            terms = Term.objects.filter(pk__in=batch, is_stopped=False).order_by("pk")
            for term_id, key, main_id in terms.values_list("pk", "key", "merged_into"):
                if main_id:
                    self.variants[main_id].append(key)
                else:
                    keys[term_id] = key
        self.families = families(keys, self.variants)
        if search:
            found = set(Selection(project, Filters(search, ACCEPTED)).ids.tolist())
            self.families = [family for family in self.families if not found.isdisjoint(family)]

    def pages(self, size: int) -> list[list[int]]:
        """The terms in pages of whole families, each filled until it has `size` of them."""
        pages: list[list[int]] = [[]]
        for family in self.families:
            if len(pages[-1]) >= size:
                pages.append([])
            pages[-1] += family
        return pages

    def roots(self, term_ids: list[int]) -> list[Node]:
        """The trees that these terms form, which must be whole families."""
        entries = entries_of(self.project, term_ids, self.merges)
        links = broader_links({entry.id: entry.key for entry in entries}, self.variants)
        nodes = {entry.id: Node(entry) for entry in entries}
        roots: list[Node] = []
        for entry in sorted(entries, key=lambda entry: (fold(entry.key), entry.key)):
            siblings = nodes[links[entry.id]].narrower if entry.id in links else roots
            siblings.append(nodes[entry.id])
        for node in nodes.values():
            node.narrower.sort(key=lambda each: fold(each.entry.text))
        return roots
