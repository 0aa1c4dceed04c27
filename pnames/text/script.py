"""Folding, which makes the simplified and traditional forms of a text one string."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from pnames.text.damage import clean_name, ideographs
from pnames.text.dots import DOT, DOTS, HYPHEN, HYPHENS

# For use inside a regular expression's character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"


@cache
def has_chinese() -> Callable[[str], object]:
    """A test for a Chinese character. Its pattern takes milliseconds to compile."""
    return re.compile(f"[{HAN}]").search


@cache
def folding() -> dict[int, int]:
    """The code point that stands for each code point which has another form."""
    forms, folded = (files("pnames") / "data/folding.txt").read_text("utf-8").split()
    table = str.maketrans(forms + DOTS + HYPHENS, folded + DOT * len(DOTS) + HYPHEN * len(HYPHENS))
    return table | {radical: table.get(code, code) for radical, code in ideographs().items()}


def fold(text: str) -> str:
    """Simplified characters and one kind of dot and hyphen: 約翰‧藍儂 gives 约翰·蓝侬.

    It goes character by character, so offsets hold. The result is a key, not prose: 乾隆 is 干隆.
    """
    return text.translate(folding())


def traditional(text: str) -> str:
    """A folded name as Taiwan would most likely write it: 尔 becomes 爾, and 里 stays."""
    return "".join(map(_traditional_form, text))


@cache
def _unfolded() -> dict[int, str]:
    forms: dict[int, str] = {}
    for form, folded in folding().items():
        forms[folded] = forms.get(folded, "") + chr(form)
    return forms


@cache
def _traditional_form(character: str) -> str:
    def rank(form: str) -> tuple[bool, bool, bool, bytes]:
        code = form.encode("big5", "ignore")  # its everyday characters come before 0xC940
        return not code, code >= b"\xc9\x40", form != character, code

    others = _unfolded().get(ord(character), "")
    # Big5 has these before 蘇 and 歷, which are the forms in names.
    return min([character, *(form for form in others if form not in "甦曆")], key=rank)


def name_key(name: str) -> str:
    """What all ways of writing one spelling share, whatever the script, the dot or the damage."""
    return fold(clean_name(name))
