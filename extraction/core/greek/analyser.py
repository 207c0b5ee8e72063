"""The built-in analyser for Modern Greek."""

import hashlib
import re
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extraction.core import folding
from extraction.core.analysis import Analysis, Words
from extraction.core.greek import context
from extraction.core.greek.entries import Entry, as_acronym, look_up, may_be_acronym, word_of
from extraction.core.greek.lattice import MOST_READINGS, Lattice
from extraction.core.greek.lexicon import Lexicon, load_lexicon
from extraction.core.greek.model import MODEL_PATH
from extraction.core.greek.ragged import ranges
from extraction.core.greek.sentences import sentence_starts
from extraction.core.greek.shapes import Shape
from extraction.core.greek.tokens import Tokens, tokenise

MODULES = """abbreviations analyser context edits entries lattice learned lexicon model ragged sentences
    shapes spelling stress tokens"""
ARTICLE = re.compile("ο|η|οι|σ?τ(?:ο|ον|ου|ους|η|ην|ης|α|ων|ις)")
REMEMBERED_FORMS = 150_000


class GreekAnalyser:
    @cached_property
    def version(self) -> str:
        """A digest of the model and of the code that applies it."""
        digest = hashlib.sha256(MODEL_PATH.read_bytes())
        for path in [
            Path(folding.__file__),
            *(MODEL_PATH.with_name(f"{name}.py") for name in MODULES.split()),
        ]:
            digest.update(path.read_text(encoding="utf-8").encode())
        return f"greek-{digest.hexdigest()[:12]}"

    def analyse(self, text: str) -> Analysis:
        return _built_in_tagger().analyse(text)


@cache
def _built_in_tagger() -> "Tagger":
    return Tagger(load_lexicon())


class Tagger:
    """Applies one model, and remembers what it has worked out about each form."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.model = lexicon, lexicon.model
        self._entry = lru_cache(REMEMBERED_FORMS)(partial(look_up, lexicon))
        self._word = lru_cache(REMEMBERED_FORMS)(partial(word_of, lexicon))
        self._boundary = lexicon.variants(Shape.BOUNDARY)[Shape.BOUNDARY]
        self._columns = context.tag_columns(self.model.tags).T.astype(np.int32)

    def analyse(self, text: str) -> Analysis:
        tokens = tokenise(text)
        entries: list[Entry] = list(map(self._entry, tokens.forms))
        token_form = self._with_acronyms(tokens, entries)
        # The boundary between sentences is one more form, the last.
        numbers = [*(entry[:4] for entry in entries), (self._boundary,) * 3 + (0,)]
        main, first, last, role = np.fromiter(chain.from_iterable(numbers), np.intp).reshape(-1, 4).T
        starts_sentence = sentence_starts(tokens, role)
        place, length = context.with_margins(starts_sentence)
        form = np.full(length, len(entries))
        form[place] = token_form

        # An option is one reading of one form.
        begin = self.lexicon.first_reading[first]
        count = np.minimum(self.lexicon.first_reading[last + 1] - begin, MOST_READINGS)
        reading, owner = ranges(begin, count), np.repeat(np.arange(len(main)), count)
        row = main[owner]
        several = np.flatnonzero((first < last)[owner])
        row[several] = np.searchsorted(self.lexicon.first_reading, reading[several], "right") - 1
        prior = self.model.score[reading] + self.model.frequency[row] - self.model.frequency[main[owner]]
        option = self._choose(form, main, count, self.model.tag[reading], prior)[place]

        is_used = np.bincount(option, minlength=len(reading)) > 0
        return Analysis(
            self._words([entries[i] for i in owner[is_used].tolist()], row[is_used], reading[is_used]),
            (np.cumsum(is_used, dtype=np.int32) - 1)[option],
            tokens.start.astype(np.int32),
            tokens.end.astype(np.int32),
            starts_sentence,
        )

    def _with_acronyms(self, tokens: Tokens, entries: list[Entry]) -> NDArray[np.intp]:
        """ΠΟΥ is a word in a heading, but an acronym in "της ΠΟΥ". That sense is added to `entries`."""
        doubtful = [i for i, entry in enumerate(entries) if entry.is_unmarked and may_be_acronym(entry)]
        form, acronyms = tokens.form.copy(), {}
        for token in np.flatnonzero(np.isin(form, doubtful) & ~tokens.starts_line).tolist():
            if ARTICLE.fullmatch(tokens.forms[tokens.form[token - 1]]):
                if form[token] not in acronyms:
                    acronyms[form[token]] = len(entries)
                    entries.append(as_acronym(self.lexicon, entries[form[token]].spelling))
                form[token] = acronyms[form[token]]
        return form

    def _choose(
        self,
        form: NDArray[np.intp],
        main: NDArray[np.intp],
        count: NDArray[np.intp],
        tags: NDArray[np.int16],
        prior: NDArray[np.int16],
    ) -> NDArray[np.intp]:
        """Each token's best option. `main` and `count` describe the forms, `tags` and `prior` the options."""
        lattice = Lattice(count[form])
        option = ranges((np.cumsum(count) - count)[form], lattice.node_count)
        tag, score = tags.take(option), prior.take(option).astype(np.int32)

        ambiguous = np.flatnonzero(lattice.node_count > 1)
        traits = context.Traits(*self.model.traits[:, main].astype(np.int32).take(form, axis=1))
        sums = np.zeros((len(ambiguous), context.COLUMNS), np.int16)
        for cue in context.cues(traits, ambiguous):
            sums += self.model.weights.take(self.model.cue_line.take(cue), axis=0)
        nodes = ranges(lattice.first_node[ambiguous], lattice.node_count[ambiguous])
        line = np.repeat(np.arange(len(ambiguous)) * context.COLUMNS, lattice.node_count[ambiguous])
        node_tag = tag.take(nodes).astype(np.intp)
        score[nodes] += sum(sums.ravel().take(line + columns.take(node_tag)) for columns in self._columns)
        return option[lattice.best_path(tag, score, self.model.transitions)]

    def _words(self, entries: list[Entry], row: NDArray[np.intp], reading: NDArray[np.intp]) -> Words:
        words = list(map(self._word, entries, row.tolist(), reading.tolist()))
        spelling, lemma, key = ([word[field] for word in words] for field in range(3))
        pos, case, gender, number, is_participle = self.model.tags[self.model.tag[reading]].T.copy()
        return Words(spelling, lemma, key, pos, case, gender, number, is_participle.astype(np.bool_))
