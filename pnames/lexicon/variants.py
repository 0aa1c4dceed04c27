"""Groups the spellings of one name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from pnames.bootstrap.workspace.names import Name
from pnames.lexicon.clusters import Cluster, Clusters
from pnames.lexicon.forms import SURE, Form, forms_of
from pnames.lexicon.glossary import Entry
from pnames.lexicon.links import LIKELY, links
from pnames.lexicon.rules import Rules
from pnames.lexicon.spellings import Spelling, key_of, spellings_of
from pnames.text.dots import parts

MOST_FULL_NAMES = 20


class Group(msgspec.Struct, omit_defaults=True):
    """The spellings of one name. The suggested one is the first form."""

    forms: list[Form]
    suggested: str  # the approved spelling, or else the commonest
    reasons: list[str]  # of script, dots, sound, region, gloss and glossary
    score: float  # from 0 to 1, that of the weakest link
    latin: str | None = None
    full_names: list[str] = []  # that this name is a part of; they are not variants of it


def group_forms(
    forms: Iterable[Form],
    glossary: Sequence[Entry] = (),
    min_score: float = LIKELY,
    consistent: bool = False,
) -> list[Group]:
    """The names that are spelled in more than one way, surest first.

    With `consistent`, those that have one spelling follow, commonest first.
    """
    rules = Rules(glossary)
    approved = (Form(entry.name, 0, latin=entry.latin) for entry in glossary)
    spellings = spellings_of([*forms, *approved])
    clusters = Clusters(spellings, rules)
    for link in links(spellings, min_score):
        clusters.link(link)
    clusters.join_full_names()
    groups = [
        _group(cluster, kept, spellings, rules)
        for cluster, kept in _without_repeats(clusters.all(), spellings)
        if (len(kept) > 1 or (consistent and spellings[key_of(kept[0].text)].alone))
        and any((form.count and form.score >= SURE) or rules.approved(form.text) for form in kept)
    ]
    return sorted(groups, key=_rank)


def group_names(names: Iterable[Name], glossary: Sequence[Entry] = ()) -> list[Group]:
    """As `group_forms`, for the names of a workspace."""
    return group_forms(forms_of(names), glossary)


def _rank(group: Group) -> tuple[bool, float, int, str]:
    count = sum(form.count for form in group.forms)
    return len(group.forms) == 1, -group.score, -count, group.suggested


def _without_repeats(
    clusters: list[Cluster], spellings: dict[str, Spelling]
) -> Iterator[tuple[Cluster, list[Form]]]:
    """A part is not reported again where mending the full names that hold it would mend it."""
    mended: dict[
        str, frozenset[str]
    ] = {}  # for each form, the parts of all the forms in its cluster
    for cluster in clusters:
        texts = [form.text for form in cluster.forms]
        mended |= dict.fromkeys(texts, frozenset(part for text in texts for part in parts(text)))
    holders: dict[str, list[str]] = defaultdict(list)
    for text in mended:
        for part in parts(text):
            holders[part] += [text] if part != text else []
    for cluster in clusters:
        first, *others = cluster.forms
        kept = [
            form
            for form in others
            if form.count
            and (
                spellings[key_of(form.text)].standing.get(form.text)
                or any(first.text not in mended[text] for text in holders[form.text])
            )
        ]
        yield cluster, [first, *kept]


def _group(
    cluster: Cluster, forms: list[Form], spellings: dict[str, Spelling], rules: Rules
) -> Group:
    own = [spellings[key_of(form.text)] for form in forms]
    wholes = {whole for spelling in own for whole in spelling.full_names.values() if whole.count}
    commonest = sorted(wholes, key=lambda whole: (-whole.count, whole.key))[:MOST_FULL_NAMES]
    entry = rules.entries.get(forms[0].text)
    reasons, score = cluster.grounds(forms)
    latin = (entry and entry.latin) or next(filter(None, (each.latin for each in own)), None)
    return Group(forms, forms[0].text, reasons, score, latin, [w.main.text for w in commonest])
