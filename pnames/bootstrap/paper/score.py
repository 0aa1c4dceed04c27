"""score: judge every candidate anew by its substrings and its context, and accept the best."""

from collections.abc import Collection

import numpy as np

from pnames.bootstrap.paper.candidates import AFFIXES, CANDIDATES, NEIGHBOURS, Candidate, has_news
from pnames.bootstrap.paper.cues import SIDES, cue_words_beside, vectors
from pnames.bootstrap.paper.mentions import CandidateMentions, find_mentions
from pnames.bootstrap.paper.model import given_names
from pnames.bootstrap.paper.substrings import Substrings
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import CHARACTERS, CUE_WORDS, read_json
from pnames.bootstrap.workspace.names import Name, add_forms
from pnames.bootstrap.workspace.records import Character, CueWord
from pnames.bootstrap.workspace.settings import PaperSettings
from pnames.tagger.sconf import KINDS, Affixes, Vectors, best_type, confidence_vector

LEAST_S1 = 0.25  # below it, no context makes a name
_USUAL = 0.7  # a neighbour's share of the mentions
_SMOOTHING = 2  # mentions with no cue word that s2 adds, since two contexts prove little


def score(step: Step[PaperSettings]) -> None:
    if not has_news(step):
        return
    settings, given = step.settings, given_names(step, step.seed_names)
    cues = vectors(step.read_items(CUE_WORDS, CueWord))
    characters = {item.character for item in step.read_items(CHARACTERS, Character)}
    scores = _substring_scores(step, given)
    likely = [text for text, s1 in scores.items() if s1 > LEAST_S1]
    step.drop("score too low", len(scores) - len(likely))
    found = find_mentions(step, likely, read_json(step.root, AFFIXES, Affixes), characters)
    step.drop("part of a longer string", len(set(likely) - found.keys() - given.keys()))
    names, typed = [], []
    for text, mentions in found.items():
        vector = confidence_vector(cues, mentions.left, mentions.right)
        s2 = max(vector) * mentions.count / (mentions.count + _SMOOTHING)
        s = scores[text] + settings.context_weight * s2
        if text in step.block:
            step.drop("blocked")
        elif text not in given and (
            mentions.count < settings.min_count or is_fragment(mentions, cues, characters)
        ):
            step.drop("part of a longer string")
        elif text not in given and s <= settings.accept_threshold:
            step.drop("score too low")
        else:
            share = round(s / (1 + settings.context_weight), 4)
            name = Name("", best_type(vector), share, 0, examples=[mentions.example])
            add_forms(name, mentions.forms, mentions.documents)
            evidence = {"s": s, "s1": scores[text], "s2": s2}
            evidence |= dict(zip(KINDS, vector, strict=True))
            name.evidence = {key: round(value, 4) for key, value in evidence.items()}
            names.append(name)
            if max(vector) >= settings.type_threshold * sum(vector) > 0:
                typed.append((name.type, mentions.left, mentions.right))
    step.write_items(NEIGHBOURS, cue_words_beside(typed, step.iteration))
    step.write_names(names)


def is_fragment(mentions: CandidateMentions, cues: Vectors, characters: Collection[str]) -> bool:
    """Whether its usual neighbour on one side may be the rest of a longer name.

    That is a lone character which is no cue word, as 别 after 乌兹, or a common word made of
    characters of names, as 马克 after 俾斯.
    """
    count = mentions.count
    return any(
        len(word) == 1 or all(char in characters for char in word)
        for side, words in zip(SIDES, (mentions.left, mentions.right), strict=True)
        for word, n in words.items()
        if n > _USUAL * count and word and word not in cues[side]
    )


def _substring_scores(step: Step[PaperSettings], given: Collection[str]) -> dict[str, float]:
    """s1 of the candidates, and 1 for the user's own names."""
    counts = {item.text: item.count for item in step.read_items(CANDIDATES, Candidate)}
    if not (counts := dict.fromkeys(given, 1) | counts):
        return {}
    seeds = set(step.seed_characters)
    values = Substrings(counts, seeds, step.reference, step.settings.length_weight).s1(
        np.array([text in given for text in counts]),
        np.array([text in step.block for text in counts]),
    )
    return dict(zip(counts, values.round(6).tolist(), strict=True))
