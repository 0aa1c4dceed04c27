"""What is known under one key: the original, and the ways in which Chinese writes it."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Protocol

import msgspec

from pnames.lexicon.normal import normal_parts
from pnames.text.dots import DOT

REGIONS = ("cn", "tw", "hk", "mo", "sg", "my")


class Witness(IntEnum):
    """The best witness that a spelling belongs under a key."""

    NAME_LIST = 0
    GLOSS = 1
    WIKIPEDIA = 2
    DICTIONARY = 3
    SOUND = 4
    WORKSPACE = 5
    GLOSSARY = 6


# A rendering's flags.
UNSURE = 1  # it may as well stand for another original, so none is given
ESTABLISHED = 2  # widely used, so a workspace's gloss does not move it
GUEST = 4  # it renders this original too, but more often another, whose key it has
GIVEN_NAME, SURNAME = 8, 16  # it often begins, or ends, a full name
ORDINARY = 32  # it is mostly a common word, as 兵工厂 is though it stands for Arsenal
DOUBTFUL = 64  # little but one witness ties it to the other spellings of its key


class Rendering(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    text: str  # normal, with a dot between its parts
    source: Witness = Witness.NAME_LIST
    flags: int = 0
    # Each of its regions, with its rank there: 0 is the region's usual spelling.
    regions: dict[str, int] = {}
    latin: str = ""  # where it is not the entry's: 澤倫斯基 is Zelenskyy, under Zelensky
    written: tuple[str, ...] = ()  # simplified and traditional, unless converting gives them
    # The spelling whose keys it has: 北爱尔兰 is tagged as 爱尔兰, and 佐科威 is 佐科·维多多.
    via: str = ""

    @property
    def joined(self) -> str:
        return self.text.replace(DOT, "")


class KeyEntry(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    key: str
    latin: str  # empty if no original is known
    renderings: list[Rendering]  # the commonest first
    aliases: dict[str, str] = {}  # other Latin spellings, each under the key that it would have

    def rendering(self, joined: str) -> Rendering | None:
        """The spelling with these normal characters, if this is its key."""
        for rendering in self.renderings:
            if rendering.text.replace(DOT, "") == joined and not rendering.flags & GUEST:
                return rendering
        return None


Found = tuple[KeyEntry, Rendering]


class Layer(Protocol):
    """The bundled table, a workspace or a glossary."""

    def spelled(self, joined: str) -> Found | None:
        """By a spelling's normal characters, without dots."""

    def keyed(self, key: str) -> KeyEntry | None:
        """By its key or an alias."""


def usual_via(entries: Iterable[KeyEntry]) -> str:
    """The spelling whose keys an original has, if its usual one has not the entry's."""
    own = (r for entry in entries for r in entry.renderings if r.via or not r.flags & GUEST)
    return next((rendering.via for rendering in own), "")


def dotted(name: str) -> str:
    """A name's normal form: 約翰‧藍儂 gives 约翰·蓝侬."""
    return DOT.join(normal_parts(name))
