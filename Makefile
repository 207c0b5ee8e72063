PYTHON ?= python3
BIN := .venv/bin
CATALOGUE := termsite/locale/el/LC_MESSAGES/django

.PHONY: install run test lint messages

install: $(BIN)/uv
	$(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode $(EXTRAS)
	$(BIN)/python -m compileall -q termsite extraction annotation

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

run: install
	$(BIN)/termsite serve --demo

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: install
	$(BIN)/termsite makemessages
	msgfmt -o $(CATALOGUE).mo $(CATALOGUE).po
