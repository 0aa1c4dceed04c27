"""Puts the content, styles and scripts together as one file that loads nothing else."""

import base64
import hashlib
from html import escape
from importlib.resources import files
from string import Template

import msgspec
from msgspec.structs import replace

from pnames.output.report.content import Content
from pnames.output.report.decisions import Decisions
from pnames.output.spans.tagged import one_line
from pnames.text.formulas import FORMULA
from pnames.text.script import fold, folding

_SCRIPTS = (
    *("common", "language", "ticks", "glossary", "workbook", "saving"),
    *("list", "names", "cards", "learning", "main"),
)


def render_page(content: Content, decisions: Decisions) -> bytes:
    """The content is data to the browser, and its policy lets no script run but ours."""
    script = "".join(_asset(f"{name}.js") for name in _SCRIPTS)
    style = _asset("page.css")
    # A page may be mailed, and need not tell where its text is kept.
    subject = hashlib.sha256(decisions.subject.encode()).hexdigest()[:16]
    data = {
        "content": content,
        "decisions": replace(decisions, subject=subject),
        "folding": _folding(content),
        "formula": FORMULA,
        "messages": msgspec.json.decode(_asset("messages.json")),
    }
    fields = {
        "title": escape(one_line(content.title)),
        "policy": f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}",
        "style": style,
        "script": script,
    }
    around = _asset("page.html").split("$data")  # which is large, and stays bytes
    before, after = (Template(part).substitute(fields).encode() for part in around)
    # With no `<`, nothing in the text can end its element.
    return b"".join([before, msgspec.json.encode(data).replace(b"<", b"\\u003c"), after])


def _folding(content: Content) -> dict[str, str]:
    """As much of the folding table as a search among these names needs."""
    texts = [text for row in content.names for text in row.forms or [row.name]]
    texts += [form.text for card in content.groups for form in card.forms]
    texts += [form.text for form in content.terms]
    used = set(map(ord, fold("".join(set("".join(texts))))))
    return {chr(form): chr(folded) for form, folded in folding().items() if folded in used}


def _asset(name: str) -> str:
    return (files("pnames.output.report") / "assets" / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
