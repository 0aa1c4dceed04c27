"""The readers, with no tagging: their speed, and how well they detect encodings and wrapped text.

python benchmarks/readers.py [speed] [encodings] [wrapping] [false_joins]
"""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, islice
from pathlib import Path

from material import SHARED, articles, sentences
from runner import ROOT, cpu_seconds, folder_for_work, run_parts, show
from xopen import xopen

from pnames.errors import InputError
from pnames.sources.charsets import codec_of, detect
from pnames.sources.formats.plain import is_wrapped
from pnames.sources.limits import BLOCK
from pnames.sources.lines import read_lines
from pnames.sources.read import list_files, map_files, read_records

sys.path.append(str(ROOT / "tests"))
from documents import BUILDERS, WRAPPERS, build, notices, wiki, wiki_page, wrap

# A link, a template and a reference in each sentence, which is dense even for Wikipedia.
MARKED_UP = (
    "[[条目|链接]]{}（{{{{lang-en|Name}}}}）<ref>{{{{cite web|url=http://a.b|title=题}}}}</ref>"
)


def write(folder: Path, kind: str, lines: list[str]) -> Path:
    path = folder / f"input.{kind.split()[0].rstrip(',')}"
    if kind in BUILDERS:
        path.write_bytes(build(kind, lines))
    elif kind == "txt in GB18030":
        path.write_text("\n".join(lines), "gb18030")
    elif kind == "txt, wrapped":
        paragraphs = ("　　" + "".join(lines[at : at + 4]) for at in range(0, len(lines), 4))
        path.write_text("\n".join("\n".join(wrap(text, 36)) for text in paragraphs), "utf-8")
    elif kind == "folder of txt":
        path.mkdir(exist_ok=True)
        for at in range(0, len(lines), 20):
            (path / f"{at}.txt").write_text("\n".join(lines[at : at + 20]), "utf-8")
    elif kind == "xml with markup":
        pages = (map(MARKED_UP.format, lines[at : at + 50]) for at in range(0, len(lines), 50))
        path.write_text(wiki(wiki_page(1, "条目", "\n".join(page)) for page in pages), "utf-8")
    else:
        with xopen(path, "wb", threads=0, compresslevel=1) as file:
            file.write(build("jsonl", lines))
    return path


def read(path: Path) -> None:
    if not sum(map_files(lambda batch: len(batch.texts), [path], on_notice=str)):
        sys.exit(f"{path} gave no records")


def speed() -> None:
    large = [line for line in sentences(articles(4000)) if line]
    small = large[::10]
    size = len("".join(large).encode()) / 1e6
    print(f"{len(large):,} sentences, {size:.1f} MB of text as UTF-8; CPU time, best of 3")
    print(f"{'format':18}{'text MB/s':>10}{'file MB/s':>11}{'time for 10 times the input':>30}")
    packed = [f"jsonl.{suffix}" for suffix in ("gz", "zst", "xz", "bz2")]
    others = "xml with markup", "txt in GB18030", "txt, wrapped", "folder of txt"
    with folder_for_work() as folder:
        for kind in [*BUILDERS, *others, *packed]:
            times = []
            for lines in small, large:
                path = write(folder, kind, lines)
                times.append(cpu_seconds(partial(read, path)))
            stored = sum(file.stat().st_size for file in list_files([path])) / 1e6
            rates = f"{size / times[1]:10.1f}{stored / times[1]:11.1f}"
            print(f"{kind:18}{rates}{times[1] / times[0]:29.1f}x", flush=True)


def documents(name: str, count: int | None = None) -> list[list[str]]:
    """The lines of each document in a file of wide/."""
    records = islice(read_records([SHARED / f"wide/{name}.jsonl.zst"]), count)
    return [[line for line in record.text.split("\n") if line.strip()] for _, record in records]


def all_lines(name: str, count: int) -> list[str]:
    return [line for document in documents(name, count) for line in document]


def names() -> list[list[str]]:
    """Simplified, traditional, English."""
    return [
        line.split("\t") for _, line in read_lines(SHARED / "lists/proper-names-cedpane.tsv.gz")
    ]


def stretch(rng: random.Random, lines: list[str], count: int) -> list[str]:
    start = rng.randrange(max(1, len(lines) - count))
    return lines[start : start + count]


def encodings() -> None:
    """Of 500 texts each: the encoding is right, the text is refused, or the encoding is wrong."""
    rng, listed = random.Random(0), names()
    simplified, traditional = all_lines("books-world", 60), all_lines("news-taiwan", 3000)
    for codec, prose, script in (
        ("gbk", simplified, 0),
        ("big5", traditional, 1),
        ("utf-8", simplified, 0),
    ):
        words = [row[script] for row in listed]
        rng.shuffle(words)
        sizes = [(1, 0), (3, 0), (10, 0), (100, 0)], [(1, 0), (1, 1), (20, 1), (300, 1), (300, 30)]
        for unit, lines, trials in ("names", words, sizes[0]), ("paragraphs", prose, sizes[1]):
            for count, lost in trials:
                outcomes: Counter[str] = Counter()
                for _ in range(500):
                    data = bytearray(
                        "\r\n".join(stretch(rng, lines, count)).encode(codec, "ignore")
                    )
                    for _ in range(min(lost, len(data))):
                        del data[rng.randrange(len(data))]
                    try:
                        is_right = detect(bytes(data), "") == codec_of(codec) or data.isascii()
                        outcomes["right" if is_right else "wrong"] += 1
                    except InputError:
                        outcomes["refused"] += 1
                show(f"{codec}, {count} {unit}, {lost} bytes lost", dict(outcomes.most_common()))


def wrapping() -> None:
    """Books wrapped in each way, with paragraphs indented, set apart by blank lines, or neither."""
    rng = random.Random(0)
    books = [book for name in ("books-world", "books-fantasy") for book in documents(name)]
    with folder_for_work() as folder:
        for way in WRAPPERS:
            for size in 10, 300:
                files = found = breaks = mended = ends = kept = 0
                for width in (20, 30, 38, 50, 80) * 40:
                    indent, end = rng.choice([("　　", ""), ("", "\n"), ("", "")])
                    paragraphs = [indent + p.strip() for p in stretch(rng, rng.choice(books), size)]
                    wrapped = [wrap(paragraph, width, way) for paragraph in paragraphs]
                    content = "".join("\n".join(lines) + "\n" + end for lines in wrapped)
                    texts, notes = notices(folder / "a.txt", content)
                    cuts = offsets(line for lines in wrapped for line in lines) - offsets(
                        paragraphs
                    )
                    files, found = files + bool(cuts), found + bool(notes)
                    breaks, mended = breaks + len(cuts), mended + len(cuts - offsets(texts))
                    ends += len(offsets(paragraphs))
                    kept += len(offsets(paragraphs) & offsets(texts))
                show(
                    f"{way}, up to {size} paragraphs",
                    f"files {found / files:.1%}, breaks mended {mended / breaks:.1%}, "
                    f"paragraph ends kept {kept / ends:.1%}",
                )


def offsets(texts: Iterable[str]) -> set[int]:
    """Where the texts end, not counting white space."""
    return set(accumulate(len("".join(text.split())) for text in texts if text.strip()))


def unwrapped() -> Iterator[tuple[str, list[str]]]:
    """Long runs of real lines, each a record."""
    for path in sorted((SHARED / "works").iterdir()):
        yield "whole works", [line for _, line in read_lines(path)]
    subtitles, titles = all_lines("subtitles", 300), all_lines("social", 60_000)
    prose = all_lines("books-world", 100)
    news = all_lines("news-taiwan", 5000)
    yield from {"subtitles": subtitles, "forum titles": titles, "news": news}.items()
    yield "names", ["、".join(row[:2]) for row in names()]
    verse = re.compile(r"(?:\w{4,7}[，。！？]){2,}")
    yield "verse", [line for line in all_lines("books-world", 380) if verse.fullmatch(line.strip())]
    for lines in titles, prose, news, sentences(news), subtitles:
        for length in 16, 24, 40:
            yield "lines of one length", [line for line in lines if len(line) == length]
            yield "lines cut at one length", [line[:length] for line in lines]
            yield "lines cut at one length", [line[:length] for line in lines if line[length:]]


def false_joins() -> None:
    """How many files of one record a line are taken for wrapped, by their number of lines."""
    rng = random.Random(0)
    joined: dict[str, Counter[int]] = defaultdict(Counter)
    tried: Counter[str] = Counter()
    for kind, lines in unwrapped():
        tried[kind] += 100
        for size in (5, 10, 30, 100, 3000) * 100:
            joined[kind][size] += is_wrapped("\n".join(stretch(rng, lines, size)).encode()[:BLOCK])
    for kind, counts in joined.items():
        show(f"{kind}, {tried[kind]} files of each size", dict(counts))


if __name__ == "__main__":
    run_parts(__doc__, speed, encodings, wrapping, false_joins)
