"""The manual agrees with the commands."""

import os
import re
from pathlib import Path

import click
import pytest

from pnames.cli import pnames as root

TOP = Path(__file__).parents[1]
DOCS = sorted(TOP.glob("docs/*.md"))
PAGES = [*sorted(TOP.glob("README*.md")), *DOCS]


def walk(command, words=()):
    yield words, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from walk(command.get_command(context, name), (*words, name))


COMMANDS = dict(walk(root))


def unknown_flags(text):
    """Those of each `pnames ...` in the text that its command does not take."""
    for line in re.findall(r"pnames ([a-z][^`|&>#\n]*)", text):
        words = tuple(line.split())
        command = COMMANDS.get(words[:2]) or COMMANDS.get(words[:1])
        if command:
            flags = {flag for param in command.params for flag in param.opts + param.secondary_opts}
            used = re.findall(r"(?<= )--?[a-z][a-z-]*", line)
            yield from (f"{flag} in {line}" for flag in used if flag not in {*flags, "--help"})


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_every_commands_help_has_an_example(words):
    _, _, examples = COMMANDS[words].help.partition("Example")
    assert " ".join(["pnames", *words]) in examples
    assert not list(unknown_flags(examples))


def test_every_command_and_page_is_listed():
    readme = (TOP / "README.md").read_text("utf-8")
    assert [words for words in COMMANDS if words and f"`{words[0]}`" not in readme] == []
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_flags_and_links_exist(page):
    text = page.read_text("utf-8")
    assert not list(unknown_flags(text))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_architecture_page_names_code_that_exists():
    paths = re.findall(
        r"`(\w+/[\w/]*(?:\.py)?)`", (TOP / "docs/architecture.md").read_text("utf-8")
    )
    assert paths
    assert [p for p in paths if not ((TOP / p).exists() or (TOP / "pnames" / p).exists())] == []


@pytest.mark.parametrize(
    ("line", "offer"),
    [("pnames va", "variants"), ("pnames tag --jo", "--jobs"), ("pnames export -f ji", "jieba")],
)
def test_the_shell_completes_commands_flags_and_values(pnames, line, offer):
    asked = {"_PNAMES_COMPLETE": "bash_complete", "COMP_WORDS": line}
    asked["COMP_CWORD"] = str(line.count(" "))
    assert pnames(env=os.environ | asked).out == f"plain,{offer}\n"
