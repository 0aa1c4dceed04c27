"""pnames' results in a folder are never read back, and a user's text is never taken for one."""

import json
import os

import pytest
from documents import BUILDERS, build

from pnames.output import exports, spans
from pnames.output.atomic import open_output
from pnames.sources.provenance import is_own_output

TEXT = "他们来到了维罗纳。\n" * 9 + "他们离开了維羅納。\n今天天气很好。\n"
SENSES = json.dumps({"tokens": ["a", "line"], "position": 1, "sense": "queue"})
COMMANDS = {
    **{f"tag-{name}": f"tag book -f {name}" for name in spans.FORMATS},
    **{f"export-{name}": f"export -w names -f {name}" for name in exports.FORMATS},
    "with-text.jsonl.gz": "tag book --with-text",
    "findings.txt": "variants book --all",
    "findings.jsonl": "variants book",
    "report.html": "report book",
    "senses.json": "sense train senses.jsonl",
}
# Users write the like of these.
MARKED = {"tag-conll", "tag-color", "export-ik", "export-synonyms"}


@pytest.fixture(scope="module")
def project(pnames, tmp_path_factory):
    """A book whose folder also holds every kind of output."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "book").mkdir()
    (folder / "book/1.txt").write_text(TEXT, "utf-8")
    (folder / "senses.jsonl").write_text(SENSES)
    pnames("run", "-w", "names", "--corpus", "book", cwd=folder)
    for name, command in COMMANDS.items():
        pnames(*command.split(), "-o", f"book/{name}", cwd=folder)
        assert (folder / "book" / name).stat().st_size
    return folder


def test_no_command_reads_results_from_a_folder(pnames, project):
    assert {line["file"] for line in pnames("tag", "book", cwd=project).records} == {"book/1.txt"}
    (group,) = pnames("variants", "book", "-f", "jsonl", cwd=project).records
    assert [form["count"] for form in group["forms"]] == [9, 1]
    pnames("run", "-w", "names", cwd=project)
    read = (project / "names/corpus.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["source"] for line in read] == ["1.txt"]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_copy_is_known_by_its_content_where_that_is_proof(project, tmp_path, name):
    data = (project / "book" / name).read_bytes()
    (copy := tmp_path / "copy").write_bytes(data)
    assert is_own_output(copy) == (name not in MARKED)
    if not name.endswith(".gz"):
        copy.write_bytes(data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
        assert is_own_output(copy) == (name not in MARKED)


def test_models_and_long_results_are_known(project, tmp_path):
    assert is_own_output(project / "names/model.pnm")
    (tmp_path / "long").write_bytes((project / "book/findings.txt").read_bytes() * 3000)
    assert is_own_output(tmp_path / "long")


def test_a_result_is_read_when_it_is_named_alone(pnames, project):
    assert len(pnames("tag", "book/with-text.jsonl.gz", cwd=project).records) == 11
    both = pnames("tag", "book/1.txt", "book/with-text.jsonl.gz", cwd=project)
    assert len(both.records) == 11 and "with-text.jsonl.gz: left out" in both.err


@pytest.mark.parametrize("has_attributes", [True, False])
def test_a_marked_file_is_the_users_once_it_is_edited(tmp_path, monkeypatch, has_attributes):
    if not has_attributes:
        for name in ("setxattr", "getxattr", "listxattr"):
            monkeypatch.setattr(os, name, lambda *_, **__: os.stat(""), raising=False)
    with open_output(path := tmp_path / "names.dic") as stream:
        stream.write("克林顿\n".encode())
    assert is_own_output(path)
    with path.open("ab") as stream:
        stream.write("莫斯科\n".encode())
    assert not is_own_output(path)


@pytest.mark.parametrize(
    "text",
    [
        "克林顿\n莫斯科\n",
        "床前明月光, 疑是地上霜\n",
        "苹果 ×3\n香蕉 ×12\n",
        "维罗纳 ×9 / 维洛纳 ×1  (sound)\n  维洛纳 → 维罗纳\n\n以上是校对的结果。\n",
        "美国总统[克林顿/PER]来了。\n",
        "12:30\t克林顿来了。\n",
        "克\tB-PER\n林\tI-PER\n顿\tI-PER\n\n",
        "克林顿 nrt\n访问 v\n",
        "name,type,score,count,latin,forms,example,source,notes\n",
        '{"id":1,"spans":[],"text":"克林顿"}\n',
        '{"id":1,"spans":[{"start":0,"end":3,"text":"克林顿","type":"PER"}],"text":"克林顿"}\n',
        '{"text":"克林顿","label":[[0,3,"PER"]]}\n',
        '{"name":"克林顿","type":"PER","score":1,"count":2,"text":"克林顿来了"}\n',
        "PNAMES\n使用说明\n",
        "<!doctype html>\n<title>Names in Hamlet</title>\n",
    ],
)
def test_a_users_lookalike_is_not_taken_for_output(tmp_path, text):
    (tmp_path / "mine").write_text(text, "utf-8")
    assert not is_own_output(tmp_path / "mine")


@pytest.mark.parametrize("kind", BUILDERS)
def test_no_kind_of_input_is_taken_for_output(tmp_path, kind):
    (tmp_path / "mine").write_bytes(build(kind, TEXT.split()))
    assert not is_own_output(tmp_path / "mine")
