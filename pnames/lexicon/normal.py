"""The normal form of a spelling, which its scripts, dots and damaged forms share."""

from functools import cache
from importlib.resources import files

from pnames.text.damage import clean_name
from pnames.text.dots import parts
from pnames.text.script import folding


@cache
def normal_characters() -> dict[int, int]:
    """Folding, with Japan's own forms of characters, and initials as ASCII capitals."""
    japanese, chinese = (files("pnames") / "data/kanji.txt").read_text("utf-8").split()
    capitals = {first + n: ord("A") + n for first in map(ord, "aａＡ") for n in range(26)}
    return folding() | str.maketrans(japanese, chinese) | capitals


def normal_parts(name: str) -> list[str]:
    """約翰‧ｆ‧甘迺迪 gives 约翰, F and 甘乃迪."""
    normal = clean_name(name).translate(normal_characters())
    return [normal] if normal.isalpha() else parts(normal)


def key_of(name: str) -> str:
    """Its normal parts, joined: 約翰‧藍儂, 约翰·蓝侬 and 约翰蓝侬 have one key."""
    return "".join(normal_parts(name))


def is_comparable_part(part: str) -> bool:
    """Initials and single characters say too little to be names of their own."""
    return len(part) > 1 and not part.isascii()
