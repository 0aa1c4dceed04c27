"""What a text has taught, and the model that holds it."""

from collections.abc import Sequence

import msgspec
import numpy as np

from pnames.tagger.kernel import layout
from pnames.tagger.modelfile import Model, Tables
from pnames.tagger.training.alphabet import Alphabet, Ints, Marks
from pnames.tagger.training.evidence import name_keys
from pnames.tagger.training.gate import open_gate
from pnames.tagger.training.table import Rows, keys_of, quantise, with_rows
from pnames.text.dots import parts

# The roles in which each table's log-odds count.
TABLES = {
    "left": [layout.AFTER],
    "left pair": [layout.AFTER],
    "right": [layout.BEFORE],
    "right pair": [layout.BEFORE],
    "characters": [layout.FIRST, layout.INSIDE],
}


def keys_around(left: str, string: str, right: str) -> dict[str, Sequence[str]]:
    """What to look up in each of the TABLES, for a string between two others."""
    return dict(
        zip(TABLES, ([left[-1:]], [left[-2:]], [right[:1]], [right[:2]], string), strict=True)
    )


class Adaptation(msgspec.Struct):
    """Log-odds to add to a base model's. The strings are folded."""

    weights: dict[str, float] = {}  # for a string as a name, or as a part of one
    names: list[str] = []  # the strings that the gate must pass
    tables: dict[str, dict[str, float]] = {}  # the cue words and characters, under TABLES
    types: dict[str, list[float]] = {}  # for each type of a name
    indicators: dict[int, int] = {}  # Flip-Flop's feature, under a name's key
    shifts: dict[int, list[float]] = {}  # for each type, under the key of a name with a value

    def applied(self, base: Model, alphabet: Alphabet, *, with_types: bool = True) -> Model:
        tables = dict(base.tables)
        if self.weights or self.tables:
            tables |= self._lattice(tables, alphabet)
        if self.names:
            tables |= open_gate(tables, alphabet, self.names)
        if self.types and with_types:
            tables |= self._senses(tables, alphabet)
        return Model(tables, base.scale)

    def amounts(self, text: str, start: int, end: int) -> list[tuple[str, float]]:
        """What this adds to the score of a stretch of folded text."""
        found = [(part, self.weights.get(part, 0.0)) for part in parts(text[start:end])]
        for kind, keys in keys_around(text[:start], text[start:end], text[end:]).items():
            label = kind if kind == "characters" else f"{kind.split()[0]} {keys[0]}"
            found.append(
                (label, round(sum(self.tables.get(kind, {}).get(key, 0) for key in keys), 2))
            )
        return [(label, amount) for label, amount in found if amount]

    def _lattice(self, base: Tables, alphabet: Alphabet) -> Tables:
        by_role = [(layout.WHOLE, self.weights)]
        by_role += [(role, table) for kind, table in self.tables.items() for role in TABLES[kind]]
        strings = [string for _, table in by_role for string in table]
        roles = np.repeat([role for role, _ in by_role], [len(table) for _, table in by_role])
        amounts = np.array([amount for _, table in by_role for amount in table.values()], float)
        is_gram = np.fromiter(map(len, strings), np.intp, len(strings)) > 1
        keys, prefixes = keys_of(alphabet, [string for string in strings if len(string) > 1])
        keys, lines = np.unique(keys, return_inverse=True)

        def added(rows: Rows, lines: Ints, these: Marks) -> Rows:
            sums = rows / layout.UNIT
            np.add.at(sums, (lines, roles[these]), amounts[these])
            return quantise(sums)

        tables = with_rows(base, "", keys, prefixes, lambda rows: added(rows, lines, is_gram))
        own = np.frombuffer(tables["weights"], np.int16).reshape(-1, layout.ROLES)[
            layout.CHAR_ROWS :
        ]
        ids = alphabet.encode("".join(string for string in strings if len(string) == 1))
        own[: layout.CHAR_IDS] = added(own[: layout.CHAR_IDS], ids, ~is_gram)
        return tables

    def _senses(self, base: Tables, alphabet: Alphabet) -> Tables:
        names = name_keys(alphabet, self.types)
        keys, lines = np.unique(
            np.append(names, np.array(list(self.shifts), np.uint64)), return_inverse=True
        )

        def changed(rows: Rows) -> Rows:
            odds = rows[:, : layout.TYPE_COUNT] / layout.UNIT
            odds[lines] += [*self.types.values(), *self.shifts.values()]
            rows[:, : layout.TYPE_COUNT] = quantise(odds)
            rows[lines[: len(names)], layout.KNOWN] = 1
            chosen = keys.searchsorted(np.array(list(self.indicators), np.uint64))
            rows[chosen, layout.INDICATOR] = list(self.indicators.values())
            return rows

        return with_rows(base, "sense_", keys, keys[:0], changed)
