"""The bundled adapters on their real encoders, which the first run downloads."""

import pytest
from support import TEXTS, result

from spacy_discourse.corpora.brackets import doc_to_brackets, parse_brackets
from spacy_discourse.pipeline.bundled import load_pipeline

pytest.importorskip("spacy_transformers")


def accurate(name):
    nlp = load_pipeline(f"{name}-trf")
    try:
        nlp("a")
    except OSError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip(f"The encoder cannot be had: {error}")
    return nlp


@pytest.mark.parametrize(
    "name, marked",
    [
        ("ar", "[وصل الوفد [الذي انتظرناه] إلى المدينة] [وبدأ العمل.]"),
        ("en-edus", "[The bridge, [which was built in 1920,] is closed] [because it is old.]"),
    ],
)
def test_segmenters_nest_alone_and_in_a_batch(name, marked):
    nlp, (text, _) = accurate(name), parse_brackets(marked)
    alone, batched = nlp(text), list(nlp.pipe([TEXTS[nlp.lang][:400], "", text]))[-1]
    assert doc_to_brackets(alone) == doc_to_brackets(batched) == marked
    assert result(batched, "edus")[1] == pytest.approx(result(alone, "edus")[1], abs=1e-4)


@pytest.mark.parametrize("lang, thesis", [("en", "Position"), ("zh", "Thesis")])
def test_essays_get_a_thesis_and_evidence(lang, thesis):
    doc = accurate(lang)(TEXTS[lang])
    assert {thesis, "Evidence"} <= {span.label_ for span in doc._.element_runs}
    assert doc._.element_presence[thesis] > 0.5
