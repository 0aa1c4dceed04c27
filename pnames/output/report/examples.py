"""More sentences for a workspace's names, from the text that it keeps. A run stores only one."""

from collections.abc import Callable, Iterable
from pathlib import Path

from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.names import Example, Name
from pnames.bootstrap.workspace.segments import read_excerpts, segment_files
from pnames.output.report.content import SENTENCES
from pnames.output.report.occurrences import Literal
from pnames.tagger.load import is_sconf, load_learned

Finder = Callable[[list[str]], Iterable[tuple[int, int, int]]]


def add_examples(root: Path, names: list[Name]) -> None:
    """Up to `SENTENCES` for a name's commonest form, and one for each other form.

    They come from different records, if the name is in enough of them.
    """
    owners: dict[str, Name] = {}
    lacking: dict[str, int] = {}  # by form
    for name in names:
        if name.count != 1 or not name.examples:
            quoted = [example.text[example.start : example.end] for example in name.examples]
            for form, count in (name.forms or {name.name: name.count or SENTENCES}).items():
                wanted = min(count, SENTENCES if form == name.name else 1) - quoted.count(form)
                if wanted > 0:
                    owners[form], lacking[form] = name, wanted
    find = _finder(root, lacking)
    for path in segment_files(root):
        if not lacking:
            break
        excerpts = read_excerpts(path)
        texts = [excerpt.text for excerpt in excerpts]
        for index, start, end in find(texts):
            if (form := texts[index][start:end]) in lacking:
                text, name = texts[index], owners[form]
                since, until = text.rfind("\n", 0, start) + 1, text.find("\n", end)
                sentence = text[since : None if until < 0 else until]
                example = Example.around(sentence, start - since, end - since, excerpts[index])
                if _is_new(example, name, is_common=form == name.name):
                    name.examples.append(example)
                    lacking[form] -= 1
                    if not lacking[form]:
                        del lacking[form]


def _is_new(example: Example, name: Name, is_common: bool) -> bool:
    if not is_common:
        return True
    is_spread = name.documents - name.count + name.forms.get(name.name, 0) >= SENTENCES
    return not any(
        old.text == example.text
        or (is_spread and old.id == example.id and old.source == example.source)
        for old in name.examples
    )


def _finder(root: Path, forms: Iterable[str]) -> Finder:
    """A learned model tells 库里 from 仓库里. The paper's method counts strings, as does this."""
    if not (root / MODEL).is_file() or is_sconf(root / MODEL):
        return Literal(forms).find
    tagger = load_learned(root / MODEL)

    def find(texts: list[str]) -> Iterable[tuple[int, int, int]]:
        records, starts, sizes = tagger.tag_table(texts).T[:3]
        return zip(records.tolist(), starts.tolist(), (starts + sizes).tolist(), strict=True)

    return find
