"""Tags and lemmatises a folder's .txt files, and keeps nothing. Run it with the peers' python."""

import sys
from pathlib import Path

import spacy

if __name__ == "__main__":
    folder, model = sys.argv[1:]
    texts = (path.read_text(encoding="utf-8") for path in sorted(Path(folder).glob("*.txt")))
    lines = (line for text in texts for line in text.splitlines() if line)
    documents = spacy.load(model, exclude=["parser", "ner"]).pipe(lines)
    print(sum(map(len, documents)), "tokens")
