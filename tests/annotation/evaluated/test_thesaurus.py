from annotation.evaluated.thesaurus import broader_links, families

KEYS = {1: "χρέος", 2: "χρέος+δημόσιος", 3: "χρέος+δημόσιος+εξωτερικός", 4: "φόρος εισόδημα", 5: "αγορά"}


def test_a_term_hangs_under_the_nearest_accepted_term_that_heads_it():
    assert broader_links(KEYS, {}) == {2: 1, 3: 2}
    assert broader_links({1: KEYS[1], 3: KEYS[3]}, {}) == {3: 1}


def test_a_variant_heads_terms_on_behalf_of_its_main_term():
    keys, variants = {1: "εταιρεία", 2: "εταιρία+ανώνυμος", 3: "αγορά"}, {1: ["εταιρία"]}
    assert broader_links(keys, variants) == {2: 1}
    assert list(map(set, families(keys, variants))) == [{3}, {1, 2}]


def test_merges_make_no_term_its_own_ancestor():
    links = broader_links({1: "α+β", 2: "γ+δ"}, {1: ["γ", "α+β+ε"], 2: ["α"]})
    assert links in ({1: 2}, {2: 1})
