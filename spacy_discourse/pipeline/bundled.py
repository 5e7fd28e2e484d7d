"""The pipelines that the wheel's own weights make."""

import spacy
from spacy.language import Language

BUNDLED_FACTORIES = {
    "ar": "arabic_edu_segmenter",
    "en": "discourse_elements",
    "zh": "discourse_elements",
}


def load_pipeline(name: str) -> Language:
    """The bundled pipeline for "ar", "en" or "zh", or else whatever `spacy.load` finds."""
    if name not in BUNDLED_FACTORIES:
        return spacy.load(name)
    nlp = spacy.blank(name)
    nlp.add_pipe(BUNDLED_FACTORIES[name])
    return nlp
