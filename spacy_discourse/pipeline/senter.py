"""`discourse_senter`: paragraph and sentence boundaries by rule."""

from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..annotations import PARAGRAPHS_KEY, Unit
from ..layout.essays import set_sentences
from ..layout.paragraphs import Convention, doc_paragraphs, find_paragraphs
from ..layout.sentences import find_sentences
from ..layout.tokens import set_spans, text_of


class DiscourseSenter(Pipe):
    """Boundaries that are already set stay, unless `overwrite` is on. A parse's always stay."""

    def __init__(
        self,
        name: str = "discourse_senter",
        *,
        spans_key: str = PARAGRAPHS_KEY,
        paragraphs: Convention = "auto",
        overwrite: bool = False,
        scorer: Callable | None = None,
    ) -> None:
        self.name = name
        self.spans_key = spans_key
        self.paragraphs = paragraphs
        self.overwrite = overwrite
        self.scorer = scorer

    def __call__(self, doc: Doc) -> Doc:
        text = text_of(doc)
        if self.overwrite or not doc.spans.get(self.spans_key):
            found = find_paragraphs(text, self.paragraphs)
            set_spans(doc, self.spans_key, [Unit(*paragraph) for paragraph in found])
        if not doc.has_annotation("DEP"):
            paragraphs = doc_paragraphs(doc, text, self.paragraphs, self.spans_key)
            sentences = [one for found in find_sentences(text, paragraphs) for one in found]
            set_sentences(doc, sentences, overwrite=self.overwrite)
        return doc


@Language.factory(
    "discourse_senter",
    default_config={
        "spans_key": PARAGRAPHS_KEY,
        "paragraphs": "auto",
        "overwrite": False,
        "scorer": {"@scorers": "spacy.senter_scorer.v1"},
    },
    assigns=["token.is_sent_start", "doc.sents", "doc.spans"],
    retokenizes=True,
)
def make_discourse_senter(
    nlp: Language,
    name: str,
    spans_key: str,
    paragraphs: Convention,
    overwrite: bool,
    scorer: Callable | None,
) -> DiscourseSenter:
    return DiscourseSenter(
        name, spans_key=spans_key, paragraphs=paragraphs, overwrite=overwrite, scorer=scorer
    )
