"""Messages for people, kept untranslated so that each reader gets them in their own language."""

from typing import NamedTuple


class Message(NamedTuple):
    """An English %-template and its values. It survives JSON as a pair: `Message(*pair)`."""

    template: str
    values: dict[str, str | int | float]

    def __str__(self) -> str:
        return self.template % self.values


class InputError(Exception):
    """Something the user can put right. The message names the cause and the next step."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def gettext_noop(template: str, **values: str | int | float) -> Message:
    """Build a message. `makemessages` collects templates by this function's name."""
    return Message(template, values)
