"""Name queries in a real OpenSearch, with the files of docs/for-search-engineers.md as they stand.

python benchmarks/search.py [--each]

A document is relevant to a query of search-queries.tsv if the query's `mention` pattern is in it.
"""

import argparse
import csv
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from material import CORPUS, SHARED
from runner import PNAMES, ROOT, folder_for_work, output, show

from pnames.sources.read import read_records

sys.path.append(str(ROOT / "tests"))
from opensearch import call, opensearch

NEWS = [
    SHARED / "works/taiwan-wire.txt.gz",
    SHARED / "works/hongkong-radio.txt.gz",
    *sorted(CORPUS.glob("news-*")),
]
PAGE = ROOT / "docs/for-search-engineers.md"
HERE_DOCUMENT = re.compile(r"^\$ cat > (\S+) <<'EOF'\n(.*?)^EOF$", re.DOTALL | re.MULTILINE)
LINES_IN_A_REQUEST = 5000
# Each way's jq program, from an answer of `lookup` to a request.
WAYS = {"phrase in the text": "plain.jq", "with synonyms": "by-synonyms.jq", "keys": "query.jq"}
PLAIN = "{query: {match_phrase: {text: .query}}}"


def fill(index: str, folder: Path, config: Path, texts: list[str]) -> None:
    """The walk-through's steps, with the bundled model and its synonyms."""
    news, tagged = folder / "news.jsonl", folder / "tagged.jsonl"
    with news.open("w", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            print(json.dumps({"id": number, "text": text}, ensure_ascii=False), file=file)
    output(*PNAMES, "tag", news, "--link", "--with-text", "-o", tagged)
    output(*PNAMES, "export", "--format", "synonyms", "-o", config / "synonyms.txt")
    call("PUT", index, (folder / "index.json").read_bytes())
    lines = output("jq", "-c", "-f", folder / "bulk.jq", tagged).splitlines(keepends=True)
    for at in range(0, len(lines), LINES_IN_A_REQUEST):
        reply = call("POST", f"{index}/_bulk", b"".join(lines[at : at + LINES_IN_A_REQUEST]))
        if reply["errors"]:
            sys.exit("some documents were not indexed")
    call("POST", f"{index}/_close")
    call("PUT", f"{index}/_settings", (folder / "synonyms.json").read_bytes())
    call("PUT", f"{index}/_settings", json.dumps({"max_result_window": len(texts)}))
    call("POST", f"{index}/_open")


def hits(index: str, program: Path, lookups: Path, size: int) -> Iterator[set[int]]:
    for request in output("jq", "-c", "-f", program, lookups).splitlines():
        reply = call("POST", f"{index}/_search?size={size}&_source=false", request)
        yield {int(hit["_id"]) for hit in reply["hits"]["hits"]}


def scores(found: set[int], relevant: set[int]) -> tuple[float, float]:
    """Precision and recall. A query that finds nothing gets 0 for both."""
    right = len(found & relevant)
    return right / (len(found) or 1), right / len(relevant)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", action="store_true", help="show every query, not only the means")
    each = parser.parse_args().each
    with (ROOT / "benchmarks/search-queries.tsv").open(encoding="utf-8") as file:
        queries = list(csv.DictReader(file, delimiter="\t"))
    texts = [record.text for _, record in read_records(NEWS)]
    patterns = [re.compile(query["mention"]) for query in queries]
    relevant = [{n for n, text in enumerate(texts) if p.search(text)} for p in patterns]
    show("documents; queries; relevant pairs", (len(texts), len(queries), sum(map(len, relevant))))
    with folder_for_work() as folder, opensearch() as server:
        for name, content in [*HERE_DOCUMENT.findall(PAGE.read_text("utf-8")), ("plain.jq", PLAIN)]:
            (folder / name).write_text(content, "utf-8")
        index, lookups = f"{server['OPENSEARCH']}/news", folder / "lookups.jsonl"
        fill(index, folder, Path(server["OPENSEARCH_PATH_CONF"]), texts)
        output(*PNAMES, "lookup", "-o", lookups, *(query["query"] for query in queries))
        found = [list(hits(index, folder / way, lookups, len(texts))) for way in WAYS.values()]
    rows = defaultdict(list)
    for query, right, *ways in zip(queries, relevant, *found, strict=True):
        for row in "all", query["kind"], *[f"  {query['query']} ({len(right)})"] * each:
            rows[row].append([figure for way in ways for figure in scores(way, right)])
    show("mean precision / recall", "   ".join(f"{way:>18}" for way in WAYS))
    for row, figures in rows.items():
        means = [100 * fmean(column) for column in zip(*figures, strict=True)]
        pairs = zip(means[::2], means[1::2], strict=True)
        show(row, "   ".join(f"{precision:10.1f} /{recall:6.1f}" for precision, recall in pairs))


if __name__ == "__main__":
    main()
