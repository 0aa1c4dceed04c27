"""The constants that the kernel and its callers share. layout.pxd defines them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:

    def __getattr__(name: str) -> int: ...
