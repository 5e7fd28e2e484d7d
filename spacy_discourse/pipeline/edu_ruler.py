"""`arabic_edu_ruler`: EDUs from punctuation and the cue lexicon, with no weights."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import ensure_path

from ..annotations import EDUS_KEY, EMBEDDED, TOP_LEVEL, require_extensions
from ..arabic.edu_rules import ParagraphRules
from ..arabic.lexicon import Cue, Lexicon, make_cue, ruler_lexicon
from ..arabic.morphology.analysis import Analyser
from ..arabic.words import read_words
from ..layout.nesting import build_edus
from ..layout.paragraphs import Convention, doc_paragraphs, keep_paragraphs
from ..layout.tokens import set_edus

FORMAT_VERSION = 1

# A change to the bundled lexicon: an entry that was added, or the form of one that was removed.
_Edit = dict[str, Any] | str


class ArabicEduRuler(Pipe):
    """Splits each paragraph into EDUs by rule. See docs/arabic-ruler.md for the settings."""

    def __init__(
        self,
        name: str = "arabic_edu_ruler",
        *,
        punctuation: bool = True,
        cues: bool = True,
        add_cues: Sequence[str | dict[str, Any]] = (),
        remove_cues: Sequence[str] = (),
        analyser: Analyser | None = None,
        spans_key: str = EDUS_KEY,
        paragraphs: Convention = "auto",
        scorer: Callable | None = None,
    ) -> None:
        if not punctuation and not cues:
            raise ValueError("The ruler has nothing to go by. Turn on `punctuation` or `cues`.")
        require_extensions("edu", name)
        self.name = name
        self.punctuation = punctuation
        self.cues = cues
        self.analyser = analyser
        self.spans_key = spans_key
        self.paragraphs = paragraphs
        self.scorer = scorer
        self.lexicon = ruler_lexicon()
        self._edits: list[_Edit] = []
        self.remove_cues(remove_cues)
        self.add_cues(add_cues)
        self._configured = list(self._edits)

    @property
    def labels(self) -> tuple[str, ...]:
        return (TOP_LEVEL, EMBEDDED)

    def add_cues(self, cues: Iterable[str | dict[str, Any] | Cue]) -> None:
        """Add or replace entries. A string is the form of a strong cue."""
        self._edit([_as_edit(cue) for cue in _listed(cues)])

    def remove_cues(self, forms: Iterable[str]) -> None:
        forms = _listed(forms)
        for form in forms:
            if not isinstance(form, str) or self.lexicon.get(form) is None:
                raise ValueError(
                    f"The lexicon has no entry {form!r} to remove. "
                    "`[cue.form for cue in ruler.lexicon]` lists those that it has."
                )
        self._edit(forms)

    def _edit(self, edits: list[_Edit]) -> None:
        if not edits:
            return
        entries = {cue.key: cue for cue in self.lexicon}
        for edit in edits:
            if isinstance(edit, str):
                entries.pop(Cue(edit).key, None)
            else:
                cue = make_cue(edit)
                entries[cue.key] = cue
        self.lexicon = Lexicon(entries.values())
        self._edits += edits

    def __call__(self, doc: Doc) -> Doc:
        text = doc.text
        paragraphs = doc_paragraphs(doc, text, self.paragraphs)
        edus = []
        for paragraph in paragraphs:
            words = read_words(text, paragraph)
            rules = ParagraphRules(
                words, self.lexicon, self.analyser, punctuation=self.punctuation, cues=self.cues
            )
            edus += [edu for edu, _ in build_edus(text, words, *rules.segment())]
        keep_paragraphs(doc, paragraphs)
        set_edus(doc, self.spans_key, edus)
        return doc

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, **{**settings, "spans_key": self.spans_key})

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        saved = {
            "format_version": FORMAT_VERSION,
            "edits": self._edits,
            "configured": self._configured,
        }
        return srsly.json_dumps(saved, indent=2).encode()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(bytes_data, f"The bytes of {self.name!r}")

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder = ensure_path(path)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cues.json").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = ensure_path(path) / "cues.json"
        return self._load(file.read_bytes(), str(file))

    def _load(self, data: bytes, source: str) -> Self:
        try:
            saved = srsly.json_loads(data)
            if (version := saved["format_version"]) <= FORMAT_VERSION:
                # Settings that are new since saving beat the saved edits; the rest came before.
                newer = [edit for edit in self._configured if edit not in saved["configured"]]
                self.lexicon, self._edits = ruler_lexicon(), []
                self._edit([*saved["edits"], *newer])
                return self
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"{source}: not a ruler's saved cues ({error!r}). Save the pipeline again."
            ) from None
        raise ValueError(
            f"{source}: saved in format {version}, and this release reads up to format "
            f"{FORMAT_VERSION}. Upgrade spacy_discourse."
        )


def _listed(items: Any) -> list:
    return [items] if isinstance(items, str | dict | Cue) else list(items)


def _as_edit(cue: str | dict[str, Any] | Cue) -> _Edit:
    """The entry as it will read back from JSON."""
    if not isinstance(cue, Cue):
        cue = make_cue(cue) if isinstance(cue, dict) else Cue(cue)
    return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(cue).items()}


@Language.factory(
    "arabic_edu_ruler",
    default_config={
        "punctuation": True,
        "cues": True,
        "add_cues": [],
        "remove_cues": [],
        "analyser": None,
        "spans_key": EDUS_KEY,
        "paragraphs": "auto",
        "scorer": {"@scorers": "spacy_discourse.EduScorer.v1"},
    },
    assigns=["doc.spans"],
    retokenizes=True,
    default_score_weights={
        "spans_edus_boundary_f": 0.45,
        "spans_edus_f": 0.45,
        "spans_edus_embedded_f": 0.1,
    },
)
def make_arabic_edu_ruler(
    nlp: Language,
    name: str,
    punctuation: bool,
    cues: bool,
    add_cues: list[str | dict[str, Any]],
    remove_cues: list[str],
    analyser: Analyser | None,
    spans_key: str,
    paragraphs: Convention,
    scorer: Callable | None,
) -> ArabicEduRuler:
    return ArabicEduRuler(
        name,
        punctuation=punctuation,
        cues=cues,
        add_cues=add_cues,
        remove_cues=remove_cues,
        analyser=analyser,
        spans_key=spans_key,
        paragraphs=paragraphs,
        scorer=scorer,
    )
