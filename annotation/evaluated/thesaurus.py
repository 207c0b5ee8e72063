"""Which term heads which: χρέος above δημόσιο χρέος."""

from collections import defaultdict
from collections.abc import Mapping

from extraction.core.folding import fold
from extraction.core.keys import broader_keys, head_of


def broader_links(keys: Mapping[int, str], variants: Mapping[int, list[str]]) -> dict[int, int]:
    """For each term that has one, the nearest of these terms that heads it.

    `keys` holds each term's key by its id, and `variants` the keys of those merged into it.
    """
    by_key = {key: term_id for term_id, key in keys.items()}
    by_key |= {key: term_id for term_id, merged in variants.items() if term_id in keys for key in merged}
    links: dict[int, int] = {}
    for term_id, key in sorted(keys.items(), key=lambda item: item[1]):
        heads = (
            by_key[head]
            for own in (key, *variants.get(term_id, ()))
            for head in broader_keys(own)
            if head in by_key
        )
        # Merges can make a term head itself, or the term that heads it.
        if (
            head_id := next((each for each in heads if not _descends(each, term_id, links)), None)
        ) is not None:
            links[term_id] = head_id
    return links


def families(keys: Mapping[int, str], variants: Mapping[int, list[str]]) -> list[list[int]]:
    """The terms in groups that no link leaves, by the alphabet: a page needs only its own groups' links."""
    by_head: defaultdict[str, list[int]] = defaultdict(list)
    for term_id, key in keys.items():
        by_head[head_of(key) or key].append(term_id)
    joined: dict[str, str] = {}

    def family_of(key: str) -> str:
        head = head_of(key) or key
        while head in joined:
            head = joined[head]
        return head

    for term_id, merged in variants.items():
        for key in merged if term_id in keys else ():
            first, second = sorted([family_of(key), family_of(keys[term_id])])
            if first != second:
                joined[second] = first
                by_head[first] += by_head.pop(second, [])
    return [by_head[head] for head in sorted(by_head, key=lambda head: (fold(head), head))]


def _descends(term_id: int, ancestor_id: int, links: dict[int, int]) -> bool:
    while term_id != ancestor_id and term_id in links:
        term_id = links[term_id]
    return term_id == ancestor_id
