"""expand: more characters and cue words from the names, and the model that tags with them."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from pnames.bootstrap.paper.candidates import ACCEPTED, Candidate
from pnames.bootstrap.paper.cues import SIDES, chain, cilin, cue_word, vectors
from pnames.bootstrap.paper.model import build_model, name_set
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, MODEL, NAMES
from pnames.bootstrap.workspace.names import Name
from pnames.bootstrap.workspace.records import Character, CueWord, Side
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import SconfTagger

MOST_CHARACTERS = 3000  # beyond which they are most of the language, and 4.5 million pairs


def expand(step: Step[PaperSettings]) -> None:
    settings = step.settings
    cues = step.read_items(CUE_WORDS, CueWord)
    known = {(cue.word, cue.side) for cue in cues}
    accepted = step.read_items(f"{step.folder}/{ACCEPTED}", Candidate)
    cues += [
        cue
        for cue in cue_words_beside(accepted, step.iteration)
        if (cue.word, cue.side) not in known
        and sum(cue.counts.values()) >= settings.cue_min_count
        and cue.score > settings.cue_threshold
    ]
    chain(cues, step.thesaurus or cilin())
    step.write_cue_words(cues)

    names = step.read_items(NAMES, Name)
    model = build_model(step, names, vectors(cues))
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
        if fmean(values[char]) > model.threshold
        and len(values[char]) >= settings.character_share * len(table)
    ]
    characters += best[: min(settings.new_characters, MOST_CHARACTERS - len(characters))]
    step.write_characters(characters)
    if not step.row.new_names:
        step.row.stop = "no new names"


def sconf_by_character(tagger: SconfTagger, names: Iterable[str]) -> dict[str, list[float]]:
    """Each character's Sconf at each of its places in the names."""
    values: dict[str, list[float]] = {}
    for name in names:
        for char, value in zip(name, tagger.sconf(name), strict=True):
            values.setdefault(char, []).append(value)
    return values


def cue_words_beside(names: Iterable[Candidate], iteration: int) -> list[CueWord]:
    """The words beside typed names, counted in six categories: two sides and three types."""
    counts: dict[tuple[str, Side], Counter[str]] = {}
    for name in names:
        if name.type:
            for side, words in zip(SIDES, (name.left, name.right), strict=True):
                for word, count in words.items():
                    counts.setdefault((word, side), Counter())[name.type] += count
    return [cue_word(word, side, counts[word, side], iteration) for word, side in sorted(counts)]
