"""Write pnames/data/shapes.txt: on each line, everyday characters that share their phonetic part.

They are the classes of Unihan's kPhonetic, which Debian's unicode-data installs.
"""

import bz2
import re
from collections import defaultdict
from pathlib import Path

from recipes.documents import DATA

UNIHAN = Path("/usr/share/unicode/Unihan_DictionaryLikeData.txt.bz2")


def main() -> None:
    text = bz2.decompress(UNIHAN.read_bytes()).decode()
    classes: dict[str, str] = defaultdict(str)
    for code, numbers in re.findall(r"(?m)^U\+(\w+)\tkPhonetic\t(.*)", text):
        if (char := chr(int(code, 16))).encode("gb2312", "ignore"):
            for number in set(re.findall(r"\d+", numbers)):
                classes[number] += char
    lines = sorted({chars for chars in classes.values() if len(chars) > 1})
    (DATA / "shapes.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main()
