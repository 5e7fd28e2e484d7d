"""The pipelines that the wheel's own weights make."""

import spacy
from spacy.language import Language

# What each language gets unless something else is asked for.
BUNDLED_FACTORIES = {
    "ar": "arabic_edu_segmenter",
    "en": "discourse_elements",
    "zh": "discourse_elements",
}
_COMPACT = {**BUNDLED_FACTORIES, "en-edus": "edu_segmenter"}
# A name starts with its language.
BUNDLED_PIPELINES = _COMPACT | {f"{name}-trf": f"{x}_trf" for name, x in _COMPACT.items()}


def bundled_name(lang: str, *, edus: bool = False, accurate: bool = False) -> str:
    return lang + "-edus" * (edus and lang != "ar") + "-trf" * accurate


def load_pipeline(name: str) -> Language:
    """A bundled pipeline, such as "ar" or "en-edus-trf", or else whatever `spacy.load` finds."""
    if name not in BUNDLED_PIPELINES:
        return spacy.load(name)
    nlp = spacy.blank(name.partition("-")[0])
    nlp.add_pipe(BUNDLED_PIPELINES[name])
    return nlp
