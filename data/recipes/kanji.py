"""Write pnames/data/kanji.txt from OpenCC: Japan's own forms of characters, and their folds."""

from opencc import OpenCC

from pnames.text.script import fold
from recipes.documents import DATA


def main() -> None:
    convert = OpenCC("jp2t").convert
    # Some are other characters in Chinese: 芸 is 藝 in Japan only.
    foreign = [c for c in map(chr, range(0x4E00, 0xA000)) if not c.encode("gb2312", "ignore")]
    table = {
        char: folded
        for char in foreign
        if not char.encode("big5", "ignore") and (folded := fold(convert(char))) != fold(char)
    }
    (DATA / "kanji.txt").write_text(f"{''.join(table)}\n{''.join(table.values())}\n", "utf-8")


if __name__ == "__main__":
    main()
