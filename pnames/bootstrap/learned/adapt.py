"""The bundled model, told of the names that it does not know."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from pnames.bootstrap.workspace.names import Name
from pnames.tagger.kernel import layout
from pnames.tagger.load import load_learned
from pnames.tagger.modelfile import BUNDLED, Model
from pnames.tagger.training import spelling
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.fit import Tables
from pnames.tagger.training.senses import with_types
from pnames.tagger.training.table import entries_of, keys_of, pack, quantise, unpack
from pnames.text.dots import parts
from pnames.text.script import fold

# Log-odds. A found name gets only a nudge, since the model's own opinion is what found it.
_FOUND, _GIVEN = 1.0, 8.0
_TYPE_WEIGHT = 0.5


def adapt(names: Sequence[Name], given: Sequence[str]) -> Model:
    """Always starts from the bundled weights, so a name that is dropped later leaves no trace."""
    tagger = load_learned(BUNDLED)
    known = tagger.knows(name.name for name in names)
    new = {fold(name.name): name for name, met in zip(names, known, strict=True) if not met}
    if not new and not given:
        return tagger.model
    tables = tagger.model.tables
    alphabet = Alphabet.in_tables(tables)
    found = _parts(new)
    bonus = {part: _FOUND for part, met in zip(found, tagger.knows(found), strict=True) if not met}
    tables = tables | _with_bonus(tables, alphabet, bonus | dict.fromkeys(_parts(given), _GIVEN))
    if given:  # the found names have passed the gate already
        odds = np.frombuffer(tables["shapes"], np.uint8).astype(float) - 10  # rise with the odds
        tables |= spelling.open_gate(tables, alphabet, given, odds)
    if new:
        types = {text: {name.type: min(name.count, 3)} for text, name in new.items()}
        tables = with_types(tables, types, _TYPE_WEIGHT)
    return Model(tables, tagger.model.scale)


def _parts(names: Iterable[str]) -> list[str]:
    found = (part for name in names for part in parts(name))
    return sorted({part for part in found if 1 < len(part) <= layout.LONGEST_GRAM})


def _with_bonus(tables: Tables, alphabet: Alphabet, bonus: Mapping[str, float]) -> Tables:
    """Slots and weights in which these strings vote more for being a name, or a part of one."""
    if not bonus:
        return {}
    keys, prefixes = keys_of(alphabet, list(bonus))
    old, old_rows = unpack(tables["slots"])
    entries = entries_of([old.keys, keys], [old.keys[old.continues], prefixes])
    weights = np.frombuffer(tables["weights"], np.int16).reshape(-1, layout.ROLES)
    rows = np.zeros((len(entries.keys), layout.ROLES), np.int16)
    rows[entries.index(old.keys)] = weights[old_rows]
    rows[entries.index(keys), layout.WHOLE] += quantise(np.array(list(bonus.values())))
    slots, packed = pack(entries, rows, weights[: layout.GRAM_ROWS])
    return {"slots": slots, "weights": packed}
