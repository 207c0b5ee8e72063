"""The English words that the phrase rules single out."""

from extraction.core.grammar import Grammar

ENGLISH = Grammar(
    articles="the",
    negations="non non-",
    conjunctions="and or and/or",
    prepositions="of",
    prepositions_with_article="of",
    pointers="""
        other such same own many much more most few several various certain different following above
        aforementioned previous former latter next last respective particular relevant said
        paragraph subparagraph hereinafter pursuant inter alia etc. e.g. i.e. et al. cf. ibid
    """,
    citations="article art. para. section chapter annex figure fig. table equation eq. page p. no.",
    units="euro dollar cent percent million billion km cm mm kg m/s kW MW kWh MWh",
    vague_words="""
        good better best bad worse worst great greater large larger big bigger small smaller slight strong
        new old recent future existing current main major key important significant necessary appropriate
        proper correct adequate sufficient effective possible potential specific general common typical
        additional further similar simple difficult easy clear detailed comprehensive overall whole entire
        first second third higher lower
        way kind type sort part number amount lot level degree aspect issue matter case example thing fact
        use purpose result reason basis context scope approach effort need ability possibility role lack
        time year month week day people
    """,
    idioms="""
        in+order in+case in+accordance in+addition in+fact in+term in+particular for+example for+instance
        with+regard with+respect on+behalf by+mean as+result in+relation into+account without+prejudice
    """,
    has_compounds=True,
)
