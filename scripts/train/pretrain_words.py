"""Teach the Arabic segmenter's word vectors some grammar from raw text.

Whether a waw opens a clause depends on whether a verb follows, and a labelled corpus shows
few of the language's verbs. Here each word learns to predict its neighbours and the clitics
that its stem takes elsewhere, which tell verbs from nouns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from spacy.language import Language
from spacy.tokens import Doc
from torch import Tensor, nn

from spacy_discourse.arabic.features import split_clitics
from spacy_discourse.arabic.normalization import fold
from spacy_discourse.arabic.words import read_words
from spacy_discourse.models.torch_layer import module_of

_FREQUENT_WORDS, _CLASSES, _BATCH = 250, 500, 512
_FEATURE_DROPOUT = 0.1


def pretrain_words(nlp: Language, sources: list[list[str]], output: Path, epochs: int = 5) -> None:
    """Train only the word vectors of a fresh pipeline, and save it for `paths.start_from`."""
    forms = [
        form
        for source in sources
        for text in source
        for form in read_words(text, (0, len(text))).forms
    ]
    counts = Counter(forms)
    words = [word for word, count in counts.most_common() if count > 1]
    targets = [*_neighbours(forms, words, list(counts)), _clitics_of_stem(words, counts)]
    weights = torch.tensor([min(counts[word], 400) ** 0.5 for word in words])

    (embed,) = (x for x in nlp.get_pipe("segmenter").model.walk() if "cache" in x.attrs)  # type: ignore[attr-defined]
    module, cache = module_of(embed.layers[0]), embed.attrs["cache"]
    heads = nn.ModuleList(nn.Linear(embed.get_dim("nO"), x.shape[1]) for x in targets)
    others = [*module.mix.parameters(), *heads.parameters()]
    groups = [{"params": module.table.parameters(), "lr": 0.04}, {"params": others, "lr": 0.005}]
    optimizer = torch.optim.Adam(groups, fused=True)
    steps = epochs * -(-len(words) // _BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(words)).split(_BATCH):
            doc = Doc(nlp.vocab, [words[number] for number in batch.tolist()])
            vectors = module(*map(torch.from_numpy, cache([doc], _FEATURE_DROPOUT)))
            losses = sum(
                nn.functional.cross_entropy(head(vectors), target[batch], reduction="none")
                for head, target in zip(heads, targets, strict=True)
            )
            loss = (losses * weights[batch]).sum() / weights.sum()
            optimizer.zero_grad()
            (loss * len(words) / _BATCH).backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1}: loss {total:.3f} on {len(words):,} words", flush=True)
    nlp.to_disk(output)


def _neighbours(forms: list[str], words: list[str], every_word: list[str]) -> list[Tensor]:
    """For each of `words`, the classes of the word before it and of the word after it."""
    frequent = set(map(fold, words[:_FREQUENT_WORDS]))
    names = {word: fold(word) if fold(word) in frequent else _outline(word) for word in every_word}
    classes = _numbered([names[form] for form in forms])
    numbers = {word: number for number, word in enumerate(words)}
    rows = torch.tensor([numbers.get(form, len(words)) for form in forms])
    tables = []
    for shift in (1, -1):
        table = torch.zeros(len(words) + 1, int(classes.max()) + 1)
        table.index_put_((rows, classes.roll(shift)), torch.ones(1), accumulate=True)
        tables.append(nn.functional.normalize(table[:-1], p=1))
    return tables


def _outline(word: str) -> str:
    proclitics, stem, ending = split_clitics(fold(word))
    return f"{proclitics}_{stem[0] if stem[0] in 'يتم' else ''}_{ending}"


def _clitics_of_stem(words: Sequence[str], every_word: Iterable[str]) -> Tensor:
    """For each of `words`, the proclitics and endings with which its stem occurs."""
    parts = list(dict.fromkeys(split_clitics(fold(word)) for word in every_word))
    classes = _numbered([f"{before.lstrip('وف')}_{after}" for before, _, after in parts])
    of_stem = defaultdict(list)
    for (_, stem, _), number in zip(parts, classes.tolist(), strict=True):
        of_stem[stem].append(number)
    cells = [(row, x) for row, w in enumerate(words) for x in of_stem[split_clitics(fold(w))[1]]]
    table = torch.zeros(len(words), int(classes.max()) + 1)
    table[tuple(torch.tensor(cells).T)] = 1.0
    return nn.functional.normalize(table, p=1)


def _numbered(names: list[str]) -> Tensor:
    """The commonest names get numbers of their own, and the rest share one."""
    numbers = {name: n for n, (name, _) in enumerate(Counter(names).most_common(_CLASSES))}
    return torch.tensor([numbers.get(name, len(numbers)) for name in names])
