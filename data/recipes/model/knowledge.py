"""What the lists say of each string, as features and as counts of types."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from pnames.tagger.modelfile import Tables
from pnames.tagger.training.alphabet import Alphabet
from pnames.tagger.training.features import Feature, coded_feature, count_code, pair_feature
from pnames.tagger.training.gate import passes
from recipes.model.wordlists import Lists

NAME_TAGS = {"nr", "nrt", "nrfg", "ns", "nt", "nz"}


def list_features(lists: Lists, alphabet: Alphabet, gate: Tables) -> list[Feature]:
    """Strings that the gate makes harmless are left out, to keep the model small."""

    def relevant(codes: Mapping[str, object], plane: str = "triggers") -> dict[str, object]:
        grams = sorted(codes)
        kept = passes(gate[plane], alphabet, grams)
        return {gram: codes[gram] for gram, keep in zip(grams, kept, strict=True) if keep}

    def memberships(*sets: set[str]) -> dict[str, object]:
        found: dict[str, int] = defaultdict(int)
        for bit, members in enumerate(sets):
            for name in members:
                found[name] |= 1 << bit
        return dict(sorted(found.items()))

    foreign = memberships(lists.persons, lists.common_persons, lists.places, lists.other_names)
    # Long Japanese names and the rarest words would take a fifth of the room, for no gain.
    japanese = {name for name in lists.japanese if len(name) < 4}
    native = memberships(lists.native_persons, lists.native_places, japanese, lists.look_alikes)
    levels = count_code([count for _, count in lists.tagged.values()]).tolist()
    tagged = {
        word: (tag if tag in NAME_TAGS else tag[0] if tag[0] in "nv" else "", level)
        for (word, (tag, count)), level in zip(lists.tagged.items(), levels, strict=True)
        if count > 3 or len(word) < 3 or tag[:2] in ("nr", "ns") or word in lists.dictionary
    }
    frequent = {w: code for w, code in tagged.items() if len(w) < 3 and code[1] > 5}
    counted = {word: count for word, count in lists.counted.items() if len(word) < 3}
    return [
        pair_feature([lists.foreign]),
        coded_feature(foreign, "names"),
        coded_feature(relevant(native), "names"),
        coded_feature(relevant(lists.dictionary, "links"), "words"),
        coded_feature(relevant(tagged, "links") | frequent, "words"),
        coded_feature(dict(zip(counted, count_code(list(counted.values())), strict=True)), "words"),
    ]


def listed_types(lists: Lists) -> dict[str, Counter[str]]:
    """One count for a name's type from each list that says it."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name in lists.persons | lists.common_persons:
        counts[name]["PER"] += 1
    for name in lists.places:
        counts[name]["LOC"] += 1
    return counts
