"""Bootstrapping by a learned tagger, which each iteration adapts further to the text."""

from pnames.bootstrap.learned import expand, extract, query, score, seed
from pnames.bootstrap.method import Method

METHOD = Method(
    seed=seed.seed,
    query=query.query,
    cut=query.cut,
    cuts_by_query=False,
    extract=extract.extract,
    score=score.score,
    expand=expand.expand,
)
