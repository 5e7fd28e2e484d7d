"""Streams, memory zones and worker processes."""

import multiprocessing
import os
import signal
from contextlib import suppress
from itertools import count

import pytest
import torch
from spacy.language import Language
from support import KEYS, TEXTS, bundled, result

from spacy_discourse.pipeline.bundled import load_pipeline


@Language.component("note_threads")
def note_threads(doc):
    doc.user_data["threads"] = torch.get_num_threads()
    return doc


def in_two_processes(method, sender):
    """Runs in a process group of its own, so that a hang can be ended."""
    os.setsid()
    os.environ["OMP_NUM_THREADS"] = "2"
    torch.set_num_threads(2)
    multiprocessing.set_start_method(method, force=True)
    nlp = load_pipeline("ar")
    nlp.add_pipe("note_threads")
    docs = [nlp(TEXTS["ar"]), *nlp.pipe([TEXTS["ar"]] * 2, n_process=2, batch_size=1)]
    sender.send([(doc.user_data["threads"], *result(doc, "edus")) for doc in docs])


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_agree_with_a_parent_that_has_run_the_model_on_two_threads(method):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    # A fork would inherit the threads' state from earlier tests.
    parent = multiprocessing.get_context("spawn").Process(
        target=in_two_processes, args=(method, sender)
    )
    parent.start()
    sender.close()
    try:
        assert receiver.poll(120), "the workers hang"
        (threads, units, scores), *of_workers = receiver.recv()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(parent.pid, signal.SIGKILL)
        parent.join()
    assert threads == 2
    assert of_workers == [(1, units, pytest.approx(scores, abs=1e-4))] * 2


@pytest.mark.parametrize("lang", ["ar", "en", "zh"])
def test_a_memory_zone_forgets_the_words_and_changes_no_result(lang):
    nlp, expected = load_pipeline(lang), result(bundled(lang)(TEXTS[lang]), KEYS[lang])
    strings = len(nlp.vocab.strings)
    for _ in range(2):
        with nlp.memory_zone():
            assert result(nlp(TEXTS[lang]), KEYS[lang]) == expected
            assert len(nlp.vocab.strings) > strings
        assert len(nlp.vocab.strings) == strings
    assert result(nlp(TEXTS[lang]), KEYS[lang]) == expected


def test_the_first_result_does_not_wait_for_a_large_batch():
    read = count()
    next(bundled("en").pipe((TEXTS["en"] for _ in read), batch_size=1000))
    assert next(read) < 200
