"""CoNLL-U, which comes already tagged."""

from extraction.core.readers.characters import clean_line, decode
from extraction.core.tagged import read_conllu
from extraction.core.texts import Text


def read(name: str, data: bytes) -> list[Text]:
    lines = decode(name, data).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    conllu = "\n".join("\t".join(map(clean_line, line.strip().split("\t"))) for line in lines).strip()
    content, _ = read_conllu(conllu + "\n\n")
    return [Text(name, content, conllu + "\n\n")]
