"""`export --since`: the additions to an earlier export, and the removals from it.

The names are made up, so that the table of keys adds nothing to their synonyms.
"""

import pytest

from pnames.output.exports import FORMATS


@pytest.fixture(scope="module")
def before(holding):
    return holding(
        "柴可姆斯基", {"name": "罗德姆格斯", "forms": {"罗德姆格斯": 6, "羅德姆格斯": 4}}
    )


@pytest.fixture(scope="module")
def after(holding):
    return holding(
        {"name": "冈萨鲁姆", "forms": {"冈萨鲁姆": 6, "岡薩魯姆": 4}},
        {"name": "柴可姆斯基", "count": 99, "score": 0.7},
    )


WORDS = "+ 冈萨鲁姆\n+ 岡薩魯姆\n- 罗德姆格斯\n- 羅德姆格斯\n"
CHANGES = {
    "jsonl": '{"change":"added","name":"冈萨鲁姆"}\n{"change":"removed","name":"罗德姆格斯"}\n',
    "csv": "+ 冈萨鲁姆\n- 罗德姆格斯\n",
    "tbx": "+ 冈萨鲁姆\n- 罗德姆格斯\n",
    "synonyms": "+ 冈萨鲁姆, 岡薩魯姆\n- 罗德姆格斯, 羅德姆格斯\n",
}


@pytest.mark.parametrize("format_", FORMATS)
def test_only_additions_and_removals_are_listed(pnames, before, after, tmp_path, format_):
    pnames("export", "-w", before, "-f", format_, "-o", tmp_path / "old")
    changes = pnames("export", "-w", after, "-f", format_, "--since", tmp_path / "old").out
    assert changes == CHANGES.get(format_, WORDS)


def test_one_file_is_kept_up_to_date_from_the_first_time(pnames, before, after, tmp_path):
    def update(root):
        return pnames("export", "-w", root, "-f", "ik", "--since", "a", "-o", "a", cwd=tmp_path).out

    assert update(before) == "+ 柴可姆斯基\n+ 罗德姆格斯\n+ 羅德姆格斯\n"
    assert (update(after), update(after)) == (WORDS, "")
    assert (tmp_path / "a").read_text("utf-8") == "冈萨鲁姆\n岡薩魯姆\n柴可姆斯基\n"


@pytest.mark.parametrize(
    ("format_", "saved", "encoding"),
    [
        ("jieba", "# 人名\r\n柴可姆斯基 5 nr\r\n\r\n罗德姆格斯\tnrt\r\n羅德姆格斯 \r\n", "utf-16"),
        ("synonyms", "# 人名\n羅德姆格斯,罗德姆格斯\n", "utf-8"),
        ("csv", "人名表\r\nName;Type\r\n柴可姆斯基;PER\r\n;\r\n罗德姆格斯;PER\r\n", "utf-8-sig"),
    ],
)
def test_an_export_that_was_saved_again_by_hand(pnames, after, tmp_path, format_, saved, encoding):
    (tmp_path / "old").write_bytes(saved.encode(encoding))
    changes = pnames("export", "-w", after, "-f", format_, "--since", tmp_path / "old").out
    assert changes == CHANGES.get(format_, WORDS)


@pytest.mark.parametrize(
    ("format_", "old", "message"),
    [
        ("jsonl", None, "old"),
        ("csv", "type,count\nPER,3\n", "--since needs an earlier csv export"),
        (
            "jsonl",
            "克林顿 nrt\n",
            "old: this is a list of words; --since needs an earlier jsonl export",
        ),
        ("jsonl", '{"name": "克林顿"}\n{"name": \n', "old:2"),
    ],
)
def test_a_wrong_earlier_file_is_refused_before_any_output(
    pnames, after, tmp_path, format_, old, message
):
    if old:
        (tmp_path / "old").write_text(old, "utf-8")
    options = ("-f", format_, "--since", "old", "-o", "new")
    result = pnames("export", "-w", after, *options, cwd=tmp_path, code=2)
    assert message in result.err and not (tmp_path / "new").exists()
