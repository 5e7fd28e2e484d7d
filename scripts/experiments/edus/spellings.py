"""How a segmenter's boundaries change when one text is written in other ways."""

import random
import re
from functools import partial
from pathlib import Path

import numpy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_words_and_spaces

from scripts.experiments.publishing import publish
from spacy_discourse.arabic.morphology.analysis import Analyser
from spacy_discourse.arabic.morphology.buckwalter import BuckwalterAnalyser
from spacy_discourse.arabic.normalization import MARKS
from spacy_discourse.files.docbins import load_docs
from spacy_discourse.pipeline.bundled import load_pipeline
from spacy_discourse.scoring.bootstrap import summarize
from spacy_discourse.scoring.edu_scores import edu_items
from spacy_discourse.training.arabic_spellings import RESPELLINGS, Respelling, remove_punctuation
from spacy_discourse.training.rewriting import Edit, rewrite_reference

_WORD = re.compile(f"[\u0621-\u064a{MARKS}]+")
_MARK = re.compile(f"[{MARKS}]")
_TOKEN = re.compile(rf"[\w+{MARKS}]+|\S")
_PROCLITICS = re.compile("[وف]?[بلكس]?")
_PRONOUN = re.compile("(?:ها|هما|هم|هن|كما|كم|نا|ني|[هكي])$")
# What stands after a proclitic, and before an enclitic.
_CLITIC_STYLES = {"clitics split, with +": ("+ ", " +"), "clitics split, with a space": (" ", " ")}


def edu_robustness(model: str, data: Path, output: Path) -> None:
    """`moved` is the boundaries gained or lost, as a share of those in the original text.

    `lost` counts only the second. `tokens split` counts those of Docs that came with their own.
    """
    nlp = load_pipeline(model)
    references = load_docs(data, nlp.vocab)
    originals = list(nlp.pipe(reference.text for reference in references))
    rows = {}
    analyser = BuckwalterAnalyser()
    splits = {name: partial(split_clitics_off, analyser, *x) for name, x in _CLITIC_STYLES.items()}
    respellings: dict[str, Respelling] = {
        **RESPELLINGS,
        "all punctuation removed": remove_punctuation,
        **splits,
    }
    for name, respell in respellings.items():
        rng = random.Random(0)
        counts, edited, moved, lost, total, split = [], 0, 0, 0, 0, 0
        for reference, original in zip(references, originals, strict=True):
            edits = respell(reference.text, rng)
            gold = rewrite_reference(nlp, reference, edits)
            given = _tokenized(nlp, gold.text) if name in splits else nlp.make_doc(gold.text)
            tokens = len(given)
            docs = (rewrite_reference(nlp, original, edits), nlp(given), gold)
            split += (len(given) - tokens) * (name in splits)
            before, after, wanted = (edu_items(doc, gold)["boundary"] for doc in docs)
            counts.append((len(after & wanted), len(after - wanted), len(wanted - after)))
            edited, total = edited + len(edits), total + len(before)
            moved, lost = moved + len(before ^ after), lost + len(before - after)
        scores = summarize(numpy.array(counts))
        rows[name] = {
            "edits": edited,
            "moved": moved / total,
            "lost": lost / total,
            "tokens split": split,
            "boundary F1": scores["F1"],
            "95% interval": scores["95% interval"],
        }
    publish(rows, output)


def split_clitics_off(
    analyser: Analyser, after: str, before: str, text: str, rng: random.Random
) -> list[Edit]:
    """As the Arabic Treebank's scheme does, by each word's first analysis."""
    edits = []
    for match in _WORD.finditer(text):
        word = _MARK.sub("", match[0])
        for analysis in analyser(word)[:1]:
            proclitics = _PROCLITICS.match(_MARK.sub("", analysis.prefix))[0]  # type: ignore[index]
            stem = word[len(proclitics) :]
            stem = "ا" + stem if _MARK.sub("", analysis.prefix).endswith("لل") else stem
            has_pronoun = "PRON" in analysis.suffix_info or "DO" in analysis.suffix_info
            pronoun = found[0] if has_pronoun and (found := _PRONOUN.search(stem, 1)) else ""
            stem = stem.removesuffix(pronoun)
            if pronoun and "NSUFF_FEM_SG" in analysis.suffix_info:
                stem = stem[:-1] + "ة"
            if proclitics or pronoun:
                parts = [*(x + after for x in proclitics), stem, pronoun and before + pronoun]
                edits.append(Edit(*match.span(), "".join(parts)))
    return edits


def _tokenized(nlp: Language, text: str) -> Doc:
    return Doc(nlp.vocab, *get_words_and_spaces(_TOKEN.findall(text), text))


if __name__ == "__main__":
    typer.run(edu_robustness)
