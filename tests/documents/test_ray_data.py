import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from support import KEYS, ROOT, TEXTS, bundled, result
from thinc.api import NumpyOps, get_current_ops, set_current_ops
from thinc.compat import has_gpu

pytest.importorskip("ray")
import pyarrow
import pyarrow.parquet

from spacy_discourse.documents import annotator
from spacy_discourse.documents.ray_data import AnnotateBatch
from spacy_discourse.pipeline import devices

SCORED = ("edus", "elements", "element_runs", "presence")
START_RAY = """
import ray
ray.init("local", num_cpus=2, num_gpus=0, object_store_memory=10**8, include_dashboard=False)
assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
"""


def test_columns_hold_the_pipelines_spans_and_each_is_loaded_once(monkeypatch):
    loaded = []
    monkeypatch.setattr(annotator, "load_pipeline", lambda x: loaded.append(x) or bundled(x))
    annotate = AnnotateBatch("essay")
    for _ in range(2):
        rows = annotate({"essay": list(TEXTS.values())}).to_pylist()
    assert loaded == [row["lang"] for row in rows] == list(TEXTS)
    for row in rows:
        key = KEYS[row["lang"]]
        units, _ = result(bundled(row["lang"])(row["essay"]), key)
        assert [(x["start"], x["end"], x["label"]) for x in row[key]] == units
        assert row["error"] is None and None in (row["edus"], row["elements"])
        assert bool(row["element_runs"]) == bool(row["elements"])


def test_the_gpu_is_used_in_the_thread_that_does_the_work(monkeypatch):
    class PretendGpu(NumpyOps):
        pass

    def load(name):
        devices_at_loading.append(type(get_current_ops()))
        return bundled(name)

    devices_at_loading = []
    bundled("ar")
    monkeypatch.setattr(devices, "require_gpu", lambda _: set_current_ops(PretendGpu()))
    monkeypatch.setattr(annotator, "load_pipeline", load)
    with ThreadPoolExecutor(1) as building, ThreadPoolExecutor(1) as working:
        annotate = building.submit(AnnotateBatch, gpu_id=0).result()
        working.submit(annotate, {"text": [TEXTS["ar"]]}).result()
    assert devices_at_loading == [PretendGpu]


def test_presence_is_a_list_of_labels_and_scores(monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("discourse_elements")
    doc = nlp("We need lanes.")
    doc.spans["elements"].attrs["presence"] = {"Position": 0.75}
    monkeypatch.setattr(nlp, "pipe", lambda _: iter([doc]))
    monkeypatch.setattr(annotator, "load_pipeline", lambda _: nlp)
    (row,) = AnnotateBatch()({"text": [doc.text]}).to_pylist()
    assert row["presence"] == [{"label": "Position", "score": 0.75}]


@pytest.mark.parametrize(
    "cell, problem",
    [(None, "null"), (7, "int64, not text"), (b"\xff", "not UTF-8"), ("Это текст.", "not in")],
)
def test_a_bad_row_holds_its_error_in_the_same_schema(cell, problem):
    annotate = AnnotateBatch()
    bad, good = (annotate({"text": [x]}).drop_columns("text") for x in (cell, b""))
    assert bad.schema == good.schema and good["error"].to_pylist() == [None]
    (row,) = bad.to_pylist()
    assert problem in row.pop("error") and set(row.values()) == {None}


def test_wrong_settings_name_their_remedy():
    batch = {"text": [""], "lang": ["en"]}
    with pytest.raises(ValueError, match="one of: text, lang"):
        AnnotateBatch("essay")(batch)
    with pytest.raises(ValueError, match="Set `prefix`"):
        AnnotateBatch()(batch)
    assert "new_lang" in AnnotateBatch(prefix="new_")(batch).column_names
    if not has_gpu:
        with pytest.raises(ValueError, match="GPU"):
            AnnotateBatch(gpu_id=0)


def test_the_documented_job_on_a_local_instance_equals_one_process(tmp_path):
    texts = [*TEXTS.values(), None, "Это текст.", "", "It rains. " * 5001]
    table = pyarrow.table({"id": range(len(texts)), "text": texts})
    (tmp_path / "texts").mkdir()
    for name, part in (("a", table[:3]), ("b", table[3:])):
        pyarrow.parquet.write_table(part, tmp_path / "texts" / f"{name}.parquet")
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/ray.md").read_text("utf-8"), re.S)
    # Without this file in its home, Ray asks cloud metadata addresses, even with usage stats off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    # The path of Ray's sockets must be short.
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            **os.environ,
            **dict.fromkeys(["HOME", "USERPROFILE"], str(tmp_path)),
            "RAY_TMPDIR": folder,
            "RAY_USAGE_STATS_ENABLED": "0",
            # By default Ray's workers give way to any other test that is running.
            "RAY_worker_niceness": "0",
            # Each of Ray's processes would otherwise compile the same modules again.
            "PYTHONDONTWRITEBYTECODE": "",
            # Despite its name, this is what keeps Ray on loopback on every system.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        command = [sys.executable, "-c", START_RAY + example]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=240)

    def rows_and_scores(table):
        rows = table.sort_by("id").to_pylist()
        units = [unit for row in rows for key in SCORED for unit in row[key] or ()]
        return rows, [unit.pop("score") for unit in units]

    rows, scores = rows_and_scores(pyarrow.parquet.read_table(tmp_path / "annotated"))
    expected, expected_scores = rows_and_scores(AnnotateBatch()(table))
    assert rows == expected and scores == pytest.approx(expected_scores, abs=0.002)
    assert [row["id"] for row in rows if row["error"]] == [3, 4, 6]
