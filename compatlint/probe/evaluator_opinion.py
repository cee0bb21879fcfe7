"""Asks onnx's evaluator about a wrong value, so that the finding can say who differs. It changes no verdict."""

from __future__ import annotations

from compatlint.numerics.compare import compare
from compatlint.probe.localize import Culprit
from compatlint.probe.reduce import MAX_PATTERN
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.runtimes.worker import Failure

_SECONDS = 10  # the evaluator is plain Python, and one that takes longer has no opinion


def evaluator_opinion(culprit: Culprit, runner: TargetRunner, builder: SubgraphBuilder) -> str | None:
    """Returns a clause for the finding if the evaluator differs from ONNX Runtime on the culprit's subgraph."""
    reference, value, sample = runner.reference, culprit.failure.value, culprit.failure.sample
    if not value or not sample or len(culprit.subgraph) > MAX_PATTERN or reference.values.uses_evaluator:
        return None
    if not (case := builder.build(culprit.subgraph, [sample])) or value not in case.outputs:
        return None
    (outcome,) = reference.runner.run_file(
        case.path, case.feeds, [case.name_of(value)], timeout=_SECONDS, use_evaluator=True
    )
    expected = reference.expected(value, sample)
    if isinstance(outcome, Failure) or not outcome[0] or expected is None:
        return None
    evaluated, tolerance = case.read(value, outcome[0]), reference.profile.tolerance(value, runner.tolerance)
    if not compare(expected, evaluated, tolerance).message:
        return None
    actual = runner.arrays(case, culprit.failure.workarounds).get(value)
    if actual is not None and not compare(evaluated, actual, tolerance).message:
        return "the target differs from ONNX Runtime here, and onnx's evaluator gives what the target does"
    return "ONNX Runtime, onnx's evaluator and the target all differ here"
