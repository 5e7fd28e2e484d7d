"""Write the tables of docs/results.md from the files in results/."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from spacy_discourse.files.sources import CorpusError

from .result_files import fill_tables, read_results

Rows = dict[str, dict[str, Any]]
Reader = Callable[[str], Any]

_SIZES = {"Accurate": "-trf", "Compact": ""}
_MEASURES = {"Boundary F1": "boundary", "EDU F1": "edu", "Embedded F1": "embedded"}
_MACRO = "macro, without Other"
_BY_WORD, _BY_SENTENCE = "Elements by word", "Elements by sentence"
_BY_SPAN = "Elements by span (the Feedback Prize measure)"


def write_results_page(
    results: Path = Path("results"), page: Path = Path("docs/results.md")
) -> None:
    def read(name: str) -> Any:
        if not (found := read_results(path := results / f"{name}.json")):
            raise CorpusError(path, None, "no such result. docs/results.md names its command.")
        return found

    fill_tables(page, _arabic(read) | _english_edus(read) | _essays(read))


def _f1(row: dict[str, Any]) -> str:
    low, high = row["95% interval"]
    return f"{row['F1']:.3f} ({low:.2f}–{high:.2f})"


def _systems(name: str, rule: str = "") -> dict[str, str]:
    bundled = {size: name + x for size, x in _SIZES.items()}
    return bundled | ({"Rule": rule} if rule else {})


def _overall(rows: Rows, systems: dict[str, str], measures: dict[str, str]) -> Rows:
    return {
        system: {title: _f1(rows[f"{name}: all: {measure}"]) for title, measure in measures.items()}
        for system, name in systems.items()
    }


def _by_genre(rows: Rows, systems: dict[str, str], measure: str) -> Rows:
    genres = dict.fromkeys(key.split(": ")[1] for key in rows)
    return {
        genre.capitalize(): {
            "In gold": rows[f"{systems['Compact']}: {genre}: {measure}"]["gold"],
            **{system: _f1(rows[f"{x}: {genre}: {measure}"]) for system, x in systems.items()},
        }
        for genre in genres
        if genre != "all"
    }


def _shares(rows: Rows) -> Rows:
    return {
        name[0].upper() + name[1:]: {
            title[0].upper() + title[1:]: f"{x:.1%}" if isinstance(x, float) else x
            for title, x in row.items()
        }
        for name, row in rows.items()
    }


def _arabic(read: Reader) -> dict[str, Rows]:
    systems = _systems("ar", "ar-rule")
    edited, everyday = read("edus/arabic"), read("edus/everyday")
    names = {name: size for size, name in systems.items()}
    return {
        "arabic": _overall(edited, systems, _MEASURES),
        "arabic-genres": _by_genre(edited, systems, "boundary"),
        "everyday": _overall(everyday, systems, _MEASURES),
        "everyday-kinds": _by_genre(everyday, systems, "boundary"),
        "sentences": {
            names.get(name, name): {"Precision": row["P"], "Recall": row["R"], "F1": _f1(row)}
            for name, row in read("edus/sentences").items()
        },
        "pud": _overall(read("edus/pud"), _systems("ar"), _MEASURES),
        "spellings": _shares(
            {
                name: {title: row[title] for title in ("edits", "moved", "lost")}
                for name, row in read("edus/spellings").items()
            }
        ),
        "thresholds": {
            f"`{name.replace(' ', '` ')}": {"Precision": row["P"], "Recall": row["R"]}
            for name, row in read("edus/thresholds").items()
        },
    }


def _english_edus(read: Reader) -> dict[str, Rows]:
    rows, systems = read("edus/gum"), _systems("en-edus", "en-rule")
    return {
        "gum": _overall(rows, systems, {"DISRPT F1": "segment", **_MEASURES}),
        "gum-genres": _by_genre(rows, systems, "segment"),
    }


def _essays(read: Reader) -> dict[str, Rows]:
    def scores(name: str, ending: str = "") -> dict[str, Any]:
        return {size: read(f"scores/{x}{ending}") for size, x in _systems(name).items()}

    def macro(reports: dict[str, Any], table: str) -> dict[str, str]:
        return {size: _f1(report[table][_MACRO]) for size, report in reports.items()}

    def by_label(reports: dict[str, Any], tables: dict[str, str]) -> Rows:
        labels = reports["Compact"][next(iter(tables.values()))]
        return {
            label: {
                size + unit: f"{report[table][label]['F1']:.2f}"
                for size, report in reports.items()
                for unit, table in tables.items()
            }
            for label in labels
            if "Other" not in label
        }

    english, chinese = scores("en"), scores("zh")
    presence = {
        size: next(rows for title, rows in report.items() if title.startswith("Whether"))
        for size, report in english.items()
    }
    layouts = {"English": read("essays/layouts_en"), "Chinese": read("essays/layouts_zh")}
    return {
        "essays": {
            "English, word macro-F1": macro(english, _BY_WORD),
            "English, Feedback Prize measure": macro(english, _BY_SPAN),
            "Chinese, sentence macro-F1": macro(chinese, _BY_SENTENCE),
            "The same from raw text": macro(scores("zh", "-raw"), _BY_SENTENCE),
            **{
                f"{lang}, expected calibration error": {
                    size: x["Calibration of the best label's score"]["sentences"][
                        "expected calibration error"
                    ]
                    for size, x in reports.items()
                }
                for lang, reports in (("English", english), ("Chinese", chinese))
            },
        },
        "topics": {
            name.capitalize(): {
                "Essays": row["essays"],
                "Word macro-F1": _f1(row | {"F1": row["word macro-F1"]}),
                "On the rule's five labels": row["on the rule's five labels"],
            }
            for name, row in read("essays/topics").items()
        },
        "english-labels": by_label(english, {": by word": _BY_WORD, ": by span": _BY_SPAN}),
        "chinese-labels": by_label(chinese, {"": _BY_SENTENCE}),
        "presence": _shares(
            {
                label: {
                    "essays with it": row["have it"],
                    **{
                        f"{size}: {title}": rows[label][title]
                        for size, rows in presence.items()
                        for title in ("sure", "right when sure")
                    },
                }
                for label, row in presence["Compact"].items()
            }
        ),
        "not-the-essay-en": _shares(read("essays/not_the_essay_en")),
        "not-the-essay-zh": _shares(read("essays/not_the_essay_zh")),
        "layouts": {
            name[0].upper() + name[1:]: {
                lang: f"{x:.1%}" if (x := rows[name].get("same label")) else rows[name]["macro-F1"]
                for lang, rows in layouts.items()
            }
            for name in layouts["English"]
        },
    }


if __name__ == "__main__":
    try:
        typer.run(write_results_page)
    except CorpusError as error:
        raise SystemExit(f"Error: {error}") from None
