"""The written text of a PADT tree, whose words were split into clitics and respelt."""

import re
from collections.abc import Sequence

from spacy.tokens import Span, Token

from .tree_rules import Node

_CONTRACTIONS = {
    ("من", "ما"): "م",
    ("من", "من"): "م",
    ("عن", "ما"): "ع",
    ("عن", "من"): "ع",
    ("أن", "لا"): "أ",
    ("في", "ي"): "ف",
    ("علي", "ي"): "عل",
    ("إلي", "ي"): "إل",
    ("لدي", "ي"): "لد",
}
_HAMZA_SEATS = {"Case=Nom": "ؤ", "Case=Gen": "ئ"}
_INITIAL_HAMZA = re.compile("^(ال|ل)?[أإ]")


def respell(sentence: Span) -> tuple[str, list[Node]]:
    """A parsed sentence's text, with clitics rejoined and spelt as in writing, and its tree."""
    written = [token for token in sentence if not token.is_space and not _is_echo(token)]
    # PADT restores the hamza only in the words that it splits, which would mark them out.
    bare = _omits_hamza(written)
    forms = {token.i: _spelling(token, bare) for token in written}
    text, nodes = "", []
    for token in sentence:
        form = forms.get(token.i, "")
        inside = token.head != token and sentence.start <= token.head.i < sentence.end
        head = token.head.i - sentence.start if inside else None
        # The rules match the treebank's own forms; a token that is left out has none.
        analysis = (token.text if form else "", token.lemma_ or form, token.pos_, str(token.morph))
        nodes.append(Node(*analysis, head, token.dep_, len(text), len(text) + len(form)))
        text += form
        if (token.whitespace_ or token.is_space) and text[-1:].strip():
            text += " "
    return text.rstrip(), nodes


def _is_echo(token: Token) -> bool:
    """Whether a word that PADT failed to split stands again, in the place of one of its parts."""
    if token.i == 0 or len(token) < 3:
        return False
    previous = token.nbor(-1)
    clitic = token.pos_ == "PRON" or previous.pos_ in ("ADP", "CCONJ")
    return clitic and previous.text == token.text and bool(previous.whitespace_)


def _joined(left: Token, right: Token) -> bool:
    return not left.whitespace_ and left.text[-1].isalpha() and right.text[0].isalpha()


def _neighbours(token: Token) -> tuple[Token | None, Token | None]:
    """The tokens before and after, where they belong to the same written word."""
    doc, i = token.doc, token.i
    before = doc[i - 1] if i and _joined(doc[i - 1], token) else None
    after = doc[i + 1] if i + 1 < len(doc) and _joined(token, doc[i + 1]) else None
    return before, after


def _omits_hamza(tokens: Sequence[Token]) -> bool:
    initials = [
        token.text[0]
        for token in tokens
        if token.lemma_.startswith(("أ", "إ"))
        and token.text[1:2] == token.lemma_[2:3]
        and _neighbours(token) == (None, None)
    ]
    return 2 * initials.count("ا") > len(initials)


def _spelling(token: Token, bare: bool) -> str:
    form = token.text.replace("\u0670", "")
    before, after = _neighbours(token)
    if before is not None and before.text == "ل" and _has_article(token):
        form = form[2:] if form.startswith("الل") else form[1:]
    if after is not None:
        form = _CONTRACTIONS.get((form, after.text)) or (
            _before_suffix(form, token, after.text) if after.pos_ == "PRON" else form
        )
    if bare and (before is not None or after is not None):
        form = _INITIAL_HAMZA.sub(r"\1ا", form)
    return form


def _has_article(token: Token) -> bool:
    """Not so in التزام or الغاء, whose first letters are the stem's."""
    in_stem = token.lemma_.startswith(("اِل", "أَل", "إِل")) and token.text[2:3] not in "اأإ"
    return token.text.startswith("ال") and len(token) > 3 and not in_stem


def _before_suffix(form: str, token: Token, suffix: str) -> str:
    if form.endswith("ة"):
        return f"{form[:-1]}ت"
    if form.endswith("ى"):
        return form[:-1] + ("ي" if form in ("على", "إلى", "الى", "لدى") else "ا")
    if form.endswith("وا") and token.pos_ == "VERB":
        return form[:-1]
    if form.endswith("اء"):
        seats = [seat for case, seat in _HAMZA_SEATS.items() if case in token.morph]
        return form[:-1] + ("ئ" if suffix == "ي" else "".join(seats) or "ء")
    return form
