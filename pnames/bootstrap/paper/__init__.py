"""The method of Xiao, Liu and Chua (2002). Every formula is reconstructed from its prose."""

from pnames.bootstrap.method import Method
from pnames.bootstrap.paper import expand, extract, query, score, seed

METHOD = Method(
    seed=seed.seed,
    query=query.query,
    cut=query.cut,
    cuts_by_query=True,
    extract=extract.extract,
    score=score.score,
    expand=expand.expand,
)
