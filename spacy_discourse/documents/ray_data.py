"""A callable for Ray Data's `map_batches`, from a column of texts to columns of spans."""

from typing import Any

from .annotator import Annotator
from .results import RUNS_FIELD, Found, Result
from .settings import Settings
from .texts import Failure, Text

try:
    import pyarrow
except ImportError:
    raise ImportError(
        "Annotating with Ray needs Ray Data. Run `pip install 'ray[data]'`, "
        'or `pip install ".[ray]"` in a clone of spacy_discourse.'
    ) from None

_EDGES = [("start", pyarrow.int64()), ("end", pyarrow.int64())]
_UNIT = [*_EDGES, ("label", pyarrow.string()), ("score", pyarrow.float64())]
# Fixed types, so that a batch of bad or empty rows has the same schema as any other.
_COLUMNS = {
    "lang": pyarrow.string(),
    "elements": pyarrow.list_(pyarrow.struct(_UNIT)),
    "edus": pyarrow.list_(pyarrow.struct([*_UNIT, ("depth", pyarrow.int64())])),
    "paragraphs": pyarrow.list_(pyarrow.struct(_EDGES)),
    "warnings": pyarrow.list_(pyarrow.string()),
    "error": pyarrow.string(),
    RUNS_FIELD: pyarrow.list_(pyarrow.struct(_UNIT)),
    "presence": pyarrow.list_(pyarrow.struct(_UNIT[2:])),
}


class AnnotateBatch:
    """Ray makes one in each worker, which keeps its pipelines. See docs/ray.md for the settings."""

    def __init__(
        self,
        text_column: str = "text",
        *,
        model: str | None = None,
        lang: str | None = None,
        prefix: str = "",
        gpu_id: int = -1,
        accurate: bool = False,
        edus: bool = False,
        prompt: str | None = None,
    ) -> None:
        self.text_column = text_column
        self.prefix = prefix
        self._annotator = Annotator(Settings(model, lang, accurate, edus, prompt, gpu_id=gpu_id))

    def __call__(self, batch: Any) -> pyarrow.Table:
        """The batch, in any of Ray's formats, with the new columns after its own."""
        table = pyarrow.table(batch)
        self._check_columns(table.column_names)
        items = [self._read(cell) for cell in table[self.text_column]]
        outcomes = iter(self._annotator.annotate([x for x in items if isinstance(x, Text)]))
        rows = [_row(next(outcomes) if isinstance(item, Text) else item) for item in items]
        for name, kind in _COLUMNS.items():
            column = pyarrow.array([row.get(name) for row in rows], kind)
            table = table.append_column(self.prefix + name, column)
        return table

    def _check_columns(self, names: list[str]) -> None:
        if self.text_column not in names:
            raise ValueError(
                f"The dataset has no column {self.text_column!r}. "
                f"Set `text_column` to one of: {', '.join(names)}."
            )
        if taken := [name for name in _COLUMNS if self.prefix + name in names]:
            raise ValueError(
                f"The dataset already has a column {self.prefix + taken[0]!r}. "
                "Set `prefix`, such as 'discourse_', to give the new columns other names."
            )

    def _read(self, cell: pyarrow.Scalar) -> Text | Failure:
        place = self.text_column
        try:
            value = cell.as_py()
            value = value.decode("utf-8") if isinstance(value, bytes) else value
        except UnicodeDecodeError:
            return Failure(place, "it is not UTF-8. Decode it before this step.")
        if value is None:
            return Failure(place, "it is null. Fill it in, or filter such rows out.")
        if not isinstance(value, str):
            return Failure(place, f"it is {cell.type}, not text. Check `text_column`.")
        return Text("", value, place)


def _row(outcome: Result | Failure) -> dict[str, Any]:
    if isinstance(outcome, Failure):
        return {"error": f"{outcome.place}: {outcome.problem}"}
    return {
        "lang": outcome.lang,
        "elements": _spans(outcome.elements),
        "edus": _spans(outcome.edus),
        "paragraphs": outcome.paragraphs,
        "warnings": outcome.warnings,
        RUNS_FIELD: _spans(outcome.runs),
        "presence": list(outcome.presence.items()) if outcome.presence else None,
    }


def _spans(units: list[Found] | None) -> list[dict[str, Any]] | None:
    """Arrow takes the fields that the column's type names."""
    return None if units is None else [unit._asdict() for unit in units]
