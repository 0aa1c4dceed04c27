"""Why a request brought nothing. Each message is a fixed phrase, so that they can be counted."""

PRIVATE, TOO_LARGE, UNREADABLE = "private address", "too large", "unreadable"


class Refused(Exception):
    """Asking again would end the same way."""


class Unavailable(Exception):
    """It may work another day."""


class TransientError(Unavailable):
    """It may work in a moment."""


class RateLimited(Unavailable):
    """Nothing was sent, because the host has asked for a longer pause than we wait."""


class OutOfTime(Exception):
    """The run's time is up."""
