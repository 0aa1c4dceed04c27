"""query: read the corpus's new files in full, and keep the sentences that could hold a name."""

from functools import partial

from pnames.bootstrap.corpus import Corpus
from pnames.bootstrap.method import Cut
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace import MODEL
from pnames.bootstrap.workspace.segments import Found, SegmentStore
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.sources.corpus import CorpusFile
from pnames.sources.records import Batch
from pnames.tagger.load import load
from pnames.tagger.protocol import Tagger
from pnames.text.segments import sentences

_UNLIKELY = "segment without a likely name"


def query(step: Step[LearnedSettings], corpus: Corpus, store: SegmentStore) -> list[CorpusFile]:
    new = corpus.share(step.settings.corpus_mb_per_iteration)
    # The passes made before a name was allowed may have missed it.
    files = corpus.files if step.allow and "allow" in step.row.changed else new
    find = partial(_find, load(step.root / MODEL, allow=step.allow))
    for file, (found, rejected) in corpus.map(step, find, files):
        store.add(file.source, found)
        step.drop(_UNLIKELY, rejected)
    return new


def cut(step: Step[LearnedSettings]) -> Cut:
    tagger = load(step.root / MODEL, allow=step.allow)

    def cut_page(text: str, _: set[str]) -> list[str]:
        (kept,), rejected = _sift(tagger, [text])
        step.drop(_UNLIKELY, rejected)
        return kept

    return cut_page


def _find(tagger: Tagger, batch: Batch) -> tuple[Found, int]:
    kept, rejected = _sift(tagger, batch.texts)
    return Found.of(batch.ids, kept), rejected


def _sift(tagger: Tagger, texts: list[str]) -> tuple[list[list[str]], int]:
    groups = list(map(sentences, texts))
    verdicts = tagger.could_hold_names([text for group in groups for text in group])
    passes = iter(verdicts)
    kept = [[text for text in group if next(passes)] for group in groups]
    return kept, len(verdicts) - sum(verdicts)
