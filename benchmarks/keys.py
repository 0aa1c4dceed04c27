"""Measures `tag --link` and `lookup`: originals, regional pairs, and what they cost."""

import random
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

import msgspec
from material import CORPUS, SHARED
from runner import PNAMES, ROOT, cost, folder_for_work, output, run_parts, show

from pnames.lexicon.candidates import candidates
from pnames.lexicon.keys.latin_parts import latin_key
from pnames.lexicon.keys.linker import Linker
from pnames.lexicon.keys.table import BUNDLED, KeyTable
from pnames.sources.lines import read_text
from pnames.tagger.load import load
from pnames.text.dots import DOT
from pnames.text.gloss import gloss_at

sys.path.insert(0, str(ROOT / "data"))
from recipes.keys.build import build
from recipes.keys.survey import survey
from recipes.keys.wikipedia import read_rules, rule_claims
from recipes.model.material import read_documents
from recipes.renderings import family

WIRE = SHARED / "works/taiwan-wire.txt.gz"
LATIN_BRACKET = re.compile(r"[（(][^（()）]*[A-Za-z][^（()）]*[）)]")
HELD_OUT = 5  # one original in so many


def share(answers: Iterable[object]) -> str:
    counts = Counter(map(bool, answers))
    return f"{counts[True] / counts.total():.2%} of {counts.total():,}"


def originals() -> None:
    """The journalists' glosses are taken out of the text, and must come back as `latin`."""
    tagger, lines, glossed = load(), read_text(WIRE).splitlines(), []
    for number, (line, spans) in enumerate(zip(lines, tagger.tag_many(lines), strict=True)):
        for span in spans:
            if gloss := gloss_at(line, span.start, span.end):
                end = len(LATIN_BRACKET.sub("", line[: span.end]))
                glossed.append((number, end, span.text, latin_key(gloss)))
    with folder_for_work() as folder:
        bare = folder / "wire.txt"
        bare.write_text("".join(f"{LATIN_BRACKET.sub('', line)}\n" for line in lines), "utf-8")
        records = msgspec.json.Decoder().decode_lines(output(*PNAMES, "tag", "--link", bare))
    answers = []
    for number, end, name, wanted in glossed:
        latin = next((s.get("latin") for s in records[number]["spans"] if s["end"] == end), None)
        answers.append((name, wanted, latin and latin_key(latin)))
    distinct = {answer[:2]: answer for answer in reversed(answers)}.values()
    for title, own in ("mentions", answers), ("distinct names", distinct):
        show(f"Glossed {title}: given the journalist's original", share(a == b for _, a, b in own))
        show("  right, of those given one", share(a == b for _, a, b in own if b))


def regional() -> None:
    """A table is built without the rules that hold some originals' spellings."""
    lists = SHARED / "lists"
    rules, found = read_rules(lists), survey(read_documents(SHARED))
    by_rule, names = defaultdict(list), defaultdict(set)
    for claim in rule_claims(rules, found):
        if DOT not in claim.text:
            by_rule[claim.rule].append(claim.text)
            names[claim.text].add(family(latin_key(claim.latin).lower()))
    hidden = {t for t, own in names.items() if zlib.crc32(min(own).encode()) % HELD_OUT == 0}
    pairs = {pair for own in by_rule.values() for pair in combinations(sorted({*own} & hidden), 2)}
    kept = [r for r in rules if not any(hidden.intersection(t.split(DOT)) for t in r.forms)]
    with folder_for_work() as folder:
        (path := folder / "keys.pnk").write_bytes(build(lists, kept, found))
        report_pairs(
            Linker(table=KeyTable(path)), pairs, {t: names[t] for t in hidden}, found.usage
        )
    everything = {pair for own in by_rule.values() for pair in combinations(sorted({*own}), 2)}
    linker = Linker()
    show("In the bundled table: pairs with one key", share(are_one(linker, *p) for p in everything))


def are_one(linker: Linker, one: str, other: str) -> bool:
    return linker.keys_of(one)[0] == linker.keys_of(other)[0]


def report_pairs(linker: Linker, pairs: set, names: dict[str, set[str]], met: dict) -> None:
    def is_offered(one: str, other: str) -> bool:
        return any(near.keys == linker.keys_of(other)[0] for near in linker.lookup(one).similar)

    show("Regional pairs kept out: one key", share(are_one(linker, *pair) for pair in pairs))
    show(
        "  one key, or offered as a slip",
        share(are_one(linker, a, b) or is_offered(a, b) or is_offered(b, a) for a, b in pairs),
    )
    both_met = [pair for pair in pairs if met.keys() >= {*pair}]
    show("  one key, where the corpus has both", share(are_one(linker, *p) for p in both_met))
    texts, rng = sorted(names), random.Random(0)
    drawn = [rng.sample(texts, 2) for _ in range(100_000)]
    alike = [(texts[a], texts[b]) for a, b in candidates(texts, 3).tolist()]
    for title, own in ("at random", drawn), ("each with its three nearest in sound", alike):
        different = [(a, b) for a, b in own if names[a].isdisjoint(names[b])]
        joined = share(are_one(linker, *pair) for pair in different)
        show(f"Different names with one key, {title}", joined)


def speed() -> None:
    for title, path in ("the corpus", CORPUS), ("the Taiwan news", WIRE):
        turns = [[cost(*PNAMES, "tag", path, *f).cpu for f in ((), ("--link",))] for _ in range(3)]
        plain, linked = map(min, zip(*turns, strict=True))
        show(f"tag --link on {title}", f"{linked:.2f} CPU s, {linked / plain:.2f} times tag")
    for name in "川普", "Donald Trump", "斯德哥尔磨":
        show(f"lookup {name}", f"{cost(*PNAMES, 'lookup', name, runs=3).cpu:.2f} CPU s")
    seconds = cost(*PNAMES, "export", "--format", "synonyms").cpu
    show("Synonyms of the bundled names", f"{seconds:.1f} CPU s")
    show("The table", f"{BUNDLED.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    run_parts(__doc__, originals, regional, speed)
