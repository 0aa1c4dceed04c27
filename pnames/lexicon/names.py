"""The spelling check of a list of names, which has no text to go by."""

from collections.abc import Sequence

from pnames.bootstrap.workspace.names import Name
from pnames.lexicon import parameters
from pnames.lexicon.forms import forms_of
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.groups import Group, Grouping, ranked
from pnames.lexicon.links import find_links
from pnames.lexicon.spellings import Spellings


def group_names(
    names: Sequence[Name], glossary: Glossary, min_score: float = parameters.LIKELY
) -> list[Group]:
    """The findings among a workspace's names."""
    spellings = Spellings(forms_of(names), glossary)
    return ranked(Grouping(spellings, find_links(spellings, min_score), glossary).findings())
