import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import TEXTS, bundled

from spacy_discourse.annotations import Unit, element_runs
from spacy_discourse.layout.essays import read_layout
from spacy_discourse.layout.tokens import set_spans
from spacy_discourse.pipeline.element_screens import BIAS

NLP = spacy.blank("en")
OPENING = "Our pool has stood empty for years. The town should open it again."
MIDDLE = "Swimming is healthy at every age. My uncle lost his back pain in the water."
ENDING = "For these reasons the council should act now, before another summer is lost."
ESSAY = [OPENING, MIDDLE, ENDING]
PROMPT = "Some say that a town’s pool is a luxury.\nWrite an essay that answers “Is it worth it?”"


def body(doc, **options):
    layout = read_layout(doc, **options)
    return " ".join(layout.text[start:end] for start, end in layout.body_units)


def body_of(paragraphs, **options):
    return body(NLP("\n\n".join(paragraphs)), **options)


@pytest.mark.parametrize(
    "place, added",
    [
        (0, "Keywords: pools, health"),
        (0, "Abstract\n\nThis paper looks at pools. It finds them useful."),
        (0, "Introduction"),
        (1, "The Cost of Standing Still"),
        (1, "2. Health benefits"),
        (2, "Conclusion:"),
        (2, "Sources: my uncle's diary."),
        (3, "Word count: 312\n\nI pledge that I have neither given nor received unauthorized aid."),
        (3, "(312 words)"),
        (3, "1 Pool Trust, Water and Health (Leeds, 2019), 14."),
        (3, 'Works Cited\n\nDoe, Jane, et al. "Pools." Town Review, vol. 4, no. 2, 2005, pp. 3-9.'),
    ],
)
def test_what_is_not_the_essay_is_left_out(place, added):
    assert body_of([*ESSAY[:place], added, *ESSAY[place:]]) == " ".join(ESSAY)


@pytest.mark.parametrize(
    "place, added",
    [
        (0, "I think the town should open its pool"),
        (0, "The town should open its pool again this summer"),
        (1, "and that is not all"),
        (1, "Word count limits are a poor way to judge an essay."),
        (3, 'Overall, I believe that we need it. "Sink or swim" is no policy.'),
        (3, "1 in 5 children could not swim in 2019."),
        (3, "I pledge to swim there every week."),
    ],
)
def test_argument_that_looks_like_a_margin_is_kept(place, added):
    paragraphs = [*ESSAY[:place], added, *ESSAY[place:]]
    assert body_of(paragraphs) == " ".join(paragraphs)


def test_asides_are_other_and_change_no_other_score():
    nlp, aside = bundled("en"), "The thesis is clear, and you should add a source."
    first, rest = TEXTS["en"].rsplit("\n\n", 1)
    doc = nlp.make_doc(f"{first}\n\n{aside}\n\n{rest}")
    set_spans(doc, "asides", [Unit(len(first) + 2, len(first) + 2 + len(aside))])
    found = {x.text: x._.element_scores for x in nlp(doc).spans["elements"]}
    assert found.pop(aside)["Other"] == 1
    plain = nlp(TEXTS["en"])
    assert found == {x.text: pytest.approx(x._.element_scores) for x in plain.spans["elements"]}


@pytest.mark.parametrize(
    "pasted",
    [
        PROMPT + "\n\n",
        "Question 2: " + " ".join(PROMPT.split()).replace("’", "'").replace("”", '"') + " ",
        PROMPT.split("\n")[1].upper().replace(" ", "  ") + "\n",
        "",
    ],
    ids=["as it is", "in the first paragraph", "a part", "absent"],
)
def test_a_prompt_is_found_however_it_was_pasted(pasted):
    assert body(NLP(pasted + "\n\n".join(ESSAY)), prompt=PROMPT) == " ".join(ESSAY)


def test_a_writer_may_take_up_the_prompts_words():
    paragraphs = ["I agree that towns need pools, and ours most of all.", *ESSAY]
    assert body_of(paragraphs, prompt="Towns need pools.") == " ".join(paragraphs)


@given(*[st.text(st.sampled_from("aßİ1:.“ \n好"), max_size=30)] * 2)
def test_no_prompt_loses_text(text, prompt):
    layout = read_layout(NLP(prompt + text), prompt=prompt)
    kept = "".join(layout.text[start:end] for start, end in layout.units)
    assert "".join(kept.split()) == "".join(layout.text.split())


def labelled(nlp, text):
    return [(run.text, run.label_) for run in element_runs(nlp(text)) if run.label_ != "Other"]


def test_an_assignment_changes_no_label():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("discourse_elements", config={"prompt": PROMPT})
    plain, text = labelled(nlp, TEXTS["en"]), f"{PROMPT}\n\n{TEXTS['en']}"
    assert labelled(nlp, text) == plain
    pipe.prompt, pipe.cfg["screens"] = None, {}
    assert labelled(nlp, text) != plain
    pipe.cfg["screens"] = {"assignment": {BIAS: -2.0, "an essay": 40.0}}
    assert labelled(nlp, text) == plain


def test_warnings_of_other_writing_and_other_languages():
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("discourse_elements")
    pipe.require_weights()
    pipe.cfg["screens"] = {"argument": {BIAS: -1.0, "stir": 20.0}}

    def warnings(text):
        return " ".join(nlp(text).spans["elements"].attrs["warnings"])

    assert "argument" in warnings("Boil the milk. Add oats.\nStir well. Serve it hot.")
    assert "English" in warnings("La piscina del pueblo lleva muchos años vacía.\n" * 8)
    assert not warnings(TEXTS["en"])


def test_another_components_sentences_stay_and_no_unit_crosses_a_paragraph():
    nlp = spacy.blank("en")
    sentencizer = nlp.add_pipe("sentencizer")
    nlp.add_pipe("discourse_elements")
    text = "\n\n".join(["A. Student", "The Empty Pool", *ESSAY])
    doc = nlp(text)
    assert [x.text for x in doc.sents] == [x.text for x in sentencizer(nlp.make_doc(text)).sents]
    assert not any("\n" in span.text for span in doc.spans["elements"])
    assert [x.label_ for x in doc.spans["elements"] if "Empty" in x.text] == ["Other"]


def test_the_default_dtype_changes_no_label():
    plain = labelled(bundled("en"), TEXTS["en"])
    torch.set_default_dtype(torch.float64)
    try:
        assert labelled(bundled.__wrapped__("en"), TEXTS["en"]) == plain
    finally:
        torch.set_default_dtype(torch.float32)
