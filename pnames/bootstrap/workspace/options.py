"""What the user gives a workspace, and how the workspace remembers it."""

import logging
import os
import re
from pathlib import Path

import msgspec

from pnames.bootstrap.web.source import SourceOptions, wanted_source
from pnames.bootstrap.workspace import (
    ALLOW,
    BLOCK,
    MANIFEST,
    MODEL,
    START,
    CorpusPath,
    Manifest,
    Workspace,
    read_json,
)
from pnames.bootstrap.workspace.settings import (
    Settings,
    Values,
    check_settings,
    dump_settings,
    load_settings,
)
from pnames.errors import InputError
from pnames.sources.files import digest_of
from pnames.sources.lines import read_lines
from pnames.sources.read import ReadOptions
from pnames.sources.web.settings import Source
from pnames.sources.wordlists import read_word_list
from pnames.tagger.load import load_learned
from pnames.tagger.training.reference import count_reference, encode_reference
from pnames.text.script import HAN, fold

log = logging.getLogger(__name__)

# The user may edit settings.yaml and the two lists. An iteration begins by copying them to
# in-force.json, which is all that its steps read, so that no change is ever half applied.
SETTINGS, IN_FORCE = "settings.yaml", "in-force.json"
SEED_NAMES, REFERENCE, THESAURUS = "seed-names.txt", "reference.json.gz", "thesaurus.txt"
_START_AGAIN = "use another workspace, or start again with `pnames seed --force`"


class Options(msgspec.Struct, frozen=True, kw_only=True):
    """A command's options. Whatever is left out stays as the workspace has it."""

    config: str | None = None
    corpus: tuple[Path, ...] = ()
    forget: tuple[Path, ...] = ()
    reading: ReadOptions = ReadOptions()
    source: SourceOptions = SourceOptions()
    allow: tuple[Path, ...] = ()
    block: tuple[Path, ...] = ()
    model: Path | None = None
    # These four can only be given at seeding, or repeated.
    characters: str | None = None
    names: Path | None = None
    reference: Path | None = None
    thesaurus: Path | None = None
    # These two never change a result, and are not remembered.
    jobs: int = 1
    scheduler: str | None = None


class Rules(msgspec.Struct):
    """The settings, lists and search engine that one iteration runs under."""

    settings: Values
    allow: list[str]
    block: list[str]
    source: Source | None = None
    model: str | None = None  # the SHA-256 of the model to start from, if one was given

    def checked(self) -> Settings:
        return check_settings(self.settings, IN_FORCE)

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in self.__struct_fields__ if getattr(self, key) != getattr(other, key)]


def rules_in_force(root: Path) -> Rules:
    rules = read_json(root, IN_FORCE, Rules)
    rules.settings = _values(check_settings(rules.settings, str(root / IN_FORCE)))
    return rules


def wanted_rules(options: Options, root: Path | None) -> Rules:
    """The rules that the options ask for, or else the files of the workspace at `root`."""
    if root is None:
        settings = _values(load_settings(options.config))
        source = wanted_source(options.source, None)
        return Rules(
            settings,
            _words(options.allow),
            _words(options.block),
            source,
            _start(options.model, settings),
        )
    current = rules_in_force(root).settings
    config = options.config or str(root / SETTINGS)
    wanted = load_settings(config, current)
    for key in wanted.FIXED:
        if _values(wanted)[key] != current.get(key):
            raise InputError(
                f"{config}: {key} was fixed as {current.get(key)} when {root} was seeded; "
                f"keep that, {_START_AGAIN}"
            )
    allow, block = (
        _words(given or tuple(filter(Path.exists, [root / name])))
        for given, name in ((options.allow, ALLOW), (options.block, BLOCK))
    )
    source = wanted_source(options.source, read_json(root, MANIFEST, Manifest).source)
    start = options.model or (root / START if (root / START).is_file() else None)
    return Rules(_values(wanted), allow, block, source, _start(start, current))


def _start(path: Path | None, settings: Values) -> str | None:
    if path and settings.get("start") != "bundled":
        raise InputError(
            f"{path}: only the default config starts from a model, and this run would lose it; "
            "give it to a new workspace with --model"
        )
    return digest_of(path) if path else None


def start_file(options: Options) -> dict[str, bytes]:
    """The workspace's copy of the model to start from."""
    if not options.model:
        return {}
    load_learned(options.model)  # refuses what is no sound model
    return {START: options.model.read_bytes()}


def rule_files(rules: Rules) -> dict[str, bytes]:
    """The files in which the user can edit the rules."""
    settings = dump_settings(rules.settings).encode()
    return {SETTINGS: settings, ALLOW: _lines(rules.allow), BLOCK: _lines(rules.block)}


def seed_files(options: Options) -> dict[str, bytes]:
    """The workspace's own copies of the files given for seeding."""
    files = {}
    if options.names:
        files[SEED_NAMES] = _lines(read_word_list(options.names))
    if options.reference:
        counts = count_reference(read_lines(options.reference), str(options.reference))
        files[REFERENCE] = encode_reference(counts)
    if options.thesaurus:
        lines = read_lines(options.thesaurus)
        groups = [re.findall(f"[{HAN}]+", fold(line)) for _, line in lines if line[0] != "#"]
        files[THESAURUS] = _lines([" ".join(group) for group in groups if len(group) > 1])
        if not files[THESAURUS]:
            raise InputError(f"{options.thesaurus}: no line holds two or more related words")
    return files


def seed_characters(text: str) -> str:
    """The distinct Chinese characters of a text such as "阿 尔 巴", folded."""
    characters = "".join(dict.fromkeys(re.sub(r"[\W_]", "", fold(text))))
    if not re.fullmatch(f"[{HAN}]{{2,1000}}", characters):
        raise InputError(
            f"seed characters {text[:40]!r}: give 2 to 1000 Chinese characters, as in 阿尔巴斯基"
        )
    return characters


def remember(workspace: Workspace, options: Options) -> None:
    """Store the options given to a seeded workspace. Repeating one writes nothing."""
    root, manifest = workspace.root, workspace.manifest
    for name, data in seed_files(options).items():
        if name not in manifest.entries or (root / name).read_bytes() != data:
            raise InputError(f"{root} was not seeded with this {name}; {_START_AGAIN}")
    if options.characters and seed_characters(options.characters) != manifest.seed_characters:
        raise InputError(f"{root} was seeded with {manifest.seed_characters}; {_START_AGAIN}")
    if is_replaced := (root / MODEL).is_file() and digest_of(root / MODEL) != manifest.model:
        options = msgspec.structs.replace(options, model=options.model or root / MODEL)
    given = {
        SETTINGS: options.config,
        ALLOW: options.allow,
        BLOCK: options.block,
        START: options.model,
    }
    rules = wanted_rules(options, root)
    files = {
        name: data
        for name, data in (rule_files(rules) | start_file(options)).items()
        if given[name] and not ((root / name).exists() and (root / name).read_bytes() == data)
    }
    corpus = places(root, manifest, options)
    if is_replaced:
        log.warning(
            "%s was replaced, so learning starts again from %s", root / MODEL, options.model
        )
        manifest.model = digest_of(root / MODEL)
    if files or is_replaced or (corpus, rules.source) != (manifest.corpus, manifest.source):
        manifest.corpus, manifest.source = corpus, rules.source
        with workspace.commit() as staging:
            for name, data in files.items():
                (staging / name).write_bytes(data)


def places(root: Path, manifest: Manifest, options: Options) -> list[CorpusPath]:
    """The remembered corpus with the given one added, and input options set on the given one."""
    kept = {p.path: p for p in manifest.corpus if not (options.corpus and p.state == "refused")}
    for path in options.forget:
        kept.pop(_stored(root, path), None)
    given = [_stored(root, path) for path in options.corpus]
    for path, stored in zip(options.corpus, given, strict=True):
        if stored not in kept and not (path.is_file() or path.is_dir()):
            pipe = path.exists() or str(path) == "-"
            problem = (
                "a corpus is a file or folder, not a pipe" if pipe else "no such file or folder"
            )
            raise InputError(f"{path}: {problem}")
        kept.setdefault(stored, CorpusPath(stored))
    reading = {key: value for key, value in _values(options.reading).items() if value}
    if reading and not kept:
        raise InputError("input options describe a corpus; give --corpus with them")
    for stored in given or kept:
        kept[stored] = msgspec.structs.replace(kept[stored], reading=kept[stored].reading | reading)
    return list(kept.values())


def _stored(root: Path, path: Path) -> str:
    # Links stay as they are, since `current -> 2024-06` may later point elsewhere.
    root, path = Path(os.path.abspath(root)), Path(os.path.abspath(path))
    name = str(path.relative_to(root) if path.is_relative_to(root) else path)
    if re.search("[\ud800-\udfff]", name):
        raise InputError(f"{name}: this path is not UTF-8; rename it, or give a folder above it")
    return name


def _values(struct: Settings | ReadOptions) -> Values:
    return msgspec.json.decode(msgspec.json.encode(struct), type=Values)


def _words(paths: tuple[Path, ...]) -> list[str]:
    return list(dict.fromkeys(word for path in paths for word in read_word_list(path)))


def _lines(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
