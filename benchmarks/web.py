"""Bootstrap from a search server on loopback, and night by night.

python benchmarks/web.py queries [--ranking corpus|bm25]
python benchmarks/web.py nights [--config paper] [--every 10]
"""

import argparse
import html
import sys
from collections import defaultdict
from functools import lru_cache, reduce
from pathlib import Path

import numpy as np
import yaml
from ahocorasick_rs import AhoCorasick
from material import CORPUS, DEV, gold_scores
from runner import PNAMES, ROOT, folder_for_work, output

from pnames.bootstrap.workspace import read_names
from pnames.bootstrap.workspace.status import read_status
from pnames.sources.read import read_records
from pnames.tagger.labelled import read_labelled
from pnames.text.script import fold

sys.path.append(str(ROOT / "tests"))
from bootstrap_texts import write_corpus
from web_servers import Server, Web

QUERIES, RESULTS, NIGHTS = 1000, 20, 30


class IndexedWeb(Web):
    """Finds the records that hold every term, in the corpus's order or by BM25."""

    def __init__(self, site, engine, texts, ranking):
        super().__init__(site, engine, texts)
        self.folded, self.ranking = list(map(fold, texts)), ranking
        self.usual_length = np.mean(list(map(len, texts)))
        postings = defaultdict(list)
        for number, text in enumerate(self.folded):
            for character in set(text):
                postings[character].append(number)
        self.postings = {character: np.array(found) for character, found in postings.items()}
        self.find = lru_cache(1)(self.find)  # the second page follows the first

    def find(self, query):
        terms = query.split()
        lists = (self.postings.get(character, np.empty(0, int)) for character in "".join(terms))
        numbers = reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), lists).tolist()
        found = [n for n in numbers if all(term in self.folded[n] for term in terms)]
        return (
            sorted(found, key=lambda n: -self.bm25(n, terms)) if self.ranking == "bm25" else found
        )

    def bm25(self, number, terms):
        """With k1 = 1.2 and b = 0.75, and every term of the same weight."""
        text = self.folded[number]
        damping = 1.2 * (0.25 + 0.75 * len(text) / self.usual_length)
        return sum(count / (count + damping) for count in map(text.count, terms))

    def article(self, request):
        if not (number := request.route[1:]).isdigit():
            return super().article(request)
        return request.reply("<p>" + html.escape(self.texts[int(number)]).replace("\n", "<p>"))


def pnames(*arguments):
    output(*PNAMES, *arguments)


def names_of(workspace):
    return {fold(name.name) for name in read_names(workspace)}


def list_precision(names, gold):
    """Of the names that stand in the gold text outside a longer name, the share labelled there."""
    find = AhoCorasick(sorted(names)).find_matches_as_indexes
    met, right = set(), set()
    for record in read_labelled(gold):
        text = fold(record.text)
        labelled = [(span.start, span.end) for span in record.spans]
        for _, start, end in find(text, overlapping=True):
            if (start, end) in labelled:
                right.add(text[start:end])
            elif not any(a < end and start < b for a, b in [*labelled, *record.optional]):
                met.add(text[start:end])
    return 100 * len(right) / len(met | right)


def compare_orders(texts, folder, options):
    found = {}
    with Server() as site, Server() as engine:
        IndexedWeb(site, engine, texts, options.ranking)
        for order in ("pairs", "promise"):
            workspace, config, asked = folder / order, folder / f"{order}.yaml", 0
            web = {"order": order, "results_per_query": RESULTS, "patience": QUERIES}
            web |= {"engine_pace": 0, "host_pace": 0}
            source = ("--source", "searxng", "--url", engine.url, "--allow-private")
            while asked < QUERIES:
                # Whole iterations of the usual budget, and then one of what is left.
                budget = min(options.budget, QUERIES - asked)
                values = {"base": options.config, "web": web | {"queries_per_iteration": budget}}
                config.write_text(yaml.safe_dump(values))
                count = (QUERIES - asked) // budget
                pnames("run", "-w", workspace, "--config", config, *source, "--iterations", count)
                before, asked = asked, (status := read_status(workspace)).web_queries
                if asked == before:
                    break
            found[order] = status.names
            print(
                f"{order}: {asked:,} queries, {status.pages:,} pages, {status.names:,} names; "
                f"precision of the list {list_precision(names_of(workspace), options.gold):.1f}, "
                f"of the tagger {gold_scores(options.gold, workspace).precision:.1f}",
                flush=True,
            )
    print(f"{found['promise'] / found['pairs']:.2f} times the names")


def compare_nights(texts, folder, options):
    """Each night brings a thirtieth of the corpus, in its order, so the subjects keep changing."""
    given = ("--config", options.config, "--corpus", folder / "inbox")
    for night in range(NIGHTS):
        start, end = (len(texts) * n // NIGHTS for n in (night, night + 1))
        write_corpus(folder / f"inbox/{night:02}.jsonl", texts[start:end])
        pnames("run", "-w", folder / "nightly", *given, "--iterations", 1)
    pnames("run", "-w", folder / "batch", *given)
    nightly, batch = names_of(folder / "nightly"), names_of(folder / "batch")
    share = len(nightly & batch) / len(batch)
    print(f"{len(nightly):,} names in {NIGHTS} nightly runs, {len(batch):,} in one batch run")
    print(f"the nights found {share:.1%} of the batch's names")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["queries", "nights"])
    parser.add_argument("--config", default="default")
    parser.add_argument("--ranking", choices=["corpus", "bm25"], default="corpus")
    parser.add_argument("--budget", type=int, default=50, help="queries in each iteration")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth record")
    parser.add_argument("--corpus", type=Path, default=CORPUS)
    parser.add_argument("--gold", type=Path, default=DEV)
    parser.add_argument("--keep", type=Path, help="leave the workspaces in this new folder")
    options = parser.parse_args()
    texts = [record.text for _, record in read_records([options.corpus])][:: options.every]
    if options.keep and options.keep.exists():
        sys.exit(f"{options.keep} exists, and a run that resumes would measure nothing")
    with folder_for_work(options.keep) as folder:
        compare = compare_orders if options.part == "queries" else compare_nights
        compare(texts, folder, options)


if __name__ == "__main__":
    main()
