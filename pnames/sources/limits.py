"""How much input is handled at a time, and how much is refused."""

from pnames.errors import InputError

# Bytes in a shard. A shard's text and results then stay in the processor's cache.
BLOCK = 256 * 1024
# Bytes in a record, or in a document that is parsed whole, after decompression.
RECORD_LIMIT = 128 * 1024 * 1024
# Bytes in a workbook, unpacked. A sheet's XML is many times the size of its text.
WORKBOOK_LIMIT = 8 * RECORD_LIMIT
# Bytes in a file whose places are sought or that is rewritten, which is held in memory.
EDITING_LIMIT = 8 * RECORD_LIMIT
# Open HTML or XML elements. Old pages that never close <font> reach a few hundred.
DEPTH_LIMIT = 2000


def too_large(place: str, what: str, limit: int = RECORD_LIMIT) -> InputError:
    return InputError(f"{place}: {what} is over the limit of {limit >> 20} MiB; split it")


def too_deep(place: str) -> InputError:
    return InputError(f"{place}: markup is nested over the limit of {DEPTH_LIMIT} levels")
