"""The text and labels that benchmarks read: ../shared, or the folder that $SHARED names."""

import os
import re
from itertools import islice
from pathlib import Path

from runner import ROOT

from pnames.sources.lines import read_text
from pnames.sources.read import list_files, read_records
from pnames.tagger.evaluate import Scores, evaluate
from pnames.tagger.labelled import read_labelled
from pnames.tagger.load import load

SHARED = Path(os.environ.get("SHARED") or ROOT.parent / "shared").resolve()
CORPUS, DEV = SHARED / "corpus", SHARED / "gold/dev.jsonl"


def articles(count: int) -> list[str]:
    """The first articles of each file of the corpus, each on one line."""
    files = list_files([CORPUS])
    heads = (islice(read_records([file]), count // len(files)) for file in files)
    return [" ".join(record.text.split()) for head in heads for _, record in head]


def novel() -> str:
    """A million characters of the works' fiction, a paragraph to a line."""
    works = (SHARED / f"works/fiction-{name}.txt.gz" for name in ("monte-cristo", "karenina"))
    return "\n".join(map(read_text, works))[:1_000_000]


def sentences(texts: list[str]) -> list[str]:
    return [found.strip() for text in texts for found in re.findall(r"[^。！？]+[。！？]?", text)]


def gold_scores(gold: Path, model: Path) -> Scores:
    """What `pnames eval` prints for a model file or a workspace."""
    records = read_labelled(gold)
    return evaluate(records, load(model).tag_many(record.text for record in records)).overall
