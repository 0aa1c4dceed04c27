"""From clusters to findings, so that one decision about a name is asked for once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from pnames.lexicon import parameters
from pnames.lexicon.clusters import Cluster, Clusters
from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.links import Link
from pnames.lexicon.spellings import Spellings
from pnames.text.damage import clean_name
from pnames.text.dots import parts

REASONS = ("script", "dots", "sound", "region", "gloss", "source", "untranslated", "glossary")


class Group(msgspec.Struct, gc=False):
    """The spellings of one name. The first is the suggested one; with more, it is a finding."""

    forms: list[Form]
    scores: list[float]  # for each form, that of the weakest link between it and the first
    reasons: list[str]
    latin: str | None = None
    full_names: list[str] = []  # that this name is a part of; they are not variants of it
    approved: str | None = None  # as the glossary writes it

    @property
    def suggested(self) -> str:
        return self.forms[0].text

    @property
    def score(self) -> float:
        return min(self.scores)

    @property
    def count(self) -> int:
        return sum(form.count for form in self.forms)

    def add(self, form: Form, score: float, reasons: Iterable[str]) -> None:
        self.forms.append(form)
        self.scores.append(score)
        found = {*self.reasons, *reasons, *["glossary"] * bool(self.approved)}
        self.reasons = [reason for reason in REASONS if reason in found]


def ranked(groups: Iterable[Group]) -> list[Group]:
    """The findings, surest first, and then the other names, commonest first."""
    return sorted(groups, key=lambda g: (len(g.forms) == 1, -g.score, -g.count, g.suggested))


class Grouping:
    """A part that varies is one finding, however many full names hold it. If only one full name
    does, that name is the finding.
    """

    def __init__(
        self,
        spellings: Spellings,
        links: Sequence[Link],
        glossary: Glossary,
        lead_of: Callable[[str], str] = str,
    ) -> None:
        """`lead_of` gives the form under which an approved name is reported."""
        self._spellings, self._glossary, self._lead_of = spellings, glossary, lead_of
        self._weak = sorted((k for k in links if k.score < parameters.LIKELY), reverse=True)
        self._clusters = Clusters(
            spellings, (k for k in links if k.score >= parameters.LIKELY), glossary
        )
        self._ordered: dict[Cluster, list[Form]] = {}  # its suggested form first
        self._mended: dict[str, dict[str, str]] = defaultdict(dict)  # each full name's parts
        varied = [cluster for cluster in self._clusters.all() if len(cluster.forms) > 1]
        for cluster in varied:
            self._choose_lead(cluster)
        for cluster in varied:
            self._leave_to_parts(cluster)

    def _choose_lead(self, cluster: Cluster) -> None:
        wanted = cluster.approved and self._lead_of(cluster.approved)

        def rank(form: Form) -> tuple[bool, bool, int]:
            """A full name also counts its parts' mentions alone, or the advice would conflict."""
            own = map(self._spellings.forms.get, self._spellings.parts.get(form.text, ()))
            support = sum(part.alone for part in own if part)
            return form.text != wanted, form.text != clean_name(form.text), -form.count - support

        lead, *others = sorted(self._concerned(cluster), key=rank)
        self._ordered[cluster] = kept = [lead]
        for form in others:
            holders = {self._clusters.of[whole] for whole in form.within}
            if (
                form.alone
                or len(holders) > 1
                or not all(self._covers(h, lead, cluster) for h in holders)
            ):
                kept.append(form)
                for whole in form.within:
                    self._mended[whole][form.text] = lead.text

    def _covers(self, holder: Cluster, lead: Form, cluster: Cluster) -> bool:
        """Whether a finding about these full names would settle their part as well."""
        has_lead = any(lead.text in self._spellings.parts.get(f.text, ()) for f in holder.forms)
        return has_lead and (bool(holder.approved) or not cluster.approved)

    def _concerned(self, cluster: Cluster) -> Iterator[Form]:
        """Its forms, less their mentions in approved full names and as other people's first names.

        That 迈克尔·乔丹 is also written 麦克尔·乔丹 says nothing about 麦克尔·欧文.
        """
        keys: dict[Cluster, set[str]] = defaultdict(set)
        for form in cluster.forms:
            for whole in form.within:
                keys[self._clusters.of[whole]].add(self._spellings.of[form.text].key)
        is_personal = any(len(own) > 1 for own in keys.values()) and not cluster.approved

        def is_concerned(form: Form, whole: str) -> bool:
            holder = self._clusters.of[whole]
            if holder.approved and whole == self._lead_of(holder.approved):
                return form.text == self._lead_of(cluster.approved or "")
            if cluster.approved and self._glossary.spares(whole, cluster.approved):
                return form.text == self._lead_of(cluster.approved)
            is_first = self._spellings.parts[whole][0] == form.text
            return not (is_personal and is_first and len(keys[holder]) == 1)

        for form in cluster.forms:
            yield _only_in(form, [whole for whole in form.within if is_concerned(form, whole)])

    def _leave_to_parts(self, cluster: Cluster) -> None:
        """Drop the full names that the findings about their parts would mend."""
        lead, *others = self._ordered[cluster]
        if (text := self._with_parts_mended(lead.text)) != lead.text:
            others = [form for form in (lead, *others) if form.text != text]
            lead = self._spellings.forms.get(text) or replace(lead, text=text, count=0, within={})
        self._ordered[cluster] = [
            lead,
            *(f for f in others if self._with_parts_mended(f.text) != text),
        ]

    def _with_parts_mended(self, text: str) -> str:
        mended, rest = "", text
        for part in self._spellings.parts[text] if (changes := self._mended.get(text)) else ():
            before, found, after = rest.partition(part)
            if found:
                mended, rest = mended + before + (changes or {}).get(part, part), after
        return mended + rest

    def findings(self) -> list[Group]:
        """A weak link never changes another finding, but makes one of its own."""
        wholes = {form.text for forms in self._ordered.values() for form in forms[1:]}
        groups = []
        for cluster, (lead, *others) in self._ordered.items():
            # What the glossary calls for is listed even if an undecided finding has it too.
            kept = (
                _only_in(
                    form,
                    [
                        whole
                        for whole in form.within
                        if whole not in wholes
                        or (cluster.approved and not self._clusters.of[whole].approved)
                    ],
                )
                for form in others
            )
            if found := [form for form in kept if form.count]:
                groups.append(self._group(cluster, lead, found))
        taken = set()
        for link in self._weak:
            if self._clusters.can_follow(link) and link.rarer not in taken:
                taken.add(link.rarer)
                cluster = self._clusters.holding(link.commoner)
                groups.append(group := self._group(cluster, self._lead(cluster)))
                for form in self._spellings.by_key[link.rarer].forms:
                    group.add(form, link.score, [link.reason])
        return groups

    def other_names(self, findings: Iterable[Group]) -> list[Group]:
        """Those that are in no finding, and that stand alone somewhere or are in the glossary."""
        found = {form.text for group in findings for form in group.forms}
        return [
            self._group(cluster, lead)
            for cluster in self._clusters.all()
            if (lead := self._lead(cluster)).text not in found
            and lead.text not in self._mended
            and (lead.alone or cluster.approved in self._glossary.entries)
        ]

    def group_of(self, key: str) -> Group:
        """With the suggested form alone."""
        cluster = self._clusters.holding(key)
        return self._group(cluster, self._lead(cluster))

    def _lead(self, cluster: Cluster) -> Form:
        return self._ordered.get(cluster, cluster.forms)[0]

    def _group(self, cluster: Cluster, lead: Form, others: Sequence[Form] = ()) -> Group:
        of = self._spellings.of
        own = [of[form.text] for form in (lead, *others) if form.text in of] or [
            of[cluster.forms[0].text]
        ]
        wholes = {
            whole for spelling in own for whole in spelling.full_names.values() if whole.count
        }
        commonest = sorted(wholes, key=lambda whole: (-whole.count, whole.key))
        full_names = [whole.main.text for whole in commonest[: parameters.NAMED_FULL_NAMES]]
        latin = next(filter(None, (spelling.latin for spelling in own)), None)
        group = Group([lead], [1.0], [], latin, full_names, cluster.approved)
        for number, form in enumerate(others, 1):
            key, is_declared = of[form.text].key, self._glossary.approved(form.text)
            links = set() if is_declared else self._clusters.links_between(own[0].key, key)
            alike = (f.text for f in group.forms[:number] if f.text in of and of[f.text].key == key)
            reasons = {link.reason for link in links} | _differences(form.text, next(alike, None))
            group.add(form, min((link.score for link in links), default=1.0), reasons)
        return group


def _only_in(form: Form, wholes: list[str]) -> Form:
    """With its mentions alone, and those in these full names."""
    if len(wholes) == len(form.within):
        return form
    within = {whole: form.within[whole] for whole in wholes}
    return replace(form, count=form.alone + sum(within.values()), within=within)


def _differences(text: str, other: str | None) -> set[str]:
    """Between two forms that have one key."""
    if other is None:
        return set()
    characters = {"".join(parts(clean_name(each))) for each in (text, other)}
    joints = {"".join("x" if char.isalpha() else char for char in each) for each in (text, other)}
    return {reason for reason, ways in (("script", characters), ("dots", joints)) if len(ways) > 1}
