"""From the votes to the table's entries."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pnames.lexicon.keys import entries as flags
from pnames.lexicon.keys.entries import REGIONS, KeyEntry, Rendering, Witness, dotted
from pnames.lexicon.keys.latin_parts import SOUNDS_POSSIBLE, SOUNDS_REMOTELY, sound
from pnames.lexicon.scripts import SIMPLIFIED, TRADITIONAL, in_script, script_of
from pnames.text.dots import DOT, parts
from pnames.text.script import traditional
from recipes.keys.claims import Claim, has_lost_dot, is_miscut
from recipes.keys.followers import Follower
from recipes.keys.lists import common_words
from recipes.keys.survey import WORLD, CorpusSurvey
from recipes.keys.votes import Votes

_ESTABLISHED = 20  # documents
_IN_THE_NEWS = 3  # documents of a region, for a spelling to be in use there
_USUAL = 0.25  # of the support of a region's first spelling, for another to be listed
_FULL_NAMES = 3  # that a part begins, to be a given name
_MOST_GUESTS = 4


class EntryBuilder:
    def __init__(
        self,
        votes: Votes,
        survey: CorpusSurvey,
        followers: Mapping[str, Follower],
        written: Iterable[str],
    ) -> None:
        """`written` are spellings as the lists have them."""
        self._votes, self._survey, self._followers = votes, survey, followers
        self._written: dict[str, Counter[str]] = defaultdict(Counter)
        for name in written:
            for piece in {DOT.join(parts(name)), *parts(name)}:
                self._written[dotted(piece)][piece] += 1
        persons = [
            text.split(DOT)
            for text in {*survey.usage, *votes.key}
            if DOT in text and not survey.of(text).types["LOC"]
        ]
        self._firsts = Counter(name[0] for name in persons)
        self._lasts = Counter(name[-1] for name in persons)

    def __iter__(self) -> Iterator[KeyEntry]:
        """The most used first."""
        votes, owned, aliases = self._votes, defaultdict(list), defaultdict(list)
        for text in self._one_for_each_string():
            key = votes.key[text] if text in votes.key else self._followers[text].key
            owned[key].append(text)
        for original, head in votes.head.items():
            aliases[head].append(original)
        use = {key: sum(self._use(text)[0] for text in own) for key, own in owned.items()}
        for key in sorted({*owned, *aliases}, key=lambda key: (-use.get(key, 0), key)):
            own = sorted(owned[key], key=self._use, reverse=True)
            yield from self._entries(key, own, aliases[key])

    def _use(self, text: str) -> tuple[int, float, str]:
        return self._survey.of(text).documents, sum(self._votes.votes.get(text, {}).values()), text

    def _one_for_each_string(self) -> Iterator[str]:
        """冯·德莱恩 and 冯德莱恩 have the same characters, which find only one of them."""
        rivals = defaultdict(list)
        for text in {*self._votes.key, *self._followers}:
            rivals[text.replace(DOT, "")].append(text)
        for joined, own in rivals.items():
            best = max(own, key=lambda text: self._use(text)[1:])
            usage = self._survey.of(joined)
            if usual := [text for text in own if has_lost_dot(text, self._survey)]:
                best = max(usual, key=self._use)
            elif joined in own and len(own) > 1:
                keys = {self._votes.key.get(text) for text in own}
                is_place = usage.types["LOC"] > usage.documents / 2
                is_single = is_place or self._lasts[joined] or self._firsts[joined]
                full = max((text for text in own if text != joined), key=self._use)
                best = joined if is_single else full if len(keys) == 1 else best
            yield best

    def _entries(self, key: str, own: list[str], originals: list[str]) -> Iterator[KeyEntry]:
        votes = self._votes
        latin = votes.latin.get(key, "")
        aliases = {original: votes.latin[original] for original in originals if original != key}
        own = [text for text in own if not self._is_stray(text, key, own)]
        claimed = {text for original in originals for text in votes.spellings[original]}
        guests = sorted(
            (text for text in claimed if votes.key[text] != key),
            key=lambda text: (-self._vote(text, key), text),
        )[:_MOST_GUESTS]
        if apart := self._of_the_other_kind(key, own):
            own = [text for text in own if text not in apart]
            kind = "person" if self._is_person(apart[0]) else "place"
            yield KeyEntry(f"{key}_{kind}", latin, self._renderings(key, apart, []))
            guests.insert(0, apart[0])
        if own or guests:
            yield KeyEntry(key, latin, self._renderings(key, own, guests), aliases)

    def _is_stray(self, text: str, key: str, own: list[str]) -> bool:
        """A miscut of a far commoner spelling, or a guess that does not even sound right."""
        votes, claims = self._votes, self._claims(text, key)
        if any(claim.core for claim in claims):
            return False
        if claims and not any(claim.rule for claim in claims) and not votes.is_sure(text):
            remote = SOUNDS_REMOTELY if len(text) > 1 else -math.inf
            if sound(text, votes.latin[votes.original(text, key)]) < remote:
                return True
        # With more syllables than the original, a rare spelling is of a name that only ends so.
        glosses = sum(c.weight if c.source is Witness.GLOSS else math.inf for c in claims)
        is_rare = 0 < glosses < 3 and len(text) > 2 and text != own[0] and DOT not in text
        if is_rare and is_miscut(text, text[1:], claims[0].latin):
            return True
        documents = self._survey.of(text).documents
        is_defined = any(c.source is Witness.DICTIONARY and not c.is_part for c in claims)
        return (
            not is_defined
            and documents < _ESTABLISHED
            and any(
                is_miscut(text, other, votes.latin.get(key, ""))
                for other in own
                if self._survey.of(other).documents > 3 * documents + 2
            )
        )

    def _is_person(self, text: str) -> bool:
        usage = self._survey.of(text)
        return usage.types["PER"] >= usage.documents / 2

    def _of_the_other_kind(self, key: str, own: list[str]) -> list[str]:
        """Chinese keeps the country 约旦 from the player 乔丹, and so must a search."""

        def lead(kind: str) -> str | None:
            for text in own:
                usage = self._survey.of(text)
                # A country also lends its name to teams and firms.
                counted = usage.documents - usage.types["ORG"] * (kind == "LOC") / 2
                if usage.documents >= _ESTABLISHED and usage.types[kind] > 0.8 * counted:
                    return text
            return None

        def rules(text: str) -> set[int]:
            return {claim.rule for claim in self._claims(text, key)} - {0}

        person, place = lead("PER"), lead("LOC")
        if not (person and place) or rules(person) & rules(place):
            return []
        if own[0] not in (person, place):
            return []

        def is_person(text: str) -> bool:
            if self._survey.of(text).documents >= _ESTABLISHED:
                return self._is_person(text)
            shared = len(rules(text) & rules(person)) - len(rules(text) & rules(place))
            return shared > 0 if shared else self._is_person(text)

        return [text for text in own if is_person(text) != is_person(own[0])]

    def _claims(self, text: str, key: str) -> list[Claim]:
        own = self._votes.claims.get(text, {})
        return [c for original in own if self._votes.head[original] == key for c in own[original]]

    def _vote(self, text: str, key: str) -> float:
        return self._votes.votes[text][self._votes.original(text, key)]

    def _renderings(self, key: str, own: list[str], guests: list[str]) -> list[Rendering]:
        votes = self._votes
        found: list[Rendering] = []
        regions = self._regions(key, own, guests)
        for text in (*own, *guests):
            claims = self._claims(text, key)
            if text in guests and found and not regions[text]:
                continue
            source = max((c.source for c in claims), default=None)
            rendering = Rendering(text, self._followers[text].source if source is None else source)
            rendering.regions = regions[text]
            if text in guests:
                rendering.flags = flags.GUEST
            else:
                rendering.flags = self._flags(text, bool(regions[text]))
                rendering.flags |= flags.DOUBTFUL * self._is_doubtful(text, claims, own[0])
                rendering.via = next((claim.core for claim in claims if claim.core), "")
                if claims and (original := votes.original(text, key)) != key:
                    rendering.latin = votes.latin[original]
            if (written := self._in_both_scripts(text)) != (text, traditional(text)):
                rendering.written = written
            found.append(rendering)
        return found

    def _is_doubtful(self, text: str, claims: list[Claim], usual: str) -> bool:
        """Of a spelling that neither the dictionary nor much use vouches for."""
        if any(claim.source is Witness.DICTIONARY and not claim.is_part for claim in claims):
            return False
        if text == usual or self._survey.of(text).documents >= _ESTABLISHED:
            return False
        usage = self._survey.of(usual)
        is_of_a_place = usage.types["LOC"] > usage.documents / 2
        if is_of_a_place and any(claim.is_person for claim in claims):
            return True
        # The sound that is measured is Mandarin's.
        return not any("hk" in c.regions or sound(text, c.latin) > SOUNDS_POSSIBLE for c in claims)

    def _flags(self, text: str, is_regional: bool) -> int:
        documents = self._survey.of(text).documents
        is_sure = self._votes.is_sure(text) if text in self._votes.key else False
        is_sure |= text in self._followers and self._followers[text].source is Witness.WIKIPEDIA
        firsts, lasts = self._firsts[text], self._lasts[text]
        return (
            flags.UNSURE * (not is_sure)
            | flags.ESTABLISHED * (documents >= _ESTABLISHED or (is_regional and is_sure))
            | flags.ORDINARY * (documents < _ESTABLISHED and text in common_words())
            | flags.GIVEN_NAME * (firsts >= max(_FULL_NAMES, lasts))
            | flags.SURNAME * (lasts > 0 and len(text) > 1)
        )

    def _regions(self, key: str, own: list[str], guests: list[str]) -> dict[str, dict[str, int]]:
        """A region's spellings are those that its editors or its news use, the usual one first."""
        ranks: dict[str, dict[str, int]] = defaultdict(dict)
        claims = {text: self._claims(text, key) for text in (*own, *guests)}
        for region in REGIONS:
            ruled: Counter[str] = Counter()
            for text, found in claims.items():
                ruled[text] = sum(3 - 2 * c.is_part for c in found if region in c.regions)
                if text in self._followers and text in own:
                    ruled[text] += region in self._followers[text].regions
            news = {text: self._survey.of(text).regions[region] for text in own}
            news = {text: count for text, count in news.items() if count >= _IN_THE_NEWS}
            most_ruled, most_news = max([1, *ruled.values()]), max([10, *news.values()])
            support = {
                text: ruled[text] / most_ruled + 1.5 * news.get(text, 0) / most_news
                for text in claims
            }
            if region == "cn" and not any(support.values()) and own:
                # The mainland's news is old, so for later names that of the world stands in.
                usual = max(own, key=lambda text: self._survey.of(text).regions[WORLD])
                support[usual] = self._survey.of(usual).regions[WORLD] >= _IN_THE_NEWS
            listed = [text for text in claims if support[text] >= _USUAL]
            for rank, text in enumerate(sorted(listed, key=lambda text: -support[text])):
                ranks[text][region] = rank
        return ranks

    def _in_both_scripts(self, text: str) -> tuple[str, ...]:
        """As people write it: 甘迺迪 is not the 甘乃迪 that conversion gives."""
        met = self._survey.of(text).written + self._written.get(text, Counter())
        forms = [form for form, _ in met.most_common() if len(form) == len(text)]

        def best(script: int) -> str:
            fitting = (f for f in forms if all(script * script_of(char) >= 0 for char in f))
            return next(fitting, in_script(text, script))

        is_simplified = all(script_of(char) <= 0 for char in text)
        return text if is_simplified and text in met else best(SIMPLIFIED), best(TRADITIONAL)
