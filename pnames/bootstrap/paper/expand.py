"""expand: more characters and cue words from the names, and the model that tags with them."""

from collections.abc import Iterable

from pnames.bootstrap.paper.candidates import AFFIXES, NEIGHBOURS, has_news
from pnames.bootstrap.paper.cues import chain, cilin, typical, vectors
from pnames.bootstrap.paper.model import build_model, name_set
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, MODEL, NAMES, read_json
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import Affixes, SconfTagger

MOST_CHARACTERS = 3000  # beyond which they are most of the language, and 4.5 million pairs


def expand(step: Step[PaperSettings]) -> None:
    if has_news(step):
        _learn(step)
    if not step.row.new_names:
        step.row.stop = "no new names"


def _learn(step: Step[PaperSettings]) -> None:
    settings = step.settings
    cues = step.read_items(CUE_WORDS, CueWord)
    known = {(cue.word, cue.side) for cue in cues}
    neighbours = step.read_items(NEIGHBOURS, CueWord)
    cues += [
        cue
        for cue in typical(neighbours, step.reference.words)
        if (cue.word, cue.side) not in known
        and sum(cue.counts.values()) >= settings.cue_min_count
        and cue.score > settings.cue_threshold
    ]
    chain(cues, step.thesaurus or cilin())
    step.write_cue_words(cues)

    names = step.read_items(NAMES, Name)
    model = build_model(step, names, vectors(cues), read_json(step.root, AFFIXES, Affixes))
    step.write(MODEL, model.encode())

    table = name_set(step, names)
    values = sconf_by_character(SconfTagger(model), table)
    # Ranking by the mean would put first the characters met once, beside 斯, since their B is 1.
    totals = {char: round(sum(found), 4) for char, found in values.items()}
    characters = step.read_items(CHARACTERS, Character)
    for item in characters:
        item.score = totals.pop(item.character, 0.0)
    best = [
        Character(char, totals[char], step.iteration)
        for char in sorted(totals, key=lambda char: (-totals[char], char))
        if len(values[char]) >= max(2, settings.character_share * len(table))
    ]
    characters += best[: min(settings.new_characters, MOST_CHARACTERS - len(characters))]
    step.write_characters(characters)


def sconf_by_character(tagger: SconfTagger, names: Iterable[str]) -> dict[str, list[float]]:
    """Each character's Sconf at each of its places in the names."""
    values: dict[str, list[float]] = {}
    for name in names:
        for char, value in zip(name, tagger.sconf(name), strict=True):
            values.setdefault(char, []).append(value)
    return values
