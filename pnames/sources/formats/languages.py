"""Telling Chinese from Japanese and from other languages, by their characters."""

import re
from collections.abc import Sequence
from typing import Literal

from pnames.text.script import HAN

Language = Literal["chinese", "japanese", "other"]

# Without the dot and the long mark, which Chinese borrows.
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ]")
_HAN = re.compile(f"[{HAN}]+")
_NO_HAN = re.compile(f"\n[^{HAN}\n]*+(?=\n)")
_LETTER = re.compile(r"[^\W\d_]")
# Chinese may quote a Japanese name, or have の for 的.
_LEAST_KANA_SHARE = 0.3


def language_of(line: str) -> Language | None:
    """None if it has no letters. Japanese with few kana or none passes for Chinese."""
    if _KANA.search(line):
        kana, han = len(_KANA.findall(line)), len("".join(_HAN.findall(line)))
        return "japanese" if kana >= _LEAST_KANA_SHARE * (kana + han) else "chinese"
    return "chinese" if _HAN.search(line) else "other" if _LETTER.search(line) else None


def is_plainly_chinese(text: str, share: float) -> bool:
    """No kana, and under this share of the lines without Chinese. It spares a look at each line."""
    return not has_kana(text) and len(_NO_HAN.findall(f"\n{text}\n")) < share * text.count("\n")


def has_kana(line: str) -> bool:
    return bool(_KANA.search(line))


def could_be_japanese(line: str) -> bool:
    """Whether all its Chinese characters are kanji too: 这, 你 and 說 are not."""
    return b"?" not in "".join(_HAN.findall(line)).encode("cp932", "replace")


def is_chinese(texts: Sequence[str]) -> bool:
    """Whether a fair share of a file's texts have Chinese characters, and few of those kana."""
    with_han = list(filter(_HAN.search, texts))
    return 10 * len(with_han) >= len(texts) and 3 * sum(map(has_kana, with_han)) < len(with_han)
