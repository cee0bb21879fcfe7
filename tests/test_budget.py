"""Running out of time."""

import time
from types import SimpleNamespace

import pytest

from compatlint import budget
from compatlint.runtimes.worker import Worker


@pytest.fixture
def _time_runs_out_in_the_probe(monkeypatch):
    """Moves the budget's clock forward by a day when the target is first given the model."""
    ask, clock = Worker.ask, SimpleNamespace(monotonic=time.monotonic)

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
