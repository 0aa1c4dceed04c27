"""What the name after `-o` may be."""

import pytest

GLOSSARY = "译名,异译,备注\n维罗纳,维洛纳,已确认\n"
WRITERS = ["export --glossary g.csv", "fix a.txt --glossary g.csv", "tag a.txt", "lookup 川普"]


@pytest.fixture
def run(pnames, tmp_path):
    (tmp_path / "a.txt").write_text("他离开了维洛纳。\n", "utf-8")
    (tmp_path / "g.csv").write_text(GLOSSARY, "utf-8")
    return lambda command, code=0: pnames(*command.split(), cwd=tmp_path, code=code)


@pytest.mark.parametrize("command", [*WRITERS, "variants a.txt -f text", "report a.txt"])
def test_no_command_replaces_an_edited_glossary(run, tmp_path, command):
    (tmp_path / "mine.csv").write_text(GLOSSARY, "utf-8")
    assert "may hold your decisions" in run(f"{command} -o mine.csv", 2).err
    assert (tmp_path / "mine.csv").read_text("utf-8") == GLOSSARY


def test_an_unedited_result_is_replaced(run):
    for command in "variants a.txt --all", WRITERS[0], WRITERS[0], WRITERS[1]:
        run(f"{command} -o out.csv")


@pytest.mark.parametrize("command", [*WRITERS, "variants a.txt", "report a.txt"])
def test_a_binary_format_that_is_not_written_is_refused(run, tmp_path, command):
    assert "cannot write parquet; the formats are " in run(f"{command} -o a.parquet", 2).err
    assert not (tmp_path / "a.parquet").exists()


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("-o b.csv", "writing jsonl, not csv; --format has jsonl, tsv"),
        ("-o b.xlsx -f tsv", "writing tsv, not xlsx"),
        ("--with-text -f tsv", "no place for --with-text"),
        ("-o b.txt -f inline", ""),
        ("-o b.ndjson.gz", ""),
        ("-o b.out", ""),
    ],
)
def test_another_mismatch_gets_a_note(run, flags, note):
    said = run(f"tag a.txt {flags}").err
    assert note in said and bool(said) == bool(note)


def test_a_glossary_that_is_also_the_output_gets_the_remedy(run, tmp_path):
    assert run("variants a.txt --glossary g.csv -o g.csv", 2).err.endswith("add --all\n")
    (tmp_path / "g.txt").write_text(GLOSSARY.replace(",", "\t"), "utf-16")
    command = "variants a.txt --all --glossary g.txt -o g.txt"
    assert "add --format tsv" in run(command, 2).err
    run(f"{command} --format tsv")
    assert "维洛纳 → 维罗纳" in run("fix a.txt --glossary g.txt").out
