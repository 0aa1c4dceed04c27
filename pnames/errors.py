"""The errors that users see. A message gives the place and the cure."""


class PnamesError(Exception):
    """The job failed."""

    exit_code = 1


class InputError(PnamesError):
    """The user's options, settings or files are at fault."""

    exit_code = 2


class NotText(InputError):
    """A file is a picture, a program or the like, as opposed to text that is damaged."""


class TryLater(PnamesError):
    """The workspace is busy or a source is down; the same command may work later."""

    exit_code = 75  # EX_TEMPFAIL of sysexits.h


def described(error: OSError) -> str:
    """The system's error in words, led by its file."""
    return f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"
