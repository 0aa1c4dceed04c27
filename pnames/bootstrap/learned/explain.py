"""Adds what a workspace has learned to the explanations of its model's decisions."""

from pathlib import Path

from pnames.bootstrap.workspace import ADAPTATION, Workspace, is_workspace, read_json, read_names
from pnames.tagger.adaptation.model import Adaptation
from pnames.tagger.explain import Explanation
from pnames.text.script import fold, name_key


def add_learned(explanations: list[Explanation], text: str, root: Path) -> None:
    if not is_workspace(root) or ADAPTATION not in Workspace.open(root).manifest.entries:
        return
    learned, folded = read_json(root, ADAPTATION, Adaptation), fold(text)
    evidence = {fold(name.name): name.evidence for name in read_names(root)}
    for found in explanations:
        found.learned = learned.amounts(folded, found.start, found.end)
        found.evidence = evidence.get(name_key(found.text), {})
