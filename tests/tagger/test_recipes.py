"""The recipes of the bundled model and its scorer, on a small made-up corpus."""

import re

from bootstrap_texts import LATER_PEOPLE, NATIVES, PEOPLE, PLACES, TOPICS, articles

from pnames.tagger.adaptation.candidates import in_memory
from pnames.tagger.adaptation.learner import Learner
from pnames.tagger.labelled import Label, Labelled
from pnames.tagger.learned import LearnedTagger
from pnames.tagger.modelfile import encode_model
from pnames.tagger.training.reference import load_reference
from recipes.model.build import Recipe
from recipes.model.material import Document, Material, Placed
from recipes.model.wordlists import Lists

TYPES = dict.fromkeys(PEOPLE, "PER") | dict.fromkeys(PLACES, "LOC")
TYPES |= {"卡塔尔": "ORG", "突尼斯": "MISC", "玛丽·居里": "PER"}


def material():
    texts = articles(60, people=[*PEOPLE, "玛丽·居里"])
    documents = [Document(str(n), "news", n // 15, text) for n, text in enumerate(texts)]
    labelled = []
    for document in documents:
        found = re.finditer("|".join(TYPES), document.text)
        labels = [Label(*name.span(), TYPES[name[0]]) for name in found]
        labelled.append(Placed(Labelled(document.text, labels), document, 0))
    return Material(documents, labelled)


def test_the_recipes_build_a_model_and_a_scorer_that_work(pnames, tmp_path):
    lists = Lists(
        persons=set(PEOPLE),
        common_persons=set(PEOPLE[:5]),
        places=set(PLACES),
        other_names=set(),
        regional={},
        look_alikes={"巧克力"},
        native_persons=set(NATIVES),
        native_places={"保定市"},
        japanese={"山田太郎", "青井真由美"},
        dictionary=dict.fromkeys(TOPICS, "common"),
        tagged=dict.fromkeys(TOPICS, ("n", 500)),
        counted=dict.fromkeys(TOPICS, 50),
    )
    model, scorer = Recipe(material(), lists).build()
    (path := tmp_path / "small.pnm").write_bytes(encode_model(model))
    text = f"外长{LATER_PEOPLE[0]}昨天抵达莫斯科进行访问。记者{NATIVES[0]}报道。"
    names = [(LATER_PEOPLE[0], "PER"), ("莫斯科", "LOC")]
    (record,) = pnames("tag", "--model", path, stdin=text).records
    assert [(span["text"], span["type"]) for span in record["spans"]] == names

    learner = Learner(model, load_reference())
    learned = learner.learn(in_memory([text, *articles(20, seed=1)]), scorer=scorer)
    assert learned.names
    assert [(s.text, s.type) for s in LearnedTagger(learner.model(learned)).tag(text)] == names
