"""`pnames train`."""

from pathlib import Path

import click

from pnames.cli.files import Files
from pnames.cli.options import INPUT, OUTPUT, SideFile, base_options
from pnames.errors import InputError
from pnames.output.atomic import COMPRESSIONS
from pnames.output.spans.tagged import one_line


@click.command(short_help="Tune a model to your own labelled records.")
@click.argument("paths", nargs=-1, required=True, metavar="LABELLED...", type=INPUT)
@click.option("-o", "--output", required=True, type=OUTPUT, help="The new model, for --model.")
@click.option(
    "--compare",
    type=SideFile(path_type=Path),
    multiple=True,
    help="Report what changed in this file or folder.  [default: a bundled sample of sentences]",
)
@base_options
def train(
    paths: tuple[Path, ...], output: Path, compare: tuple[Path, ...], base: Path | None
) -> None:
    """Tune a model to labelled records: those that `eval` reads, doccano's or Label Studio's.

    Mark every name in a record, since the rest of it is taught as no name. Only the strings that
    the model gets wrong in your records change.

    \b
    Example:
      pnames train labelled.jsonl -o mine.pnm --compare book.txt
    """
    files = Files(paths, output, labelled=True, updates="model")
    if output.suffix in COMPRESSIONS:
        raise InputError(f"{output}: a model is mapped into memory, so it cannot be compressed")
    model, summary = _tuned(base, files, Files(compare).inputs if compare else None)
    with files.writing() as stream:
        stream.write(model)
    for line in summary:
        click.echo(one_line(line), err=True)


def _tuned(base: Path | None, files: Files, compared: list[Path] | None) -> tuple[bytes, list[str]]:
    """The old model is unmapped on return: Windows would not let -o replace it before."""
    from pnames.sources.read import map_files
    from pnames.tagger.drift import Drift, sample_text
    from pnames.tagger.evaluate import evaluate
    from pnames.tagger.labelled import read_labelled
    from pnames.tagger.learned import LearnedTagger
    from pnames.tagger.load import load_learned, model_file
    from pnames.tagger.modelfile import encode_model
    from pnames.tagger.training.tuning import tune

    records = [record for path in files.inputs for record in read_labelled(path, files.notify)]
    old = load_learned(model_file(base))
    new = LearnedTagger(tune(old, records))
    texts = [record.text for record in records]
    before, after = (evaluate(records, tagger.tag_many(texts)).overall.f1 for tagger in (old, new))
    drift, trained = Drift(old, new), set(texts)
    for batch in [sample_text()] if compared is None else map_files(lambda b: b.texts, compared):
        drift.add([text for text in batch if text not in trained])
    summary = f"F1 on the {len(records):,} records: {before} before, {after} after"
    what = "sample sentences" if compared is None else "other records"
    return encode_model(new.model), [summary, *drift.lines(what)]
