import os
import shutil

import pytest
from bootstrap_texts import LATER_PEOPLE, articles, contents, counts, history, items, write_corpus

from pnames.bootstrap import corpus as corpus_module
from pnames.bootstrap.loop import run
from pnames.bootstrap.workspace.options import Options
from pnames.errors import InputError, TryLater
from pnames.sources import corpus as files_module

NEWS = articles(30, seed=3, people=LATER_PEOPLE[:1])


@pytest.fixture
def inbox(stopped, tmp_path):
    """A second, small corpus folder that the stopped workspace has already read."""
    write_corpus(tmp_path / "inbox/old.jsonl", articles(5, seed=4))
    run(stopped, Options(corpus=(tmp_path / "inbox",)))
    return tmp_path / "inbox"


@pytest.mark.parametrize(("name", "mode"), [("new", "w"), ("old", "a"), ("old", "w")])
def test_new_appended_and_replaced_files_are_mined(pnames, stopped, inbox, name, mode):
    write_corpus(inbox / f"{name}.jsonl", NEWS, mode)
    before = counts(stopped)
    pnames("run", "-w", stopped, "--iterations", 1)
    assert set(counts(stopped)) >= {*before, LATER_PEOPLE[0]}
    assert history(stopped)[-1]["files"] == 1


def test_nothing_counts_twice_and_deleted_files_keep_their_names(stopped, inbox):
    before, iterations = counts(stopped), len(history(stopped))
    shutil.copy(inbox / "old.jsonl", inbox / "copy.jsonl")
    (inbox / "old.jsonl").rename(inbox / "rotated.jsonl")
    run(stopped, Options())
    assert len(history(stopped)) == iterations
    write_corpus(inbox / "reordered.jsonl", reversed(articles(5, seed=4)))
    run(stopped, Options())
    assert history(stopped)[iterations]["segments"] == 0
    shutil.rmtree(inbox)
    run(stopped, Options())
    assert counts(stopped) == before


def test_unchanged_files_are_not_even_opened(stopped, inbox, monkeypatch):
    monkeypatch.delattr(files_module, "digest_of")
    monkeypatch.delattr(files_module, "map_files")
    before = contents(stopped)
    run(stopped, Options())
    assert contents(stopped) == before


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps no change time")
def test_a_replacement_of_the_same_size_and_time_is_noticed(stopped, inbox):
    path = inbox / "old.jsonl"
    status = path.stat()
    path.write_bytes(path.read_bytes().replace("。".encode(), "！".encode()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    run(stopped, Options(), iterations=1)
    assert [file["source"] for file in items(stopped / "corpus.jsonl")].count("old.jsonl") == 2


@pytest.mark.parametrize("fault", ["vanishes", "is cut short"])
def test_a_file_that_changes_during_a_pass_loses_nothing(stopped, inbox, monkeypatch, fault):
    write_corpus(inbox / "first.jsonl", articles(5, seed=5))
    path = write_corpus(inbox / "second.jsonl", NEWS)
    whole = path.read_bytes()

    def disturbed(*arguments):
        for result in files_module.map_corpus(*arguments):
            if result[0].source == "first.jsonl" and path.exists():
                path.unlink() if fault == "vanishes" else path.write_bytes(whole[:-20])
            yield result

    with monkeypatch.context() as patch:
        patch.setattr(corpus_module, "map_corpus", disturbed)
        run(stopped, Options(), iterations=1)
    assert items(stopped / "corpus.jsonl")[-1]["source"] == "first.jsonl"
    path.write_bytes(whole)
    run(stopped, Options())
    assert items(stopped / "corpus.jsonl")[-1]["source"] == "second.jsonl"
    assert LATER_PEOPLE[0] in counts(stopped)


def test_a_broken_line_is_named_and_what_comes_before_it_is_read(pnames, stopped, inbox):
    write_corpus(inbox / "new.jsonl", NEWS[:2])
    with (inbox / "new.jsonl").open("a") as file:
        file.write('{"text": \n')
    before = len(history(stopped))
    assert "new.jsonl:3" in pnames("run", "-w", stopped).err
    assert history(stopped)[before]["segments"] > 0


def test_a_corpus_given_by_mistake_gives_way_to_the_next(config, corpus, ws, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "english.txt").write_text("No Chinese here.\n")
    for name, message in [
        ("gone", "no such"),
        ("empty", "is empty"),
        ("english.txt", "no Chinese"),
    ]:
        with pytest.raises(InputError, match=message):
            run(ws, Options(config=config, corpus=(tmp_path / name,)))
    run(ws, Options(corpus=(corpus,)), iterations=1)
    assert [file["source"] for file in items(ws / "corpus.jsonl")] == ["a.jsonl", "more/b.jsonl"]


def test_input_options_stay_with_their_corpus(pnames, stopped, tmp_path):
    path = tmp_path / "posts.csv"
    path.write_bytes(f"标题,正文\n一,{articles(1, seed=6)[0]}\n".encode("gbk"))
    pnames("run", "-w", stopped, "--corpus", path, "--field", "正文", "--encoding", "gbk")
    with path.open("a", encoding="gbk") as file:
        file.writelines(f"二,{text}\n" for text in NEWS)
    run(stopped, Options())
    assert LATER_PEOPLE[0] in counts(stopped)
    path.write_bytes(b"\xff\x00")
    assert pnames("run", "-w", stopped, "--forget-corpus", path).err == ""


def test_a_large_delivery_is_spread_over_iterations(stopped, inbox, tmp_path):
    for name in ("a", "b"):
        write_corpus(inbox / f"{name}.jsonl", [name * 10**6])
    write_corpus(inbox / "c.jsonl", NEWS)
    (settings := tmp_path / "small.yaml").write_text("corpus_mb_per_iteration: 1")
    done = len(history(stopped))
    run(stopped, Options(config=str(settings)))
    rows = history(stopped)[done : done + 3]
    assert [(row["files"], row["files_left"]) for row in rows] == [(1, 2), (1, 1), (1, 0)]
    assert LATER_PEOPLE[0] in counts(stopped)


def test_an_absent_corpus_uses_up_no_pairs(corpus, ws, tmp_path):
    shutil.copytree(corpus, tmp_path / "disk")
    run(ws, Options(config="paper", corpus=(tmp_path / "disk",)), iterations=1)
    shutil.rmtree(tmp_path / "disk")
    with pytest.raises(TryLater):
        run(ws, Options())
    assert len(history(ws)) == 2
