"""Running out of time."""

import time
from types import SimpleNamespace

import pytest

from compatlint import budget
from compatlint.runtimes.worker import Worker


@pytest.fixture
def _time_runs_out_in_the_probe(monkeypatch):
    """Moves the budget's clock forward by a day when the target is first given the model."""
    ask, clock = Worker.ask, SimpleNamespace(monotonic=time.monotonic, thread_time=time.thread_time)

    def ask_too_late(worker, request, *rest):
        if "evaluator" not in request["settings"]:  # only the reference has this setting
            clock.monotonic = lambda: time.monotonic() + 86400
        return ask(worker, request, *rest)

    monkeypatch.setattr(budget, "time", clock)
    monkeypatch.setattr(Worker, "ask", ask_too_late)


@pytest.mark.usefixtures("_time_runs_out_in_the_probe")
@pytest.mark.parametrize(("op", "verdict"), [("Relu", "unknown"), ("Hardmax", "incompatible")])
def test_a_spent_budget_is_no_fault_of_the_model(op, verdict, model, check):
    result = check(model(f"(float[1,4,8,8] x) => (y) {{ y = {op}(x) }}"), budget=3600)
    assert result.verdict == verdict
    assert "budget" in (result.error or result.notes[-1])
    assert all(finding.status == "predicted" for finding in result.findings)


@pytest.mark.parametrize(
    "slow_step", ["compatlint.model.io.graph_builder", "compatlint.model.shapes.inference", "compatlint.predict.engine"]
)
def test_the_budget_covers_reading_inference_and_the_rules(slow_step, model, check, monkeypatch):
    now = [time.monotonic()]

    def slow_checkpoint():
        now[0] += 1000
        budget.checkpoint()

    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: now[0], thread_time=lambda: now[0]))
    path = model("(float[1,4] x) => (y) { a = Relu(x) b = Neg(a) y = Abs(b) }")
    assert check(path, probe="never", budget=100).verdict == "compatible"
    monkeypatch.setattr(f"{slow_step}.checkpoint", slow_checkpoint)
    result = check(path, probe="never", budget=100)
    assert result.verdict == "unknown"
    assert "model.onnx: the time budget ran out" in result.error
