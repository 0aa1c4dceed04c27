"""What a file that replaces another inherits from it."""

import os
from contextlib import suppress
from pathlib import Path

_ACCESS_LIST = "system.posix_acl_access"


def keep_permissions(old: Path, new: Path) -> None:
    """Give `new` the owner, group, mode and access list of `old`, if there is such a file.

    Only root may give a file away, and some file systems have no modes: what can be kept is.
    """
    if not old.is_file():
        return
    status = old.stat()
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(AttributeError, OSError):  # Windows has no chown
            os.chown(new, owner, group)
    with suppress(OSError):
        new.chmod(status.st_mode)
    with suppress(AttributeError, OSError):  # there is none, or this is not Linux
        os.setxattr(new, _ACCESS_LIST, os.getxattr(old, _ACCESS_LIST))
