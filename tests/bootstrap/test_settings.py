import re

import msgspec
import pytest
from bootstrap_texts import contents, history

from pnames.bootstrap.loop import run, run_step
from pnames.bootstrap.workspace.options import Options
from pnames.bootstrap.workspace.settings import load_settings
from pnames.errors import InputError

BOMB = "a: &a [x, x]\n" + "".join(f"k{n}: &a [*a, *a]\n" for n in range(40))


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "my.yaml").write_bytes(text.encode(encoding))
        return str(tmp_path / "my.yaml")

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("first", ["base: paper", "method: paper"])
def test_a_file_gives_only_what_differs(written, first, encoding):
    text = f"# 这是我自己的设置\r\n{first}\r\nseed_characters: 克林顿\r\ncue_threshold: 1e-1\r\n"
    changes = {"seed_characters": "克林顿", "cue_threshold": 0.1}
    expected = msgspec.structs.replace(load_settings("paper"), **changes)
    assert load_settings(written(text, encoding)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("base: paper\nmax_iteration: 3", "nearest valid key is 'max_iterations'"),
        ("base: paper\nMAX-NAMES: 3", "nearest valid key is 'max_names'"),
        ("base: paper\nmax_names: many", "bad value for max_names"),
        ("base: paper\nmax_names: 0", "bad value for max_names"),
        ("base: paper\ncue_threshold: .nan", "bad value for cue_threshold"),
        ("base: paper\nmax_names: 1\nmax_names: 2", "my.yaml:3: max_names is given twice"),
        ("base: papr", "nearest is 'paper'"),
        ("method: [paper]", "must be one of learned, paper"),
        ("a: 1\n b: 2", "my.yaml:2: not valid YAML"),
        ("- paper", "key: value"),
        ("a: !!python/name:os.getcwd ''", "no YAML aliases or tags"),
        pytest.param(BOMB, "no YAML aliases", id="bomb"),
        pytest.param("a: " + "[" * 60_000, "8 levels", id="deep"),
        pytest.param("# filler\n" * 10_000, "64 KB", id="large"),
    ],
)
def test_bad_settings_are_refused(written, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_settings(written(text))


def test_bad_settings_leave_no_workspace(pnames, written, ws):
    assert (
        "max_names"
        in pnames("seed", "-w", ws, "--config", written("base: paper\nmax_name: 1"), code=2).err
    )
    assert "scratch, paper" in pnames("seed", "-w", ws, "--config", "papers", code=2).err
    assert not ws.exists()


def test_a_change_in_mid_iteration_waits_for_the_next(written, corpus, ws, tmp_path, caplog):
    run(tmp_path / "plain", Options(config="paper", corpus=(corpus,)), iterations=1)
    run(ws, Options(config="paper", corpus=(corpus,)), iterations=0)
    run_step(ws, Options(), "query")
    run(ws, Options(config=written("accept_threshold: 9\nmin_count: 9999")), iterations=1)
    assert "once this iteration is finished" in caplog.text
    assert history(ws) == history(tmp_path / "plain")
    run(ws, Options())
    last = history(ws)[-1]
    assert (last["iteration"], last["changed"], last["new_names"]) == (2, ["settings"], 0)


def test_editing_the_workspaces_file_lifts_a_limit(written, corpus, ws):
    run(ws, Options(config=written("base: paper\nmax_iterations: 1"), corpus=(corpus,)))
    run(ws, Options())
    assert [row["stop"] for row in history(ws)] == [None, "max_iterations reached"]
    (ws / "settings.yaml").write_text("max_iterations: 9\nmax_names: 1")
    run(ws, Options())
    assert len(history(ws)) == 2
    (ws / "settings.yaml").write_text("max_iterations: 2")
    run(ws, Options())
    assert len(history(ws)) == 3


def test_what_seeding_fixed_cannot_change(written, stopped, tmp_path):
    (names := tmp_path / "names.txt").write_text("克林顿", encoding="utf-8")
    before = contents(stopped)
    for options in (
        Options(config=written("seed_characters: 克林")),
        Options(characters="克林"),
        Options(names=names),
    ):
        with pytest.raises(InputError, match="seed --force"):
            run(stopped, options)
    assert contents(stopped) == before
