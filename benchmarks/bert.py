"""The strongest peer: bert-base-chinese, fine-tuned for one epoch on the 6,000 training sentences.

It needs the `bert` extra, downloads the model from Hugging Face, and runs on one core.
"""

import random
import re
import time
from collections.abc import Iterator, Sequence

import torch
from material import DEV, SHARED
from runner import show
from transformers import AutoModelForTokenClassification, AutoTokenizer
from works import all_stretches, show_scores

from pnames.tagger.evaluate import evaluate
from pnames.tagger.labelled import Labelled, read_labelled
from pnames.tagger.spans import TYPES, Span

MODEL = "google-bert/bert-base-chinese"
BATCH, RATE, LONGEST = 16, 5e-5, 510
# One letter for each tag: a type's capital begins a name, and its small letter goes on.
TAGS = "-" + "".join(kind[0] + kind[0].lower() for kind in TYPES)
IGNORED = -100


class Bert:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.model = AutoModelForTokenClassification.from_pretrained(MODEL, num_labels=len(TAGS))

    def run(self, records: Sequence[Labelled], labels: torch.Tensor | None = None):
        """With one token for each character."""
        tokens = [["[CLS]", *map(str.lower, r.text[:LONGEST]), "[SEP]"] for r in records]
        ids = padded([self.tokenizer.convert_tokens_to_ids(each) for each in tokens], 0)
        with torch.autocast("cpu", torch.bfloat16):
            return self.model(ids, attention_mask=ids > 0, labels=labels)

    def train(self, records: Sequence[Labelled]) -> None:
        batches = [[records[n] for n in batch] for batch in by_size(records)]
        random.Random(0).shuffle(batches)
        optimiser = torch.optim.AdamW(self.model.parameters(), RATE, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, RATE, len(batches), pct_start=0.1, anneal_strategy="linear"
        )
        self.model.train()
        for batch in batches:
            self.run(batch, padded(list(map(tags_of, batch)), IGNORED)).loss.backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self.model.eval()

    @torch.inference_mode()
    def tag(self, records: Sequence[Labelled]) -> list[list[Span]]:
        found: list[list[Span]] = [[] for _ in records]
        for batch in by_size(records):
            best = self.run([records[n] for n in batch]).logits.argmax(-1).tolist()
            for n, tags in zip(batch, best, strict=True):
                letters = "".join(TAGS[tag] for tag in tags[1 : 1 + len(records[n].text)])
                for name in re.finditer(r"\w[a-z]+", letters):
                    kind = TYPES[(TAGS.index(name[0][0]) - 1) // 2]
                    found[n].append(Span(*name.span(), "", kind, 1))
        return found


def by_size(records: Sequence[Labelled]) -> Iterator[list[int]]:
    order = sorted(range(len(records)), key=lambda n: len(records[n].text))
    return (order[start : start + BATCH] for start in range(0, len(order), BATCH))


def padded(lines: list[list[int]], filler: int) -> torch.Tensor:
    return torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, lines)), True, filler)


def tags_of(record: Labelled) -> list[int]:
    tags = [0] * len(record.text)
    for start, end in record.optional:
        tags[start:end] = [IGNORED] * (end - start)
    for label in record.spans:
        first = 1 + 2 * TYPES.index(label.type)
        tags[label.start : label.end] = [first] + [first + 1] * (label.end - label.start - 1)
    return [IGNORED, *tags[:LONGEST], IGNORED]


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    bert = Bert()
    bert.train(read_labelled(SHARED / "gold/train.jsonl"))
    for title, gold in {"news": read_labelled(DEV), "works": all_stretches()}.items():
        start = time.process_time()
        show_scores(title, evaluate(gold, bert.tag(gold)))
        size = sum(len(record.text.encode()) for record in gold) / 1e6
        show(f"{title}, MB/s", f"{size / (time.process_time() - start):.4f}")


if __name__ == "__main__":
    main()
