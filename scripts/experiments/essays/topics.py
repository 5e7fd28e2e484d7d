"""The English recipe on topics that it was not trained on, beside a rule and the bundled model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy
import spacy
import typer
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from spacy.tokens import Doc
from spacy.training import Example

from scripts.experiments.publishing import publish
from scripts.train.recipe import run_recipe
from spacy_discourse.annotations import ELEMENTS_KEY
from spacy_discourse.files.docbins import load_docs, save_docs
from spacy_discourse.layout.tokens import text_of
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.element_scores import label_scores, word_confusions
from spacy_discourse.scoring.reports import label_table

from .position_rule import label_by_position

# Clusters nearer than this cosine distance are one topic. Every third topic is left out.
_CLUSTERS, _SAME_TOPIC, _ONE_IN = 30, 0.45, 3
_CLUSTERED_ESSAYS = 4000
_NEVER_PREDICTED_BY_THE_RULE = ("Counterclaim", "Rebuttal")
_RECIPE = Path(__file__).parents[3] / "configs" / "bundled" / "elements_en.cfg"

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def split(corpus: Path, output: Path) -> None:
    """Write OUTPUT/corpus, whose test split has only the topics that its other splits lack."""
    vocab, reduced = spacy.blank("en").vocab, output / "corpus"
    splits = {x: load_docs(corpus / f"{x}.spacy", vocab) for x in ("train", "dev", "test")}
    is_left_out = _fit_topics(list(map(text_of, splits["train"][:_CLUSTERED_ESSAYS])))
    reduced.mkdir(parents=True, exist_ok=True)
    for file in (*corpus.glob("written.spacy"), *corpus.glob("table.safetensors")):
        (reduced / file.name).write_bytes(file.read_bytes())
    for name, docs in splits.items():
        kept = is_left_out(list(map(text_of, docs))) == (name == "test")
        save_docs([docs[index] for index in numpy.flatnonzero(kept)], reduced / f"{name}.spacy")


@app.command()
def train(
    output: Path, overrides: Annotated[list[str] | None, typer.Argument()] = None, gpu_id: int = -1
) -> None:
    """Run the compact recipe on what `split` wrote, with no teacher: that has read every topic."""
    run_recipe(_RECIPE, output, [f"paths.corpus={output / 'corpus'}", *(overrides or ())], gpu_id)


@app.command()
def score(corpus: Path, output: Path, scores: Path, bundled: str = "en") -> None:
    """Score the test essays of the topics left out, and for comparison those of all topics."""
    reduced, trained_on_all = output / "corpus", load_pipeline(bundled)
    blank = spacy.blank("en")
    new, every = (load_docs(folder / "test.spacy", blank.vocab) for folder in (reduced, corpus))

    def rule(text: str) -> Doc:
        return label_by_position(blank(text))

    rows = {
        "topics left out: trained without them": _scores(spacy.load(output / "final"), new),
        "topics left out: bundled, trained on them": _scores(trained_on_all, new),
        "topics left out: position rule": _scores(rule, new),
        "all topics: bundled": _scores(trained_on_all, every),
        "all topics: position rule": _scores(rule, every),
    }
    publish(rows, scores)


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
    examples = [Example(annotate(text_of(reference)), reference) for reference in references]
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
    app()
