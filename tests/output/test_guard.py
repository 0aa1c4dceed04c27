"""What `-o` never replaces, and how it replaces the rest."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from pnames.tagger.modelfile import BUNDLED

TEXT = "美国总统克林顿昨天抵达莫斯科。\n"
LABELLED = json.dumps({"text": TEXT, "spans": [{"start": 4, "end": 7, "type": "PER"}]})
SENSES = json.dumps({"tokens": ["a", "line"], "position": 1, "sense": "queue"})
PNAMES = f"{sys.executable} -m pnames"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, owners and a shell")


@pytest.fixture(scope="module")
def original(pnames, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "book").mkdir()
    files = {"book/1.txt": TEXT, "book/.notes": TEXT, "away.txt": TEXT, "list.txt": "马里\n"}
    files |= {"terms.csv": "name\n马里\n", "gold/a.jsonl": LABELLED, "senses.jsonl": SENSES}
    (folder / "gold").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "book/2.txt").symlink_to("../away.txt")
    (folder / "link.txt").symlink_to("book/1.txt")
    shutil.copy(BUNDLED, folder / "m.pnm")
    pnames("run", "-w", "names", "--corpus", "book", "--iterations", 1, cwd=folder)
    return folder


@pytest.fixture
def project(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/1.txt").write_text(TEXT, "utf-8")
    return tmp_path


def shell(command, cwd):
    command = command.replace("pnames", PNAMES)
    return subprocess.run(command, shell=True, cwd=cwd, capture_output=True, text=True)


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "tag book -o book/1.txt",
        "tag book -o link.txt",
        "tag book -o away.txt",
        "tag book/1.txt away.txt -o away.txt",
        "variants book -o book/1.txt",
        "variants . -o book/.notes",
        "report book -o book/1.txt",
        "tag book --model m.pnm -o m.pnm",
        "variants book --model m.pnm -o m.pnm",
        "report book --model m.pnm -o m.pnm",
        "tag book --block list.txt -o list.txt",
        "tag book --allow list.txt -o list.txt",
        "variants book --glossary terms.csv -o terms.csv",
        "export -w names -o book/1.txt",
        "report -w names -o book/1.txt",
        "train gold -o gold/a.jsonl",
        "sense train senses.jsonl -o senses.jsonl",
    ],
)
def test_an_input_is_never_replaced(pnames, original, command):
    before = stamps(original)
    assert "also the input" in pnames(*command.split(), cwd=original, code=2).err
    assert stamps(original) == before


@pytest.mark.parametrize(
    "command",
    [
        "tag book -w names -o names/model.pnm",
        "tag book -o names/names.jsonl",
        "variants book -o names/workspace.json",
        "export -o names/block.txt",
        "report book -o names/iterations/a.html",
        "train gold -w names -o names/model.pnm",
        "sense train senses.jsonl -o names/history.jsonl",
    ],
)
def test_no_workspace_loses_a_file(pnames, original, command):
    before = stamps(original)
    assert "workspace's own files" in pnames(*command.split(), cwd=original, code=2).err
    assert stamps(original) == before


@posix
@pytest.mark.parametrize(
    "command",
    [
        "tag -o book/1.txt < book/1.txt",
        "variants -o book/1.txt < book/1.txt",
        "tag book/* >> book/1.txt",
    ],
)
def test_a_redirected_input_is_kept(project, command):
    done = shell(f"pnames {command}", project)
    assert done.returncode == 2 and "also the input" in done.stderr
    assert (project / "book/1.txt").read_text("utf-8") == TEXT


@posix
@pytest.mark.parametrize("place", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"])
def test_a_stream_is_appended_to(project, place):
    (project / "log").write_text("earlier\n")
    assert shell(f"pnames tag book -o {place} log", project).returncode == 0
    earlier, result = (project / "log").read_text("utf-8").splitlines()
    assert earlier == "earlier" and json.loads(result)["spans"]


@posix
def test_a_replaced_file_keeps_its_owner_and_mode_but_not_its_time(pnames, project):
    (output := project / "out").write_text("old")
    owner = (12, 34) if os.geteuid() == 0 else (os.getuid(), os.getgroups()[-1])
    os.chown(output, *owner)
    output.chmod(0o640)
    os.utime(output, (1, 1))
    pnames("variants", "book", "-o", "out", cwd=project)
    status = output.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (*owner, 0o640)
    assert status.st_size == 0 and status.st_mtime > 1


@posix
@pytest.mark.parametrize(
    ("command", "name", "code"),
    [
        ("tag", "SIGTERM", -15),
        ("tag --jobs 2", "SIGTERM", -15),
        ("tag", "SIGHUP", -1),
        ("tag --jobs 2", "SIGINT", 130),
        ("sense train -", "SIGTERM", -15),
        ("sense train -", "SIGINT", 130),
    ],
)
def test_a_stopped_command_leaves_the_old_file_and_no_other(tmp_path, command, name, code):
    def as_in_a_terminal():
        signal.signal(getattr(signal, name), signal.SIG_DFL)

    (tmp_path / "out").write_text("old")
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments = f"{PNAMES} {command} -o out".split()
    with subprocess.Popen(arguments, cwd=tmp_path, preexec_fn=as_in_a_terminal, **pipes) as process:
        while len(os.listdir(tmp_path)) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(getattr(signal, name))
        assert (process.wait(60), process.stderr.read()) == (code, b"")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_an_old_file_stays_if_only_a_picture_was_no_fault(pnames, project):
    (project / "book/1.txt").write_bytes(b"\x1f\x8b\x08broken")
    (project / "book/cover.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9)
    (project / "out").write_text("old")
    pnames("tag", "book", "-o", "out", cwd=project, code=2)
    assert (project / "out").read_text() == "old"


WATCHING = """
import sys
from pnames.cli import main
def watch(event, arguments):
    if event == "os.rename" and "m.pnm" in str(arguments[1]):
        print("mapped:", "m.pnm" in open("/proc/self/maps").read())
sys.addaudithook(watch)
main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's maps")
def test_a_model_is_trained_in_place_once_it_is_no_longer_mapped(pnames, tmp_path):
    shutil.copy(BUNDLED, tmp_path / "m.pnm")
    command = [sys.executable, "-c", WATCHING, "train", "-", "--model", "m.pnm", "-o", "m.pnm"]
    shown = subprocess.check_output(command, input=LABELLED, text=True, cwd=tmp_path)
    assert shown == "mapped: False\n"
    assert (tmp_path / "m.pnm").read_bytes() != BUNDLED.read_bytes()
    assert pnames("tag", "--model", tmp_path / "m.pnm", stdin=TEXT).records[0]["spans"]


@posix
@pytest.mark.parametrize("text", ["book", "book/*"])
@pytest.mark.parametrize("way", ["-o", ">"])
def test_a_second_round_of_commands_changes_nothing(project, text, way):
    commands = {
        "a.txt": f"tag {text} -f inline",
        "b.conll": f"tag {text} -f conll",
        "c.txt": f"variants {text} --all",
        "d.dic": "export -f ik --all --sample 9",
    }
    (project / "book/2.txt").write_text(TEXT, "utf-8")
    script = " && ".join(f"pnames {line} {way} book/{name}" for name, line in commands.items())
    rounds = []
    for _ in range(2):
        assert shell(script, project).returncode == 0
        rounds.append([(project / "book" / name).read_bytes() for name in commands])
    assert rounds[0] == rounds[1] and all(rounds[0])
