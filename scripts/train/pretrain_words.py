"""Teach a compact segmenter's word vectors some grammar, before it sees any EDU.

Whether a conjunction opens a clause depends on whether a verb follows, and a labelled corpus
shows few of a language's verbs. Here each word learns to predict its neighbours in raw text.
An Arabic word also predicts the clitics that its stem takes elsewhere, and a word that an
encoder has as one piece predicts that piece's vector.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import srsly
import torch
import typer
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config
from torch import Tensor, nn

from scripts.data.raw_texts import read_raw_text
from spacy_discourse.arabic.features import split_clitics
from spacy_discourse.arabic.normalization import fold
from spacy_discourse.arabic.words import arabic_words
from spacy_discourse.files.sources import CorpusError
from spacy_discourse.models.torch_layer import module_of, round_to_half_precision
from spacy_discourse.models.transformer.fetching import load_encoder
from spacy_discourse.training.edu_variants import labelled_text
from spacy_discourse.training.finishing import trained_pipe

_FREQUENT_WORDS, _CLASSES, _BATCH, _VECTOR_WIDTH = 250, 400, 1024, 128
_FEATURE_DROPOUT, _VECTOR_WEIGHT = 0.1, 6.0


def pretrain(
    recipe: Path,
    output: Path,
    overrides: Annotated[list[str] | None, typer.Argument(help="Such as vars.width=96.")] = None,
    encoder: str | None = None,
    epochs: int = 5,
) -> None:
    """Reads raw.jsonl in the recipe's `paths.corpus`. OUTPUT is for its `paths.start_from`."""
    pairs = (override.partition("=") for override in overrides or ())
    settings = {key: srsly.json_loads(x) if x[:1].isdigit() else x for key, _, x in pairs}
    config = load_config(recipe, settings, interpolate=True)
    if not (raw := Path(config["paths"]["corpus"]) / "raw.jsonl").exists():
        print(f"There is no {raw}, so nothing is pretrained.")
        return
    fix_random_seed(config["system"]["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    pipe: Any = trained_pipe(nlp)
    sample = labelled_text(nlp.vocab, "a", {})
    pipe.initialize(lambda: [Example(sample, sample)])
    pretrain_words(nlp, read_raw_text([raw])[0], encoder, epochs)
    round_to_half_precision(pipe.model)
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


def pretrain_words(nlp: Language, texts: list[str], encoder: str | None, epochs: int) -> None:
    pipe: Any = trained_pipe(nlp)
    is_arabic = pipe.find_words is arabic_words
    forms = []
    for text in texts:
        # Arabic words are read from the text, and tokenizing it would take as long again.
        doc = None if is_arabic else nlp.make_doc(text)
        forms += pipe.find_words(doc, text, [(0, len(text))])[0].forms
    counts = Counter(forms)
    words = [word for word, count in counts.most_common() if count > 1]
    describe = (fold, _arabic_outline) if is_arabic else (str.lower, _outline)
    classes = _neighbours(forms, words, list(counts), *describe)
    classes += [_clitics_of_stem(words, counts)] if is_arabic else []
    weights = [min(counts[word], 400) ** 0.5 for word in words]
    vectors = _piece_vectors(encoder) if encoder else {}
    words += sorted(vectors.keys() - set(words))
    weights += [1.5] * (len(words) - len(weights))
    wanted = torch.stack([vectors.get(word, torch.zeros(_VECTOR_WIDTH)) for word in words])
    classes = [nn.functional.pad(x, (0, 0, 0, len(words) - len(x))) for x in classes]
    (embed,) = (layer for layer in pipe.model.walk() if layer.name == "hashed_word_embed")
    _fit(embed, words, torch.tensor(weights), classes, wanted, epochs)


def _fit(
    embed: Any,
    words: list[str],
    weights: Tensor,
    classes: list[Tensor],
    wanted: Tensor,
    epochs: int,
) -> None:
    """A row of zeros in `classes` or `wanted` teaches nothing."""
    module, cache = module_of(embed.layers[0]), embed.attrs["cache"]
    heads = nn.ModuleList(nn.Linear(embed.get_dim("nO"), x.shape[1]) for x in [*classes, wanted])
    others = [*module.mix.parameters(), *heads.parameters()]
    groups = [{"params": module.table.parameters(), "lr": 0.04}, {"params": others, "lr": 0.005}]
    optimizer = torch.optim.Adam(groups, fused=True)
    steps = epochs * -(-len(words) // _BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(words)).split(_BATCH):
            features = cache([[words[number] for number in batch.tolist()]], _FEATURE_DROPOUT)
            found = module(*map(torch.from_numpy, features))
            errors = (heads[-1](found) - wanted[batch]).square().mean(dim=1)
            losses = _VECTOR_WEIGHT * errors * wanted[batch].any(dim=1) + sum(
                nn.functional.cross_entropy(head(found), target[batch], reduction="none")
                for head, target in zip(heads, classes, strict=False)
            )
            loss = (losses * weights[batch]).sum() / weights.sum()
            optimizer.zero_grad()
            (loss * len(words) / _BATCH).backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1}: loss {total:.3f} on {len(words):,} words", flush=True)


def _piece_vectors(name: str) -> dict[str, Tensor]:
    """The main directions of the encoder's table, for the words that are one piece in it."""
    loaded = load_encoder(name, 1)
    vocabulary = loaded.tokenizer.get_vocab()
    # Byte-level and SentencePiece vocabularies mark the pieces that open a word.
    rows = {x[1:]: row for x, row in vocabulary.items() if x[0] in "Ġ▁" and x[1:].isalpha()}
    words = sorted(rows)
    if len(words) <= _VECTOR_WIDTH:
        return {}
    table = loaded.transformer.get_input_embeddings().weight.detach().float()
    table = table[[rows[word] for word in words]]
    table -= table.mean(dim=0)
    vectors = table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -_VECTOR_WIDTH:]
    return dict(zip(words, vectors / vectors.std(), strict=True))


def _neighbours(
    forms: list[str], words: list[str], every_word: list[str], spell: Callable, outline: Callable
) -> list[Tensor]:
    """For each of `words`, the classes of the word before it and of the word after it."""
    frequent = set(map(spell, words[:_FREQUENT_WORDS]))
    names = {word: spell(word) if spell(word) in frequent else outline(word) for word in every_word}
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
    return "_0" if word[0].isdigit() else "_A" if word[0].isupper() else f"_{word[-2:]}"


def _arabic_outline(word: str) -> str:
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


if __name__ == "__main__":
    try:
        typer.run(pretrain)
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
