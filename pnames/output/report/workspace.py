"""The page's content for a workspace."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pnames.bootstrap.workspace import NAMES, Workspace, read_characters, read_cue_words
from pnames.bootstrap.workspace.names import Example, Name
from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.groups import Group
from pnames.lexicon.names import group_names
from pnames.lexicon.normal import key_of
from pnames.output.exports.collection import Collection
from pnames.output.exports.harm import harmful
from pnames.output.report.content import (
    SENTENCES,
    Card,
    CardForm,
    Content,
    Row,
    Sentence,
    add_variants,
    spellings_of,
)
from pnames.output.report.examples import add_examples
from pnames.output.spans.tagged import one_line
from pnames.sources.records import Where
from pnames.sources.shards import map_shards
from pnames.text.script import fold

_LARGE = 2_000_000  # bytes of names, which are some 4,000
_REACH = 45  # characters kept on each side of a name


class _Table(NamedTuple):
    rows: dict[str, Row]  # by key
    only_listed: list[Row]
    sources: list[str]  # the files and URLs, which are the page's sections


def workspace_content(
    root: Path, glossary: Glossary, listed: list[str], min_score: float
) -> Content:
    """`listed` are the allowed and blocked names."""
    history = Workspace.open(root).history
    # The two halves take about as long as each other, so a large workspace gets two processes.
    halves: list[Callable[[], Any]] = [
        partial(_table, root, glossary, listed),
        partial(_findings, root, glossary, min_score),
    ]
    is_large = (root / NAMES).is_file() and (root / NAMES).stat().st_size > _LARGE
    (rows, only_listed, sources), groups = map_shards(_call, halves, 2 if is_large else 1)
    cards = [Card.of(group, partial(_sentences_of, rows), glossary) for group in groups]
    add_variants(rows, cards)
    shown = {form.listed for card in cards for form in card.forms}
    terms = dict.fromkeys(t for entry in glossary.entries.values() for t in spellings_of(entry))
    return Content(
        title=root.resolve().name,
        names=[*rows.values(), *only_listed],
        groups=cards,
        terms=[_term(text, rows) for text in terms if text not in shown],
        sections=sources,
        history=history,
        characters=read_characters(root),
        cue_words=read_cue_words(root),
    )


def _call(half: Callable[[], Any]) -> Any:
    return half()


def _findings(root: Path, glossary: Glossary, min_score: float) -> list[Group]:
    return group_names(Collection.open(root).names, glossary, min_score)


def _table(root: Path, glossary: Glossary, listed: list[str]) -> _Table:
    collection = Collection.open(root)
    names = collection.names
    alike: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        alike[key_of(name.name)].append(name)
    unmet = [
        Name(text, "", 0, 0)
        for text in dict.fromkeys(listed)
        if all(fold(name.name) != fold(text) for name in alike.get(key_of(text), ()))
    ]
    add_examples(root, names + unmet)
    # The page knows that an allowed name is never left out, and that a tick can be withdrawn.
    collection.allow.clear()
    left_out = harmful(collection, (name.name for name in names))
    left_out = {name: why for name, why in left_out.items() if name not in glossary.entries}
    sources: dict[str, int] = {}
    return _Table(
        {key: _row(own, left_out, sources) for key, own in alike.items()},
        [Row(name.name, None, [_sentence(e, sources) for e in name.examples]) for name in unmet],
        list(map(one_line, sources)),
    )


def _sentence(example: Example, sources: dict[str, int]) -> Sentence:
    text, start, end = example.text, example.start, example.end
    if len(text) > end + _REACH:
        text = f"{text[: end + _REACH]}…"
    if (cut := start - _REACH - 1) > 0:
        text, start, end = f"…{text[cut + 1 :]}", start - cut, end - cut
    at: Where = {} if example.id is None else {"id": one_line(str(example.id))}
    return Sentence.cut(text, start, end, sources.setdefault(example.source, len(sources)), at)


def _row(names: list[Name], left_out: dict[str, str], sources: dict[str, int]) -> Row:
    """For the names that differ only in their dots. The commonest speaks for them."""
    main, *others = sorted(names, key=lambda name: -name.count) if len(names) > 1 else names
    forms, examples, count, latin = main.forms, main.examples, main.count, main.latin
    for other in others:
        forms = (forms or {main.name: main.count}) | (other.forms or {other.name: other.count})
        of_forms = {e.text[e.start : e.end]: e for e in reversed(other.examples)}
        examples, count = [*examples, *of_forms.values()], count + other.count
        latin = latin or other.latin
    return Row(
        main.name,
        forms if len(forms) > 1 else None,
        [_sentence(example, sources) for example in examples],
        count,
        type=main.type,
        score=main.score,
        latin=latin,
        iteration=main.iteration,
        left_out=left_out.get(main.name),
    )


def _sentences_of(rows: dict[str, Row], form: Form) -> list[Sentence]:
    """Those where it stands alone, and then those of the full names that hold it."""
    found = []
    for whole in (form.text, *form.within):
        for each in row.sentences if (row := rows.get(key_of(whole))) else ():
            if each.name == whole:
                before, name, after = whole.partition(form.text)
                found.append(
                    Sentence(each.before + before, name, after + each.after, each.section, each.at)
                )
        if len(found) >= SENTENCES:
            break
    return found[:SENTENCES]


def _term(text: str, rows: dict[str, Row]) -> CardForm:
    row = rows.get(key_of(text))
    form = Form(text, (row.forms or {row.name: row.count}).get(text, 0) if row else 0)
    return CardForm.of(form, _sentences_of(rows, form), text)
