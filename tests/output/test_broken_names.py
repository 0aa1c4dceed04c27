"""A span may hold a line break, spaces or invisible characters. Every format stays valid."""

import csv
import io
import json

import pytest
import spacy
from lxml import html

from pnames.output.spans import FORMATS
from pnames.output.spans.tagged import Tagged
from pnames.sources.records import Batch
from pnames.tagger.spans import Span

pytestmark = pytest.mark.parametrize(
    "name",
    [
        "伊丽\n莎白",
        "伊丽\r\n莎白",
        "安 德 森",
        "安\u3000德\t森",
        "安\u200b德\ufeff森",
        "J. K. 罗琳",
    ],
)


def tagged(name):
    return f"是 {name}来了", Span(2, 2 + len(name), name, "PER", 0.9)


def written(format_, name):
    text, span = tagged(name)
    piece = FORMATS[format_].render(Tagged(Batch([1], [text]), [[span]]))
    FORMATS[format_].write([piece], stream := io.BytesIO())
    return stream.getvalue().decode()


def test_json_holds_the_span_as_it_was_given(name):
    (line,) = written("jsonl", name).splitlines()
    assert json.loads(line)["spans"][0]["text"] == name
    (line,) = written("doccano", name).splitlines()
    ((start, end, _),) = json.loads(line)["label"]
    assert json.loads(line)["text"][start:end] == name
    (task,) = json.loads(written("label-studio", name))
    assert task["predictions"][0]["result"][0]["value"]["text"] == name


def test_a_name_breaks_no_row_or_line(name):
    header, row = csv.reader(written("tsv", name).splitlines(), delimiter="\t")
    assert len(row) == len(header) and row[4] == "PER"
    assert [len(written(kind, name).splitlines()) for kind in ("inline", "color")] == [1, 1]


def test_conll_has_one_entity_in_one_sentence(name):
    rows = [line.split("\t") for line in written("conll", name).removesuffix("\n\n").splitlines()]
    inside = ["I-PER"] * (len("".join(name.split())) - 1)
    assert [label for _, label in rows] == ["O", "B-PER", *inside, "O", "O"]


def test_html_has_one_mark(name):
    (mark,) = html.fromstring(written("html", name)).iter("mark")
    assert (mark.text[0], mark.text[-1]) == (name[0], name[-1])


@pytest.mark.parametrize("language", ["zh", "xx"])
def test_a_spacy_entity_covers_the_name_and_no_more(name, language):
    text, span = tagged(name)
    nlp = spacy.blank(language)
    nlp.add_pipe("pnames")._tagger = type("Fixed", (), {"tag": lambda self, text: [span]})()
    doc = nlp(text)
    assert doc.text == text
    assert [entity.text for entity in (*doc.ents, *doc.spans["pnames"])] == [name, name]
