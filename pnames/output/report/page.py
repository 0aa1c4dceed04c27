"""Puts the content, styles and scripts together as one file that loads nothing else."""

import base64
import hashlib
from html import escape
from importlib.resources import files
from string import Template

import msgspec

from pnames.output.report.content import Content
from pnames.output.spans.tagged import one_line
from pnames.text.formulas import FORMULA
from pnames.text.script import fold, folding

_SCRIPTS = ("common", "choices", "names", "variants", "learning", "main")


def render_page(content: Content) -> bytes:
    """The content is data to the browser, and its policy lets no script run but ours."""
    script = "".join(_asset(f"{name}.js") for name in _SCRIPTS)
    style = _asset("page.css")
    content_json = msgspec.json.encode(content)
    data = {
        "content": msgspec.Raw(content_json),
        "folding": _folding(content),
        "formula": FORMULA,
        # Under this key the browser keeps the ticks.
        "key": hashlib.sha256(content_json).hexdigest()[:16],
    }
    page = Template(_asset("page.html")).substitute(
        title=escape(one_line(content.title)),
        policy=f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}",
        style=style,
        script=script,
        # With no `<`, nothing in the text can end its element.
        data=msgspec.json.encode(data).replace(b"<", b"\\u003c").decode(),
    )
    return page.encode()


def _folding(content: Content) -> dict[str, str]:
    """As much of the folding table as a search among these names needs."""
    texts = [text for row in content.names for text in (row.name, *row.variants)]
    texts += [form.text for card in content.groups for form in card.forms]
    used = set(map(ord, fold("".join(texts + content.decisions.allow + content.decisions.block))))
    return {chr(form): chr(folded) for form, folded in folding().items() if folded in used}


def _asset(name: str) -> str:
    return (files("pnames.output.report") / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
