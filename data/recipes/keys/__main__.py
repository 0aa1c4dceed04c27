"""Write pnames/data/keys.pnk: the key of each spelling that the lists and the corpus know."""

import sys
from pathlib import Path

from pnames.lexicon.keys.table import BUNDLED
from recipes.keys.build import build
from recipes.keys.survey import survey
from recipes.keys.wikipedia import read_rules
from recipes.model.material import read_documents

if __name__ == "__main__":
    shared = Path(sys.argv[1])
    lists = shared / "lists"
    BUNDLED.write_bytes(build(lists, read_rules(lists), survey(read_documents(shared))))
