"""What is left out and why: the causes that several formats share."""

from dataclasses import dataclass, field

from extraction.core.messages import InputError, Message, gettext_noop
from extraction.core.readers import limits


@dataclass(frozen=True)
class Refusal:
    """A file left out. `message` names it; `columns` is set when choosing one would let it in."""

    name: str
    message: Message
    columns: dict[str, str] = field(default_factory=dict)
    # Only some of its pages or rows are left out.
    is_partial: bool = False


class ColumnNeededError(InputError):
    """A table's text could be in any of `columns` (each with a sample), so someone has to choose."""

    def __init__(self, message: Message, columns: dict[str, str]) -> None:
        super().__init__(message)
        self.columns = columns


def damaged(name: str) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s is damaged, or is not the kind of file that its name says. Save or download it again.",
            name=name,
        )
    )


def encrypted(name: str) -> InputError:
    return InputError(
        gettext_noop("%(name)s is locked with a password. Save a copy without the password.", name=name)
    )


def too_large(name: str, megabytes: int) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s is larger than the limit of %(limit)s MB. Split it into smaller files.",
            name=name,
            limit=megabytes,
        )
    )


def unreadable(name: str, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(gettext_noop("%(name)s does not exist. Check the path.", name=name))
    return InputError(
        gettext_noop("%(name)s could not be opened: %(cause)s.", name=name, cause=error.strerror or "")
    )


def expands_too_far(name: str, megabytes: int) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s unpacks to more than the limit of %(limit)s MB. Split it into smaller files.",
            name=name,
            limit=megabytes,
        )
    )


def too_many(name: str) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s holds more than the limit of %(limit)s documents. Bring fewer, or join short ones.",
            name=name,
            limit=limits.MAX_DOCUMENTS,
        )
    )


def too_many_rows(name: str, limit: int) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s has more than the limit of %(limit)s rows. Split it into smaller files.",
            name=name,
            limit=limit,
        )
    )


def too_many_cells(name: str) -> InputError:
    return InputError(
        gettext_noop(
            "%(name)s has a table of more than %(limit)s cells. Split it, or look for a stray value far "
            "from the rest.",
            name=name,
            limit=limits.MAX_CELLS,
        )
    )


def no_text(name: str) -> InputError:
    return InputError(gettext_noop("%(name)s has no text in it.", name=name))
