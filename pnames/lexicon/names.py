"""The spelling check of a list of names, which has no text to go by."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pnames.bootstrap.workspace.names import Name
from pnames.lexicon import parameters
from pnames.lexicon.clusters import Clusters
from pnames.lexicon.forms import Form, Place, forms_of
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.groups import Group, Grouping, ranked
from pnames.lexicon.links import find_links
from pnames.lexicon.spellings import Spellings
from pnames.text.damage import clean_name, part_spans
from pnames.text.dots import parts


def cluster_forms(forms: Iterable[Form], glossary: Glossary, min_score: float) -> Clusters:
    """Which forms are one name. The parts of full names are forms too."""
    rejected = (Form(text, 0) for entry in glossary.entries.values() for text in entry.variants)
    spellings = Spellings([*forms, *rejected], glossary)
    return Clusters(spellings, find_links(spellings, min_score), glossary)


def group_names(
    names: Sequence[Name], glossary: Glossary, min_score: float = parameters.LIKELY
) -> list[Group]:
    """The findings among a workspace's names, with their example sentences as places."""
    spellings = Spellings(forms_of(names), glossary)
    groups = Grouping(spellings, find_links(spellings, min_score), glossary).findings()
    named = {clean_name(text): name for name in names for text in name.forms or [name.name]}

    def places(form: Form, whole: str) -> Iterable[Place]:
        for example in named[whole].examples if whole in named else ():
            if clean_name(text := example.text[example.start : example.end]) == whole:
                spans = dict(zip(parts(whole), part_spans(text), strict=False))
                start, end = (example.start + at for at in spans.get(form.text, (0, len(text))))
                within = None if whole == form.text else whole
                yield Place(
                    example.source, example.id, start, end, example.text, start, within=within
                )

    for group in groups:
        group.forms = [
            replace(
                form, places=[p for text in (form.text, *form.within) for p in places(form, text)]
            )
            for form in group.forms
        ]
    return ranked(groups)
