"""CoNLL-U, which comes already tagged."""

import re

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers.characters import clean_line, decode
from extraction.core.tagged import read_conllu
from extraction.core.texts import Text


def read(name: str, data: bytes) -> list[Text]:
    lines = re.split("\r\n?|\n", decode(name, data))
    conllu = "\n".join("\t".join(map(clean_line, line.strip().split("\t"))) for line in lines)
    try:
        content, _ = read_conllu(conllu)
    except InputError as error:
        raise InputError(
            gettext_noop(
                "%(name)s is not valid CoNLL-U in line %(line)s. A word's line needs ten columns separated "
                "by tabs, with a Universal Dependencies tag such as NOUN in the fourth.",
                name=name,
                line=error.message.values["line"],
            )
        ) from error
    return [Text(name, content, re.sub("\n{3,}", "\n\n", conllu.strip()) + "\n\n")]
