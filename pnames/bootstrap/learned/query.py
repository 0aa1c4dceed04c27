"""query: read the corpus's new files in full, and keep every Chinese sentence.

A name's evidence includes the places where its characters are no name, as 仓库里 is for 库里.
"""

from functools import partial

from pnames.bootstrap.corpus import Corpus
from pnames.bootstrap.learned.base import current_base
from pnames.bootstrap.method import Cut
from pnames.bootstrap.step import Step
from pnames.bootstrap.workspace.segments import Found, SegmentStore
from pnames.bootstrap.workspace.settings import LearnedSettings
from pnames.sources.corpus import CorpusFile
from pnames.sources.records import Batch
from pnames.tagger.learned import LearnedTagger
from pnames.text.script import has_chinese
from pnames.text.segments import sentences


def query(step: Step[LearnedSettings], corpus: Corpus, store: SegmentStore) -> list[CorpusFile]:
    files = corpus.share(step.settings.corpus_mb_per_iteration)
    for file, found in corpus.map(step, partial(_find, LearnedTagger(current_base(step))), files):
        store.add(file.source, found)
    return files


def cut(step: Step[LearnedSettings]) -> Cut:
    tagger = LearnedTagger(current_base(step))
    return lambda text, _: _sentences(tagger, text)


def _find(tagger: LearnedTagger, batch: Batch) -> Found:
    return Found.of(batch.ids, [_sentences(tagger, text) for text in batch.texts])


def _sentences(tagger: LearnedTagger, text: str) -> list[str]:
    return list(filter(has_chinese(), sentences(tagger.cleaned(text))))
