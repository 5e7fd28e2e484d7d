"""The article's tables, each with our figures beside the published ones."""

from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from scripts.experiments.result_files import read_results

from .measures import ACCURACY, MACRO_F1, measure
from .systems import CRF

Table = dict[str, dict[str, Any]]


class Row(NamedTuple):
    """A system, and the accuracy and macro-F1 that the article gives it."""

    system: str
    accuracy: float | None = None
    macro_f1: float | None = None
    # Which of the run's scores is shown.
    scored: str = "test"


_CHINESE = Row("DiSA", 0.681, 0.657)
_TABLES = {
    ("table-4", "zh"): {
        "Feature-based": Row(CRF, 0.623, 0.581),
        "BERT": Row("BERT", 0.569, 0.507),
        "HBiLSTM": Row("HBiLSTM", 0.592, 0.540),
        "DiSA": _CHINESE,
        "DiSA with SGD": _CHINESE._replace(system="DiSA, SGD"),
        "DiSA+Feature": Row("DiSA+Feature"),
    },
    ("table-5", "zh"): {
        "Sinusoidal": Row("Sinusoidal", 0.674, 0.638),
        "PosEmbedding": Row("PosEmbedding", 0.657, 0.628),
        "RelativeSPE": _CHINESE,
        "No SPE": Row("No SPE", 0.595, 0.540),
        "Global alone": Row("Global", 0.591, 0.540),
        "Paragraph and local": Row("Paragraph and local", 0.676, 0.655),
    },
    ("table-6", "zh"): {
        "DiSA": _CHINESE,
        "− ContSA": Row("No ContSA", 0.675, 0.646),
        "− ElemSA": Row("No ElemSA", 0.677, 0.647),
        "− ISA": Row("No ISA", 0.663, 0.635),
        "ISA with αV": Row("ISA with αV", 0.618, 0.600),
    },
    ("table-8-four", "en"): {
        "BERT": Row("BERT", 0.673, 0.596),
        "HBiLSTM": Row("HBiLSTM", 0.680, 0.501),
        "DiSA": Row("DiSA", 0.772, 0.699),
        "DiSA with SGD": Row("DiSA, SGD", 0.772, 0.699),
        "DiSA − SPE": Row("No SPE", 0.687, 0.529),
        "DiSA − ISA": Row("No ISA"),
        "DiSA, on plain sentences": Row("DiSA", scored="plain"),
    },
    ("table-8-three", "en"): {
        "DiSA": Row("DiSA, 3 classes", 0.806, 0.742),
        "DiSA − SPE": Row("No SPE, 3 classes", 0.710, 0.534),
        "DiSA+Feature": Row("DiSA+Feature, 3 classes", 0.839, 0.807),
        "DiSA, on plain sentences": Row("DiSA, 3 classes", scored="plain"),
        "DiSA+Feature, on plain sentences": Row("DiSA+Feature, 3 classes", scored="plain"),
    },
}
# Changes that might close the Chinese gap: the system, and the same without attention.
_GAP = {
    "DiSA": ("DiSA", "No ISA"),
    "Title": ("Title", None),
    "Title and padding": ("Title and padding", None),
    "Trained vectors": ("Trained vectors", None),
    "Fast SGD": ("Fast SGD", None),
    "Ten epochs": ("Longer", "Longer, no ISA"),
    "Vectors for whole words": ("Word vectors", "Word vectors, no ISA"),
    "Class weights": ("Class weights", None),
    "The last three, and dropout": ("All, with dropout", None),
}
# Tables 7 and 9: each label's published F1 with inter-sentence attention, and without.
_LABELS = {
    "zh": {
        "Introduction": (0.796, 0.792),
        "Thesis": (0.383, 0.338),
        "Main Idea": (0.577, 0.573),
        "Evidence": (0.627, 0.578),
        "Elaboration": (0.689, 0.677),
        "Conclusion": (0.868, 0.850),
    },
    "en": {
        "MajorClaim": (0.649, 0.619),
        "Claim": (0.523, 0.509),
        "Premise": (0.887, 0.882),
        "Other": (0.737, 0.723),
    },
}


class Runs:
    """One language's results. A figure is the mean over a system's seeds, with their spread."""

    def __init__(self, folder: Path, lang: str) -> None:
        self.lang = lang
        self.runs = read_results(folder / f"{lang}.json")

    def values(self, system: str, name: str, scored: str = "test") -> list[float]:
        return [measure(run[scored], self.lang).get(name, 0.0) for run in self._of(system)]

    def dev_figure(self, system: str) -> str:
        best = [max(run["dev"].values()) for run in self._of(system)]
        return f"{fmean(best):.3f}" if best else "not run"

    def figure(self, system: str, name: str, scored: str = "test") -> str:
        if not (values := self.values(system, name, scored)):
            return "not run"
        return f"{fmean(values):.3f}" + (f" ± {stdev(values):.3f}" if len(values) > 1 else "")

    def _of(self, system: str) -> list[dict[str, Any]]:
        return [run for key, run in self.runs.items() if key.partition(", seed ")[0] == system]


def make_tables(folder: Path) -> dict[str, Table]:
    runs = {lang: Runs(folder, lang) for lang in _LABELS}
    tables = {name: _compare(runs[lang], rows) for (name, lang), rows in _TABLES.items()}
    return tables | {
        "figure-3": _by_label(runs["zh"], [CRF, "BERT", "HBiLSTM", "DiSA"]),
        "table-7": _without_attention(runs["zh"], ["No ContSA", "No ElemSA", "ISA with αV"]),
        "gap": _gap(runs["zh"]),
        "table-9": _without_attention(runs["en"], []),
    }


def _compare(runs: Runs, rows: dict[str, Row]) -> Table:
    return {
        name: {
            ACCURACY: runs.figure(row.system, ACCURACY, row.scored),
            "Article's accuracy": row.accuracy,
            MACRO_F1: runs.figure(row.system, MACRO_F1, row.scored),
            "Article's macro-F1": row.macro_f1,
        }
        for name, row in rows.items()
    }


def _gap(runs: Runs) -> Table:
    return {
        name: {
            "Dev macro-F1": runs.dev_figure(system),
            MACRO_F1: runs.figure(system, MACRO_F1),
            "Evidence": runs.figure(system, "Evidence"),
            "Macro-F1 − ISA": without and runs.figure(without, MACRO_F1),
            "Evidence − ISA": without and runs.figure(without, "Evidence"),
        }
        for name, (system, without) in _GAP.items()
        if runs.values(system, MACRO_F1)
    }


def _by_label(runs: Runs, systems: list[str]) -> Table:
    return {
        label: {**{x: runs.figure(x, label) for x in systems}, "Article's DiSA": published}
        for label, (published, _) in _LABELS[runs.lang].items()
    }


def _without_attention(runs: Runs, further: list[str]) -> Table:
    table = {}
    for label, (published, published_without) in _LABELS[runs.lang].items():
        full, without = runs.values("DiSA", label), runs.values("No ISA", label)
        table[label] = {
            "DiSA": runs.figure("DiSA", label),
            "− ISA": runs.figure("No ISA", label),
            "Δ": f"{fmean(without) - fmean(full):+.3f}" if full and without else None,
            "Article's DiSA": published,
            "Article's − ISA": published_without,
            "Article's Δ": f"{published_without - published:+.3f}",
            **{x.replace("No ", "− "): runs.figure(x, label) for x in further},
        }
    return table
