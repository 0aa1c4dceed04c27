"""What each kind of evidence and each rule is worth: the same training, with one switched off.

The first two parts run the bundled model's recipe, so all three take about an hour.
"""

import sys
from functools import cache, partial
from itertools import accumulate

from material import DEV, SHARED, articles
from msgspec.structs import replace
from runner import ROOT, run_parts, show
from works import all_stretches, scores_on_works

from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner, Round
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.adaptation.scorer import Scorer
from pnames.tagger.evaluate import evaluate
from pnames.tagger.labelled import read_labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import BUNDLED, Model, read_model
from pnames.tagger.protocol import Tagger
from pnames.tagger.training.induction.model import Inducer
from pnames.tagger.training.induction.parameters import DEFAULTS, RULES
from pnames.tagger.training.reference import load_reference
from pnames.tagger.training.senses import METHODS

sys.path.append(str(ROOT / "data"))
from recipes.model.__main__ import read
from recipes.model.build import Recipe
from recipes.model.network import Reading, fit_network
from recipes.model.scoring import fit_scorer
from recipes.model.works import SEED_CHARACTERS, bundled_works

# The kinds of evidence that the scorer goes without, and the tables that go with them.
EVIDENCE = {
    "nothing": ([], []),
    "cue words": (["cue words"], ["left", "left pair", "right", "right pair"]),
    "Conf and Sconf": (["characters"], ["characters"]),
}


@cache
def recipe() -> Recipe:
    return Recipe(*read(SHARED))


def adapted(learner: Learner, scorer: Scorer, rounds: int, lines: list[str]) -> Tagger:
    shards = in_memory(map(learner.tagger.cleaned, lines))
    return LearnedTagger(learner.model(learner.learn(shards, rounds=rounds, scorer=scorer)))


def evidence() -> None:
    """The loop's scorer is fitted again without one kind of evidence."""
    learner, cases = Learner(read_model(BUNDLED), load_reference()), list[Reading]()
    labelled = bundled_works(recipe().material, recipe().lists, recipe().trials)
    whole = fit_scorer(labelled, 2, cases)
    for rounds in 1, 2, 4:
        scores = scores_on_works(partial(adapted, learner, whole, rounds)).overall
        show(f"{rounds} rounds at most", f"F1 {scores.f1}")
    shards = in_memory(articles(100))
    candidates, nothing = learner.propose(shards), Adaptation()
    kinds = Round(learner, candidates, learner.read(shards, candidates, nothing), nothing).evidence
    ends = dict(zip(kinds, accumulate(map(len, kinds.values())), strict=True))
    for title, (hidden, tables) in EVIDENCE.items():
        blind = [n for kind in hidden for n in range(ends[kind] - len(kinds[kind]), ends[kind])]
        scorer = fit_network(cases, blind)
        scorer.type_weights = whole.type_weights
        scorer.table_weights |= dict.fromkeys(tables, 0)
        scores = scores_on_works(partial(adapted, learner, scorer, 4)).overall
        show(f"without {title}", f"F1 {scores.f1}")


def types() -> None:
    """Type accuracy on the development set, the works, and labels kept out of training."""
    model = read_model(BUNDLED)
    held = [placed.record for placed in recipe().material.labelled if placed.document.fold == 1]
    for without in ("nothing", *METHODS):
        senses = recipe().senses(1, [], 0, [method for method in METHODS if method != without])
        tagger = LearnedTagger(Model(model.tables | senses, model.scale))
        scores = (
            evaluate(gold, tagger.tag_many(record.text for record in gold)).overall.type_accuracy
            for gold in (read_labelled(DEV), all_stretches(), held)
        )
        show(f"types without {without}", "; ".join(map(str, scores)))


def scratch() -> None:
    """F1 on the training sentences, whose labels scratch never sees, after 1,500 articles."""
    gold, reference = read_labelled(SHARED / "gold/train.jsonl"), load_reference()
    texts = articles(1500)
    for rule, changes in ({"nothing": {}} | RULES).items():
        inducer = Inducer(
            reference, SEED_CHARACTERS, texts, parameters=replace(DEFAULTS, **changes)
        )
        tagger = LearnedTagger(inducer.model())
        scores = evaluate(gold, tagger.tag_many(record.text for record in gold)).overall
        show(f"scratch without {rule}", f"F1 {scores.f1}, types {scores.type_accuracy}")


if __name__ == "__main__":
    run_parts(__doc__, evidence, types, scratch)
