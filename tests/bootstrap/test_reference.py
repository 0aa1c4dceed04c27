import pytest
from bootstrap_texts import contents, items

from pnames.errors import InputError
from pnames.tagger.training.reference import count_reference, load_reference

TAGGED = """\
總統/n 克林頓/nr 会见/v 江/nr 泽民/nr 、/w 欧阳/nr 修/nr 和/c 陈/nr 方/nr 安生/nr
[北京/ns 师范/n 大学/n]nt 在/p 北京/ns 有/v ３/m 个/q 校区/n
"""


def test_names_and_their_neighbours_are_counted():
    reference = count_reference(enumerate(TAGGED.splitlines(), 1), "mine")
    assert reference.names == {"nr": {"克林顿": 1}, "ns": {"北京": 2}, "nt": {}, "nz": {}}
    assert reference.full_names == {"江 泽民": 1, "欧阳 修": 1, "陈方 安生": 1}
    assert reference.organisations == {"北京 师范 大学": 1}
    assert reference.left["PER"] == {"总统": 1, "会见": 1, "": 1, "和": 1}
    assert (reference.right["ORG"], reference.right["LOC"]) == ({"师范": 1}, {"有": 1})
    assert set(reference.words) == {"总统", "会见", "师范", "大学", "校区", *"和在有个"}


@pytest.mark.parametrize(("line", "message"), [("没有 标记", "mine:7: '没有'"), ("好/a", "nr")])
def test_untagged_text_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        count_reference([(7, line)], "mine")


def test_the_bundled_counts_are_pkucs():
    reference = load_reference()
    assert len(reference.names["nt"]) == 157 and len(reference.words) > 37_000
    assert "克林顿" in reference.names["nr"] and "江 泽民" in reference.full_names
    assert "中国 人民 大学" in reference.organisations


def test_seed_takes_the_users_own_material(pnames, corpus, ws, tmp_path):
    (tmp_path / "tagged.txt").write_bytes(TAGGED.replace("\n", "\r\n\r\n").encode("gb18030"))
    (tmp_path / "names.txt").write_text("马拉多纳\n", encoding="utf-8")
    (tmp_path / "words.txt").write_text("# 同义词\nAa01A01= 總統,会见\n", encoding="utf-8")
    options = ["--reference", "tagged.txt", "--names", "names.txt", "--thesaurus", "words.txt"]
    options += ["--characters", "馬 拉", "--config", "paper", "--corpus", corpus, "-w", ws]
    pnames("run", *options, "--iterations", 1, cwd=tmp_path)
    assert items(ws / "iterations/0001/queries.jsonl")[0]["pair"] == "马拉"
    cues = {(cue["word"], cue["side"]): cue for cue in items(ws / "cue-words.jsonl")}
    assert cues["总统", "left"]["counts"] == {"PER": 1, "LOC": 0, "ORG": 0}
    assert cues["总统", "left"]["group"] == ["会见", "总统"]
    before = contents(ws)
    pnames("run", *options, "--iterations", 0, cwd=tmp_path)
    assert contents(ws) == before
