"""A tagger for one body of text, learned from that text with no labels."""

from collections.abc import Iterable

from pnames.errors import InputError
from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner
from pnames.tagger.kernel.tagger import checked_many
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.lists import ListedTagger
from pnames.tagger.load import load
from pnames.tagger.protocol import Tagger
from pnames.tagger.training.reference import load_reference


def adapt(texts: Iterable[str | None], tagger: Tagger | None = None, *, jobs: int = 1) -> Tagger:
    """The tagger, by default the bundled one, after learning from all the texts together.

    It then finds a recurring name wherever that stands, and gives it the type that all its mentions
    point to. Its lists and least score stay. `jobs` threads read, and 0 means one for each core.
    """
    tagger = tagger or load()
    base = tagger.tagger if isinstance(tagger, ListedTagger) else tagger
    if not isinstance(base, LearnedTagger):
        raise InputError("only a learned model can adapt, not one of the paper's method")
    learner = Learner(base.model, load_reference())
    shards = in_memory(map(base.cleaned, checked_many(texts)), jobs)
    learned = learner.learn(shards)
    adapted = LearnedTagger(learner.model(learned), base.min_score)
    return tagger.over(adapted) if isinstance(tagger, ListedTagger) else adapted
