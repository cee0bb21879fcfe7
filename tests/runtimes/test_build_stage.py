"""What a report says of a runtime that only builds, or builds slowly. The runtime is OpenCV, given a build stage."""

import msgspec
import pytest

from compatlint import targets


@pytest.fixture
def amend_probe(monkeypatch, tmp_path):
    def amend(code):
        opencv = targets.find_backend("opencv")
        (tmp_path / "probe.py").write_text(opencv.probe_script.read_text() + code)
        amended = msgspec.structs.replace(opencv, probe=str(tmp_path / "probe.py"))
        monkeypatch.setitem(targets.backends(), "opencv", amended)

    return amend


def test_a_runtime_that_cannot_run_claims_only_to_have_built(amend_probe, example, check):
    amend_probe("def build(net, request): return net\ndef run(*_): raise SetupError('no driver')")
    result = check(example("clean"))
    assert (result.verdict, result.evidence) == ("compatible", "built")
    assert "Built but not run, since running failed the self-test: no driver." in result.notes


def test_a_slow_build_is_no_hang(amend_probe, example, check):
    amend_probe("import time\ndef build(net, request): return time.sleep(99) if request['whole'] else net")
    result = check(example("clean"), timeout=3)
    assert (result.verdict, result.findings) == ("unknown", [])
    assert "still compiling after 3 s" in result.error
