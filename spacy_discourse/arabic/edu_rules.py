"""The rules by which `arabic_edu_ruler` cuts a paragraph."""

from collections.abc import Iterator

import numpy

from ..layout.nesting import Interruption, allowed_positions, choose_interruptions
from ..layout.paragraph_words import Words
from .lexicon import Cue, Lexicon, Match
from .morphology.analysis import Analyser
from .morphology.verbs import MAYBE, NO, YES, is_verb
from .normalization import FATHATAN, fold
from .words import CLOSING

_PAIRS = {"(": ")", "[": "]", "{": "}", "-": "-"}
_ENCLOSING = frozenset('()[]{}«»"-')
# Folded, as the words that they are compared with are.
_THAT = frozenset(["ان", "بان"])
_QUESTION_WORDS = frozenset(["هل", "لماذا", "ماذا", "كيف"])
_PREPOSITIONS = frozenset(["في", "من", "الي", "علي", "عن", "مع"])
_DEFINITE = ("ال", "وال", "بال", "فال", "كال", "لل")
# How far a verb of speech may stand from what is said, in words.
_REPORT_REACH = 12
# Fewer words between two commas are usually an item in a list.
_SHORTEST_CLAUSE = 3


class ParagraphRules:
    """One paragraph. An index counts words alone; a position counts punctuation too."""

    def __init__(
        self,
        words: Words,
        lexicon: Lexicon,
        analyser: Analyser | None,
        *,
        punctuation: bool,
        cues: bool,
    ) -> None:
        self.words = words
        self.use_cues = cues
        self.analyser = analyser if cues else None
        is_word = words.is_word & ~_footnote_numbers(words)
        self.positions: list[int] = is_word.nonzero()[0].tolist()
        self.forms = [words.forms[position] for position in self.positions]
        self.folded = [fold(form) for form in self.forms]
        found = lexicon.find(words.forms, self.analyser.lemmas if self.analyser else None)
        self.matches = [found[position] if cues else None for position in self.positions]
        # The marks before each word and after the last, by position.
        self.marks: list[dict[int, Cue]] = [{} for _ in range(len(self.forms) + 1)]
        index = 0
        for position, match in enumerate(found):
            if is_word[position]:
                index += 1
            elif punctuation and match:
                self.marks[index][position] = match.cue

    def segment(self) -> tuple[dict[int, float], list[Interruption]]:
        """The positions at which EDUs start, and the asides after which a host resumes."""
        cuts = self._find_cuts()
        starts = {index: self._start(index) for index in cuts}
        interruptions = []
        for first, after, opening, closing in self._find_asides():
            starts[first] = max(opening, self._start(first))
            if after < len(self.forms):
                resume = max(closing + 1, self._start(after))
                if self._paused(first) or after in cuts:
                    starts[after] = resume
                else:
                    interruptions.append(Interruption(starts[first], resume))
        allowed = allowed_positions(self.words)
        chosen = {start: 1.0 for start in sorted(starts.values()) if allowed[start]}
        sound = [one for one in interruptions if one.start in chosen and allowed[one.resume]]
        return chosen, choose_interruptions(self.words, sound)

    def _find_cuts(self) -> set[int]:
        cuts = set()
        # Where the current EDU's connectives end, where its last cue ends, its verb of speech.
        content, covered, report = 0, 0, None
        list_number = int(bool(self.forms) and self.forms[0].isdigit() and bool(self.marks[1]))
        for index, match in enumerate(self.matches):
            reported = report is not None and index - report <= _REPORT_REACH
            if reported and match and self._is_preposition_and_that(index, match):
                continue
            if index > list_number and (
                self._strong_mark(index)
                or (index > content and index >= covered and self._opens(index, content, reported))
            ):
                cuts.add(index)
                content, report = index, None
            if match and match.length and index >= covered:
                covered = index + match.length
                if index == content and _only_connects(match.cue):
                    content = covered
                if _reports(match.cue):
                    report = index
        return cuts

    def _is_preposition_and_that(self, index: int, match: Match) -> bool:
        """After a verb of speech, as in أشار إلى أن, the preposition stays with the verb."""
        key = match.cue.key
        return (
            len(key) == 2 and key[0] in _PREPOSITIONS and key[1] in _THAT and not self.marks[index]
        )

    def _strong_mark(self, index: int) -> bool:
        return any(cue.strong for cue in self.marks[index].values())

    def _paused(self, index: int) -> bool:
        return any(cue.form not in _ENCLOSING for cue in self.marks[index].values())

    def _opens(self, index: int, content: int, reported: bool) -> bool:
        match = self.matches[index]
        if self._paused(index):
            return self._opens_after_pause(index, content)
        if self.folded[index - 1] in _PREPOSITIONS and not reported:
            return False
        if match is None:
            # A relative clause with no pronoun.
            return index - content > 1 and self._indefinite(index - 1) and self._verb(index) == YES
        if match.length == 0:
            return self._proclitic_opens(index, match.cue)
        if match.cue.kind == "indicator":
            return self._indicator_opens(index, match, reported)
        return self._cue_opens(index, match, reported)

    def _opens_after_pause(self, index: int, content: int) -> bool:
        match = self.matches[index]
        if match and match.length:
            if match.cue.key == ("او",):
                return self._verb(index + 1) != NO
            return bool(match.conjunction) or match.cue.pos[:1] != ("pron",)
        if match and match.cue.key[0].startswith("ف"):
            return True
        verb = self._verb(index, 1 if match else 0) if self.use_cues else NO
        if verb == YES or (verb == MAYBE and self._runs_for(index, 2)):
            return True
        return self._runs_for(index, _SHORTEST_CLAUSE) and (index - content > 1 or bool(match))

    def _proclitic_opens(self, index: int, cue: Cue) -> bool:
        size = len(cue.key[0]) - 1
        word, verb = self.folded[index], self._verb(index, size)
        if cue.strong:
            return True
        if "conj" not in cue.pos:
            return verb == YES and word[size] in "يتنا"
        if word.startswith("في") and not (self.analyser and verb == YES):
            return False
        return verb == YES or (verb == MAYBE and self._takes_argument(index))

    def _indicator_opens(self, index: int, match: Match, reported: bool) -> bool:
        cue = match.cue
        if match.conjunction:
            return cue.pos[:1] != ("noun",)
        if cue.key[0] in _QUESTION_WORDS:
            return True
        if "ptcp" in cue.pos:
            return cue.strong
        return (
            bool({"verb", "part"} & set(cue.pos)) and not reported and self._indefinite(index - 1)
        )

    def _cue_opens(self, index: int, match: Match, reported: bool) -> bool:
        cue = match.cue
        after = index + match.length
        verb = self._verb(after)
        if cue.key[0] in _THAT and len(cue.key) == 1 and not cue.strong:
            # Before a verb it is أنْ, whose clause stays with what governs it.
            is_inna = self.forms[index][len(match.conjunction)] == "إ"
            states = bool(match.pronoun) or verb != YES
            return is_inna or bool(match.conjunction) or (reported and states)
        if cue.strong:
            return bool(match.conjunction) or "adv" not in cue.pos
        if "sconj" in cue.pos or not cue.pos:
            return bool(match.conjunction) or verb != NO
        if "conj" in cue.pos:
            return verb == YES
        return bool(match.conjunction) and "rel" not in cue.pos and verb == YES

    def _verb(self, index: int, clitics: int = 0) -> str:
        if index >= len(self.forms):
            return NO
        match = self.matches[index]
        if match and match.length:
            signals = match.cue.kind == "indicator" and {"verb", "part"} & set(match.cue.pos)
            return YES if signals else NO
        return is_verb(self.forms[index], clitics, self.analyser)

    def _takes_argument(self, index: int) -> bool:
        """Whether what follows could be a verb's subject or complement."""
        if index + 1 >= len(self.forms) or self.marks[index + 1]:
            return False
        following = self.folded[index + 1]
        return following.startswith(("ال", "بال", "لل")) or following in _PREPOSITIONS

    def _indefinite(self, index: int) -> bool:
        match = self.matches[index]
        return (
            self.use_cues
            and self.forms[index].endswith(("ة", "ات", FATHATAN))
            and not self.folded[index].startswith(_DEFINITE)
            and not (match and match.length)
        )

    def _runs_for(self, index: int, length: int) -> bool:
        end = index + length
        return end <= len(self.forms) and not any(self.marks[index + 1 : end])

    def _start(self, index: int) -> int:
        """Closing marks stay behind, and opening ones go with the word."""
        word, previous = self.positions[index], self.positions[index - 1]
        position = word
        while position - 1 > previous and not self._closes(index, position - 1):
            position -= 1
        # An emoji or a footnote mark stays behind too.
        free = (at for at in range(position, word + 1) if self.words.can_start[at])
        return next(free, position)

    def _closes(self, index: int, position: int) -> bool:
        cue = self.marks[index].get(position)
        return self.words.forms[position] in CLOSING or bool(cue and cue.form not in _ENCLOSING)

    def _find_asides(self) -> Iterator[tuple[int, int, int, int]]:
        """For paired brackets or dashes: the first word inside, the next outside, both marks."""
        opened: list[tuple[str, int, int]] = []
        for index, marks in enumerate(self.marks):
            for position, cue in marks.items():
                mark = self.words.forms[position]
                if self._is_hyphen(position):
                    continue
                while len(opened) > 1 and opened[-1][0] == "-" and mark in ")]}":
                    opened.pop()
                if opened and mark == _PAIRS[opened[-1][0]]:
                    _, first, opening = opened.pop()
                    if first and self._is_aside(first, index):
                        yield first, index, opening, position
                elif mark in _PAIRS and index:
                    opened.append((mark, index, position))
                elif cue.strong and mark != ":":
                    opened.clear()

    def _is_hyphen(self, position: int) -> bool:
        words = self.words
        return (
            words.forms[position] == "-"
            and 0 < position < len(words) - 1
            and words.ends[position - 1] == words.starts[position]
            and words.ends[position] == words.starts[position + 1]
        )

    def _is_aside(self, first: int, after: int) -> bool:
        """An abbreviation, a foreign name or a figure in brackets is no EDU."""
        return sum("ء" <= form[0] <= "ي" for form in self.forms[first:after]) > 1


def _footnote_numbers(words: Words) -> numpy.ndarray:
    """Numbers that are held to the word before them, through their brackets."""
    found = numpy.zeros(len(words), dtype=bool)
    for position in (~words.can_start[:-1] & ~words.can_start[1:]).nonzero()[0].tolist():
        found[position + 1] = words.forms[position] in "([" and words.forms[position + 1].isdigit()
    return found


def _only_connects(cue: Cue) -> bool:
    return cue.kind == "cue" and cue.pos[:1] not in (("prep",), ("noun",))


def _reports(cue: Cue) -> bool:
    return cue.kind == "indicator" and bool({"verb", "ptcp", "noun"} & set(cue.pos))
