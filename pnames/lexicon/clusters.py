"""Joins forms into clusters, never against the glossary and never across genders or originals."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import msgspec

from pnames.lexicon import parameters
from pnames.lexicon.forms import Form
from pnames.lexicon.gender import differ_in_gender
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.links import Link
from pnames.lexicon.pairs import differ_in_original
from pnames.lexicon.spellings import Spellings


class Cluster(msgspec.Struct, eq=False, gc=False):
    """The forms of one name."""

    forms: list[Form]
    approved: str | None = None


class Clusters:
    """A spelling follows its surest link only, so look-alikes do not chain two names together."""

    def __init__(self, spellings: Spellings, links: Iterable[Link], glossary: Glossary) -> None:
        self._spellings, self._glossary = spellings, glossary
        self.of: dict[str, Cluster] = {}  # by each form's text
        self._followed: dict[str, Link] = {}
        approved: dict[str, Cluster] = {}
        for spelling in spellings.by_key.values():
            rest = Cluster([])
            for form in spelling.forms:
                name = glossary.approved(form.text)
                cluster = approved.setdefault(name, Cluster([], name)) if name else rest
                cluster.forms.append(form)
                self.of[form.text] = cluster
        for link in sorted(links, reverse=True):
            if self.can_follow(link):
                self._followed[link.rarer] = link
                self._join(self.holding(link.commoner), self.holding(link.rarer))
        self._join_full_names()

    def all(self) -> list[Cluster]:
        return list(dict.fromkeys(self.of.values()))

    def holding(self, key: str) -> Cluster:
        return self.of[self._spellings.by_key[key].main.text]

    def can_follow(self, link: Link) -> bool:
        one, other = self.holding(link.commoner), self.holding(link.rarer)
        if one is other or other.approved or link.rarer in self._followed:
            return False
        return self._can_join(one, other, by_likeness=link.reason != "source")

    def _can_join(self, one: Cluster, other: Cluster, by_likeness: bool) -> bool:
        if len(one.forms) + len(other.forms) > parameters.LARGEST_CLUSTER:
            return False
        for a, b in product(one.forms, other.forms):
            x, y = self._spellings.of[a.text], self._spellings.of[b.text]
            is_part = x.key in y.full_names or y.key in x.full_names
            if (
                is_part
                or self._glossary.apart(a.text, b.text)
                or (by_likeness and (differ_in_gender(x.key, y.key) or differ_in_original(x, y)))
            ):
                return False
        return True

    def _join(self, one: Cluster, other: Cluster) -> None:
        one.forms += other.forms
        one.approved = one.approved or other.approved
        self.of.update((form.text, one) for form in other.forms)

    def _join_full_names(self) -> None:
        """Those whose parts are all spellings of each other: 迈克尔·乔丹 and 麦可·乔登."""
        alike, known = defaultdict(list), self._spellings.by_key
        for key, spelling in known.items():
            if len(spelling.parts) > 1:
                alike[tuple([self.holding(p) if p in known else p for p in spelling.parts])].append(
                    key
                )
        for first, *others in alike.values():
            for key in others:
                one, other = self.holding(first), self.holding(key)
                if one is not other and self._can_join(one, other, by_likeness=False):
                    self._join(one, other)

    def links_between(self, one: str, other: str) -> set[Link]:
        """The links that brought the spellings with these keys together."""
        found = self._chain(one) ^ self._chain(other)
        a, b = (self._spellings.by_key[key].parts for key in (one, other))
        for x, y in zip(a, b, strict=True) if len(a) == len(b) > 1 else ():
            found |= self._chain(x) ^ self._chain(y)
        return found

    def _chain(self, key: str) -> set[Link]:
        links = set()
        while link := self._followed.get(key):
            links.add(link)
            key = link.commoner
        return links
