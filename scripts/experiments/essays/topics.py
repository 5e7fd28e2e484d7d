"""The English recipe on topics that it was not trained on, beside a rule and the bundled model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy
import spacy
import typer
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from spacy.tokens import Doc
from spacy.training import Example

from scripts.experiments.publishing import publish
from scripts.train.train_compact import train_compact
from spacy_discourse.annotations import ELEMENTS_KEY
from spacy_discourse.files.docbins import load_docs, save_docs
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.element_scores import label_scores, word_confusions
from spacy_discourse.scoring.reports import label_table

from .position_rule import label_by_position

# Clusters nearer than this cosine distance are one topic. Every third topic is left out.
_CLUSTERS, _SAME_TOPIC, _ONE_IN = 30, 0.45, 3
_NEVER_PREDICTED_BY_THE_RULE = ("Counterclaim", "Rebuttal")


def essay_topics(corpus: Path, output: Path, seed: int = 0, gpu_id: int = -1) -> None:
    """Scores the test essays of the topics left out, and for comparison those of all topics."""
    reduced = output / "corpus"
    if not (reduced / "test.spacy").exists():
        leave_topics_out(corpus, reduced)
    train_compact("en", reduced, output, seed=seed, gpu_id=gpu_id)
    blank = spacy.blank("en")
    new, every = (load_docs(folder / "test.spacy", blank.vocab) for folder in (reduced, corpus))

    def rule(text: str) -> Doc:
        return label_by_position(blank(text))

    rows = {
        "topics left out: trained without them": _scores(spacy.load(output / "final"), new),
        "topics left out: bundled, trained on them": _scores(load_pipeline("en"), new),
        "topics left out: position rule": _scores(rule, new),
        "all topics: bundled": _scores(load_pipeline("en"), every),
        "all topics: position rule": _scores(rule, every),
    }
    publish(rows, output / "scores.json")


def leave_topics_out(corpus: Path, reduced: Path) -> None:
    """A corpus whose test split has only the topics that its other splits lack."""
    vocab = spacy.blank("en").vocab
    names = [x for x in ("train", "dev", "extra", "test") if (corpus / f"{x}.spacy").exists()]
    splits = {name: load_docs(corpus / f"{name}.spacy", vocab) for name in names}
    is_left_out = _fit_topics([doc.text for doc in splits["train"]])
    reduced.mkdir(parents=True, exist_ok=True)
    for file in (*corpus.glob("written.spacy"), *corpus.glob("table.safetensors")):
        (reduced / file.name).write_bytes(file.read_bytes())
    for name, docs in splits.items():
        kept = is_left_out([doc.text for doc in docs]) == (name == "test")
        save_docs([docs[index] for index in numpy.flatnonzero(kept)], reduced / f"{name}.spacy")


def _fit_topics(texts: list[str]) -> Callable[[list[str]], numpy.ndarray]:
    words = TfidfVectorizer(stop_words="english", min_df=5, sublinear_tf=True, max_features=3000)
    clusters = KMeans(_CLUSTERS, n_init=2, random_state=0).fit(words.fit_transform(texts))
    # K-means cuts a large topic in two, and one half would then teach the other.
    joining = {"metric": "cosine", "linkage": "single", "distance_threshold": _SAME_TOPIC}
    topics = AgglomerativeClustering(None, **joining).fit_predict(clusters.cluster_centers_)
    sizes = numpy.bincount(topics[clusters.labels_])
    left_out = sizes.argsort()[1::_ONE_IN]
    for topic, size in enumerate(sizes):
        centre = clusters.cluster_centers_[topics == topic].mean(axis=0)
        typical = " ".join(words.get_feature_names_out()[centre.argsort()[:-5:-1]])
        print(f"{'Left out' if topic in left_out else 'Kept'}: {typical} ({size} essays)")
    return lambda others: numpy.isin(topics[clusters.predict(words.transform(others))], left_out)


def _scores(annotate: Callable[[str], Doc], references: Sequence[Doc]) -> dict[str, Any]:
    examples = [Example(annotate(reference.text), reference) for reference in references]
    table = label_table([label_scores(word_confusions(eg, ELEMENTS_KEY)) for eg in examples])
    macro = table.pop("macro, without Other")
    ignored = ("Other", "macro, with Other", *_NEVER_PREDICTED_BY_THE_RULE)
    shared = [row["F1"] for label, row in table.items() if label not in ignored]
    return {
        "essays": len(references),
        "word macro-F1": macro["F1"],
        "95% interval": macro["95% interval"],
        "on the rule's five labels": float(numpy.mean(shared)),
    }


if __name__ == "__main__":
    typer.run(essay_topics)
