"""The lexicon of punctuation, cues and indicators (Keskes et al. 2014, sections 4.1 and 4.2)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .normalization import TATWEEL, fold, normalize

KINDS = ("punctuation", "cue", "indicator")
STRENGTHS = ("strong", "weak")
PARTS_OF_SPEECH = (
    *("punct", "conj", "sconj", "rel", "prep", "adv"),
    *("verb", "ptcp", "noun", "pron", "part", "interj"),
)
OPTIONS = ("pronoun", "hamza")
COLUMNS = ("form", "kind", "strength", "pos", "variants", "options", "gloss", "example")
PUNCTUATION_FEATURES = ("TOKEN_PUNC", "BEFORE_PUNC", "AFTER_PUNC")
LEXICAL_FEATURES = ("TOKEN_LEX", "BEFORE_LEX", "AFTER_LEX", "TOKEN_BeginLex")
BUNDLED = Path(__file__).with_name("lexicon.tsv")

_PRONOUNS = ("ه", "ها", "هم", "هما", "هن", "ك", "كم", "كما", "نا", "ني", "ي")
_PAST_ENDINGS = ("", "ت", "تا", "وا", "نا", "تم")
_PRESENT_ENDINGS = ("", "ون", "وا", "ان")
_NOUN_PROCLITICS = ("", "ال", "ب", "ل", "بال", "لل")

# A word's dictionary forms, from a morphological analyser.
Lemmas = Callable[[str], Iterable[str]]


@dataclass(frozen=True)
class Cue:
    """One entry. A last word that ends in a tatweel, as in `وفقا لـ`, is a proclitic.

    `variants` are other spellings, or a verb's other stems. The option `pronoun` allows a
    pronoun suffix; `hamza` demands the written hamza, without which it is another word.
    """

    form: str
    kind: str = "cue"
    strength: str = "strong"
    pos: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    gloss: str = ""
    example: str = ""

    def __post_init__(self) -> None:
        for form in (self.form, *self.variants):
            if not isinstance(form, str) or not form.strip():
                raise ValueError(f"A cue's form is one or more words, not {form!r}.")
        for column, values, known in (
            ("kind", [self.kind], KINDS),
            ("strength", [self.strength], STRENGTHS),
            ("pos", self.pos, PARTS_OF_SPEECH),
            ("options", self.options, OPTIONS),
        ):
            for value in values:
                if value not in known:
                    raise ValueError(
                        f"The cue {self.form!r} has {value!r} as its `{column}`. "
                        f"Use one of: {', '.join(known)}."
                    )

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.form.split())

    @property
    def key(self) -> tuple[str, ...]:
        """The same for every spelling of the form."""
        return _parts(self.form)

    @property
    def strong(self) -> bool:
        return self.strength == "strong"

    @property
    def category(self) -> int:
        """The article's PMC of a mark (1 or 2), or its LCC of a cue (1, 2) or indicator (3, 4)."""
        return (3 if self.kind == "indicator" else 1) + (not self.strong)


class Match(NamedTuple):
    """An entry found at a word. A proclitic's own word does not count in `length`."""

    cue: Cue
    length: int
    conjunction: str = ""
    pronoun: str = ""


class _Pattern(NamedTuple):
    cue: Cue
    # Folded words after the first, then the proclitic that must begin the next one.
    rest: tuple[str, ...]
    proclitic: str
    pronoun: str


def _parts(form: str) -> tuple[str, ...]:
    *words, last = form.split()
    is_proclitic = last.endswith(TATWEEL) and fold(last).isalpha()
    return (*map(fold, words), fold(last) + (TATWEEL if is_proclitic else ""))


def _inflections(cue: Cue, word: str) -> list[str]:
    if "verb" in cue.pos and word.startswith("ي"):
        return [
            f"{particle}{person}{word[1:]}{ending}"
            for particle in ("", "س", "ل")
            for person in "يتنا"
            for ending in (_PRESENT_ENDINGS if person in "يت" else ("",))
        ]
    if "verb" in cue.pos:
        return [word + ending for ending in _PAST_ENDINGS]
    if "noun" in cue.pos and cue.kind == "indicator":
        return [proclitic + word for proclitic in _NOUN_PROCLITICS]
    return [word]


def _before_pronoun(word: str) -> str:
    return word[:-1] + "ت" if word.endswith("ة") else word[:-1] if word.endswith("وا") else word


def _patterns(cue: Cue) -> Iterator[tuple[str, _Pattern]]:
    """Every way to write an entry, by its first word."""
    for form in (cue.form, *cue.variants):
        parts = list(_parts(form))
        proclitic = parts.pop()[:-1] if parts[-1].endswith(TATWEEL) else ""
        if not parts:
            yield "", _Pattern(cue, (), proclitic, "")
            continue
        for first in _inflections(cue, parts[0]):
            words = [first, *parts[1:]]
            yield first, _Pattern(cue, tuple(words[1:]), proclitic, "")
            for pronoun in _PRONOUNS if "pronoun" in cue.options else ():
                suffixed = [*words[:-1], _before_pronoun(words[-1]) + pronoun]
                yield suffixed[0], _Pattern(cue, tuple(suffixed[1:]), proclitic, pronoun)


def _readings(folded: str) -> list[tuple[str, str]]:
    """A first waw or fa may be a root letter or a conjunction."""
    if len(folded) > 2 and folded[0] in "وف":
        return [("", folded), (folded[0], folded[1:])]
    return [("", folded)]


class Lexicon:
    """Entries, and an index that finds them however they are spelt or inflected.

    Of two entries with one form, the later stays.
    """

    def __init__(self, cues: Iterable[Cue]) -> None:
        self._cues = {cue.key: cue for cue in cues}
        self._index: dict[str, list[_Pattern]] = {}
        self._by_lemma: dict[str, Cue] = {}
        for cue in self:
            for first, pattern in _patterns(cue):
                self._index.setdefault(first, []).append(pattern)
            if len(cue.key) == 1 and {"verb", "noun"} & set(cue.pos):
                self._by_lemma[cue.key[0]] = cue
        for patterns in self._index.values():
            patterns.sort(key=lambda pattern: bool(pattern.pronoun))

    def __iter__(self) -> Iterator[Cue]:
        return iter(self._cues.values())

    def __len__(self) -> int:
        return len(self._cues)

    def get(self, form: str) -> Cue | None:
        """The entry with this form, in any spelling."""
        return self._cues.get(_parts(form)) if form.strip() else None

    def find(self, words: Sequence[str], lemmas: Lemmas | None = None) -> list[Match | None]:
        """For each word, the longest entry that starts at it, or else its proclitic."""
        folded = [fold(word) for word in words]
        found = []
        for index, word in enumerate(words):
            match = self._match(word, folded, index)
            if match is None and lemmas is not None:
                match = self._match_lemma(folded[index], lemmas(word))
            found.append(match or self._match_proclitic(folded[index]))
        return found

    def article_features(
        self, words: Sequence[str], lemmas: Lemmas | None = None
    ) -> list[dict[str, int]]:
        """For each word, the features in `PUNCTUATION_FEATURES` and `LEXICAL_FEATURES`."""
        matches = self.find(words, lemmas)
        # A zero at each end stands for the neighbour that the first and last words lack.
        marks, cues = [0] * (len(words) + 2), [0] * (len(words) + 2)
        for index, match in enumerate(matches, start=1):
            if match and not cues[index]:
                categories = marks if match.cue.kind == "punctuation" else cues
                categories[index : index + match.length] = [match.cue.category] * match.length
        rows = []
        for index, match in enumerate(matches, start=1):
            around = (index, index - 1, index + 1)
            begins = match is not None and match.cue.kind != "punctuation"
            values = [*(marks[at] for at in around), *(cues[at] for at in around), int(begins)]
            rows.append(dict(zip(PUNCTUATION_FEATURES + LEXICAL_FEATURES, values, strict=True)))
        return rows

    def may_begin(self, folded: str) -> bool:
        """A quick test that spares `begun_by` most words."""
        return folded in self._index or folded[1:] in self._index

    def begun_by(self, word: str) -> list[tuple[Cue, str, bool]]:
        """The entries that a word is or begins: each with its conjunction, and if it is whole."""
        return [
            (pattern.cue, conjunction, not pattern.rest and not pattern.proclitic)
            for conjunction, bare in _readings(fold(word))
            for pattern in self._index.get(bare, ())
        ]

    def _match(self, word: str, folded: list[str], index: int) -> Match | None:
        best, best_size = None, (0, False)
        for conjunction, bare in _readings(folded[index]):
            for cue, rest, proclitic, pronoun in self._index.get(bare, ()):
                end = index + 1 + len(rest)
                size = (1 + len(rest), bool(proclitic))
                if (
                    size > best_size
                    and tuple(folded[index + 1 : end]) == rest
                    and (not proclitic or (end < len(folded) and folded[end].startswith(proclitic)))
                    and ("hamza" not in cue.options or pronoun or _spelt_as(word, cue))
                ):
                    best, best_size = Match(cue, size[0], conjunction, pronoun), size
        return best

    def _match_lemma(self, folded: str, lemmas: Iterable[str]) -> Match | None:
        for lemma in map(fold, lemmas):
            if cue := self._by_lemma.get(lemma):
                joined = folded[0] in "وف" and (folded[0] != lemma[0] or folded[1:2] == lemma[0])
                return Match(cue, 1, folded[0] if joined else "")
        return None

    def _match_proclitic(self, folded: str) -> Match | None:
        for pattern in self._index.get("", ()):
            if folded.startswith(pattern.proclitic) and len(folded) > len(pattern.proclitic) + 1:
                return Match(pattern.cue, 0)
        return None


def _spelt_as(word: str, cue: Cue) -> bool:
    return normalize(cue.words[0]) in normalize(word)


def read_cues(path: str | Path) -> list[Cue]:
    """The entries of a tab-separated file whose first row names some of `COLUMNS`."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise ValueError(f"{path}: {error}. Give the path of a UTF-8 file of cues.") from None
    cues, header = [], None
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        try:
            if header is None:
                header = cells
                if "form" not in header or not set(header) <= set(COLUMNS):
                    raise ValueError(f"Start with a row of column names: {', '.join(COLUMNS)}.")
            elif len(cells) > len(header):
                raise ValueError(f"Keep to the {len(header)} columns that the first row names.")
            else:
                cues.append(make_cue({k: v for k, v in zip(header, cells, strict=False) if v}))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    return cues


def make_cue(fields: dict) -> Cue:
    """An entry from a table row or a config, where a list may be one string with commas."""
    if "form" not in fields or not set(fields) <= set(COLUMNS):
        raise ValueError(
            f"Cannot read the cue {fields!r}. "
            f"Give it a `form`, and otherwise only: {', '.join(COLUMNS[1:])}."
        )
    fields = dict(fields)
    for column in ("pos", "variants", "options"):
        value = fields.get(column) or ()
        fields[column] = tuple(
            map(str.strip, value.split(",")) if isinstance(value, str) else value
        )
    return Cue(**fields)


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon(read_cues(BUNDLED))


@cache
def ruler_lexicon() -> Lexicon:
    """The bundled one and the dialects' cues, on which no weights depend."""
    return Lexicon([*read_cues(BUNDLED.with_name("dialect_cues.tsv")), *bundled_lexicon()])


def cue_features(word: str) -> list[str]:
    """What the bundled lexicon knows of a word out of context; nothing, for most words.

    Bundled weights depend on these strings, so the result for a word must never change:
    a test pins it. Changing this function or the lexicon's entries means training again.
    """
    if not bundled_lexicon().may_begin(fold(word)):
        return []
    features = []
    for cue, conjunction, whole in bundled_lexicon().begun_by(word):
        # Out of context and without its hamza, such an entry cannot be told from its twin.
        if "hamza" in cue.options and cue.key[0] in (fold(word), fold(word)[1:]):
            continue
        if whole:
            features += [
                f"lex={cue.strength} {cue.kind}",
                f"lex pos={conjunction} {cue.strength} {cue.pos[0]}",
                f"lex entry={cue.key[0]}",
            ]
        else:
            features.append(f"lex begins={cue.strength} {cue.kind}")
    return sorted(set(features))
