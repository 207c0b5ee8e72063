"""Refusals that several formats share."""

from extraction.core.messages import InputError, Message, gettext_noop


class ColumnNeededError(InputError):
    """A table's text could be in any of `columns`, so someone has to choose."""

    def __init__(self, message: Message, columns: list[str]) -> None:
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
