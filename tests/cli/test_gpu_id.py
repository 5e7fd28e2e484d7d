import pytest
from support import ROOT, cli
from thinc.compat import has_gpu

from spacy_discourse.pipeline import devices

TEXT = ROOT / "assets" / "examples" / "prose_ar.txt"


@pytest.mark.skipif(has_gpu, reason="needs a machine without a GPU")
@pytest.mark.parametrize("command, status", [(["annotate"], 2), (["evaluate", "ar"], 1)])
def test_a_missing_gpu_is_an_error_with_a_remedy(command, status):
    run = cli("discourse", *command, TEXT, "--gpu-id", 0)
    assert run.exit_code == status and "GPU 0 is not available" in run.output
    assert "-1" in run.output


def test_the_id_reaches_thinc_only_when_given(monkeypatch):
    asked = []
    monkeypatch.setattr(devices, "require_gpu", asked.append)
    assert cli("discourse", "annotate", TEXT).exit_code == 0
    assert cli("discourse", "annotate", TEXT, "-g", 1).exit_code == 0
    assert set(asked) == {1}
