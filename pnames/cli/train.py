"""`pnames train`."""

from pathlib import Path

import click

from pnames.cli.files import Files
from pnames.cli.options import INPUT, OUTPUT, base_options
from pnames.errors import InputError
from pnames.output.atomic import COMPRESSIONS


@click.command(short_help="Adapt a model to your own labelled records.")
@click.argument("paths", nargs=-1, required=True, metavar="LABELLED.jsonl...", type=INPUT)
@click.option("-o", "--output", required=True, type=OUTPUT, help="The new model, for --model.")
@base_options
def train(paths: tuple[Path, ...], output: Path, base: Path | None) -> None:
    """Adapt a model to your own labelled records, which have the form that `eval` reads.

    Mark every name in a record, since the rest of it is taught as no name.

    \b
    Example:
      pnames train labelled.jsonl -o mine.pnm && pnames tag --model mine.pnm book.txt
    """
    files = Files(paths, output, labelled=True, updates="model")
    if output.suffix in COMPRESSIONS:
        raise InputError(f"{output}: a model is mapped into memory, so it cannot be compressed")
    model, summary = _adapted(base, files.inputs)
    with files.writing() as stream:
        stream.write(model)
    click.echo(summary, err=True)


def _adapted(base: Path | None, paths: list[Path]) -> tuple[bytes, str]:
    """The old model is unmapped on return: Windows would not let -o replace it before."""
    from pnames.tagger.evaluate import evaluate
    from pnames.tagger.labelled import read_labelled
    from pnames.tagger.learned import LearnedTagger
    from pnames.tagger.load import load_learned, model_file
    from pnames.tagger.modelfile import encode_model
    from pnames.tagger.training.adapt import adapt

    records = [record for path in paths for record in read_labelled(path)]
    old = load_learned(model_file(base))
    new = LearnedTagger(adapt(old, records))
    texts = [record.text for record in records]
    before, after = (evaluate(records, tagger.tag_many(texts)).overall.f1 for tagger in (old, new))
    summary = f"F1 on the {len(records):,} records: {before} before, {after} after"
    return encode_model(new.model), summary
