"""What new users do: workspaces among their texts, numbered chapters, and -o without --format."""

import gzip
import json
import os
import shutil
import zipfile

import pytest

from pnames import load
from pnames.sources.read import list_files

NEWS = "美国总统克林顿昨天抵达莫斯科。\n"


@pytest.fixture(scope="module")
def project(pnames, tmp_path_factory):
    """A folder that holds a text, and the workspace that was learned from it."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "news.txt").write_text(NEWS, "utf-8")
    pnames("run", "-w", folder / "names", "--corpus", folder)
    return folder


@pytest.mark.parametrize(
    "names",
    [
        ["1.txt", "02.txt", "9.txt", "10.txt", "a.txt"],
        [
            f"第{n}章.txt"
            for n in [
                "一",
                "二",
                "三",
                "九",
                "十",
                "十一",
                "二十",
                "二十一",
                "一百",
                "一百零二",
                "一一〇",
            ]
        ],
        ["卷二/9.txt", "卷二/１０.txt", "卷三/1.txt"],
    ],
)
def test_numbered_files_are_read_by_their_value(tmp_path, names):
    paths = [tmp_path / name for name in names]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    assert list_files([tmp_path]) == paths


def test_a_workspace_in_a_folder_is_not_read_as_text(pnames, project, tmp_path):
    assert [record["file"] for record in pnames("tag", project).records] == [
        str(project / "news.txt")
    ]
    pnames("run", "-w", tmp_path / "second", "--corpus", project, "--iterations", 1)
    read = (tmp_path / "second/corpus.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["source"] for line in read] == ["news.txt"]


def test_a_workspace_given_as_text_is_pointed_to_its_option(pnames, project, tmp_path):
    result = pnames("report", "names", "-o", tmp_path / "a.html", cwd=project, code=2)
    assert "give it as -w names" in result.err
    assert pnames("tag", project / "names/names.jsonl", "--field", "name").records


def test_another_program_s_workspace_file_is_read(pnames, tmp_path):
    (tmp_path / "workspace.json").write_text(json.dumps([{"text": NEWS}]))
    assert len(pnames("tag", tmp_path).records) == 1


def test_tagging_with_a_workspace_obeys_its_block_list(pnames, project, tmp_path):
    root = shutil.copytree(project / "names", tmp_path / "names")
    (root / "block.txt").write_text("克林頓\n", "utf-8")
    (record,) = pnames("tag", "-w", root, stdin=NEWS).records
    assert [span["text"] for span in record["spans"]] == ["莫斯科"]
    assert [span.text for span in load(root).tag(NEWS)] == ["莫斯科"]
    assert len(load(root / "model.pnm").tag(NEWS)) == 2


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("export -w names", "a.CSV", "name,type"),
        ("export -w names", "a.tbx.gz", "<?xml"),
        ("export -w names", "a.txt", '{"name"'),
        ("export -w names -f jsonl", "a.csv", '{"name"'),
        ("tag news.txt", "a.html", "<!doctype html>"),
        ("variants news.txt --all", "a.jsonl", "{"),
    ],
)
def test_the_output_s_suffix_is_the_default_format(pnames, project, tmp_path, command, name, start):
    pnames(*command.split(), "-o", tmp_path / name, cwd=project)
    with (gzip.open if name.endswith(".gz") else open)(tmp_path / name, "rb") as file:
        assert file.read().decode("utf-8-sig").startswith(start)


def test_an_export_with_no_synonyms_says_why(pnames, tmp_path):
    (tmp_path / "a.txt").write_text("作家柴可姆斯基今天表示。\n", "utf-8")  # alike in both scripts
    pnames("run", "-w", tmp_path / "names", "--corpus", tmp_path / "a.txt")
    result = pnames("export", "-w", tmp_path / "names", "-f", "synonyms")
    assert not result.out
    assert "no name has two spellings" in result.err


@pytest.mark.parametrize("group", [[], ["sense"]])
def test_the_list_of_commands_cuts_no_summary_short(pnames, group):
    assert "..." not in pnames(*group, "--help").out.partition("Commands:")[2]


@pytest.mark.parametrize("times", [1, 30])
def test_text_given_as_a_path_is_pointed_to_a_pipe(pnames, times):
    assert "pipe it in" in pnames("tag", NEWS.strip() * times, code=2).err


def test_chinese_arguments_survive_an_ascii_locale(pnames):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (found,) = pnames("explain", NEWS, "--string", "莫斯科", "--json", env=env).records
    assert (found["text"], found["start"]) == ("莫斯科", 11)


def test_a_glossary_in_a_broken_workbook_is_pointed_to_csv(pnames, tmp_path):
    with zipfile.ZipFile(glossary := tmp_path / "glossary.xlsx", "w") as workbook:
        workbook.writestr(zipfile.ZipInfo("xl/workbook.xml"), "<workbook/>")
    assert "save it as CSV" in pnames("variants", "--glossary", glossary, stdin=NEWS, code=2).err
