"""Forms that differ only in script and dots are one spelling, and a full name lends its parts."""

from collections.abc import Callable, Iterable

import msgspec

from pnames.lexicon.forms import Form
from pnames.lexicon.glossary import Glossary
from pnames.lexicon.normal import is_comparable_part, normal_parts
from pnames.text.damage import clean_name
from pnames.text.dots import parts


class Spelling(msgspec.Struct, eq=False, gc=False):
    """What is compared by sound: 約翰‧藍儂, 约翰·蓝侬 and 约翰蓝侬 together."""

    key: str
    parts: list[str]  # normal; those of the form that has the most
    main: Form  # the commonest
    forms: list[Form]  # with their mentions inside full names
    count: int = 0
    alone: int = 0  # of `count`, the mentions that are not inside a full name
    undotted: bool = False  # whether some form has one part only
    is_approved: bool = False
    latin: str | None = None
    full_names: dict[str, "Spelling"] = {}


class Spellings:
    """The spellings of some forms that stand alone. The forms passed in are left as they are."""

    def __init__(
        self, forms: Iterable[Form], glossary: Glossary, lead_of: Callable[[str], str] = str
    ) -> None:
        """Approved names are among them, as `lead_of` writes them, even if no form has them."""
        self.by_key: dict[str, Spelling] = {}
        self.forms: dict[str, Form] = {}  # by text, as is the next
        self.of: dict[str, Spelling] = {}
        self.parts: dict[str, list[str]] = {}  # of each form that has several, as written
        for entry in glossary.entries.values():
            self._add(Form(lead_of(entry.name), 0, latin=entry.latin))
        for name in glossary.approved_names:
            self._count(text := lead_of(name), Form(text, 0), None).is_approved = True
        for form in forms:
            self._add(form)
        for spelling in self.by_key.values():
            if len(spelling.forms) > 1:
                spelling.main = max(spelling.forms, key=lambda form: form.count)

    def _add(self, form: Form) -> None:
        whole = self._count(form.text, form, form.latin)
        whole.alone += form.count
        if len(whole.parts) > 1 and len(own := parts(clean_name(form.text))) > 1:
            self.parts[form.text] = own
            words = (form.latin or "").split()
            for number, part in enumerate(own):
                if is_comparable_part(part):
                    latin = words[number] if len(words) == len(own) else None
                    self._count(part, form, latin).full_names[whole.key] = whole
                    if form.count:
                        within = self.forms[part].within
                        within[form.text] = within.get(form.text, 0) + form.count

    def _count(self, text: str, mentions: Form, latin: str | None) -> Spelling:
        """Give a text the mentions of a form, which may be a full name that holds it."""
        if (form := self.forms.get(text)) is None:
            self.forms[text] = form = Form(text, 0, score=mentions.score)
            normal = normal_parts(text)
            if (spelling := self.by_key.get(key := "".join(normal))) is None:
                self.by_key[key] = spelling = Spelling(key, normal, form, [])
            spelling.forms.append(form)
            spelling.undotted |= len(normal) == 1
            if len(normal) > len(spelling.parts):
                spelling.parts = normal
            self.of[text] = spelling
        spelling = self.of[text]
        if mentions.count:
            if 2 * mentions.count > form.count:
                form.type = mentions.type
            form.count += mentions.count
            form.score += (mentions.score - form.score) * mentions.count / form.count
            spelling.count += mentions.count
        form.latin, spelling.latin = form.latin or latin, spelling.latin or latin
        if text == mentions.text:
            form.bracket = form.bracket or mentions.bracket
        return spelling
