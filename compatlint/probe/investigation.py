"""Orders the runs that follow the whole model's, until each failure has its nodes and each prediction is tested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from compatlint.budget import OutOfTimeError
from compatlint.model.graph import Node
from compatlint.predict.engine import Prediction
from compatlint.probe.attribution import explains, is_testable
from compatlint.probe.inner_values import InnerValueCheck
from compatlint.probe.observations import Failed, Inconclusive, Passed, fails_like
from compatlint.probe.record import Record
from compatlint.probe.run import TargetRunner
from compatlint.probe.search import FaultSearch
from compatlint.probe.storage import embeddable_parts, failure_from_storage
from compatlint.probe.triggers import confirm_triggers, reached
from compatlint.progress import Progress
from compatlint.reference.reference import Reference


def investigate(
    runner: TargetRunner, whole: Passed | Failed, predictions: Sequence[Prediction], effort: float, progress: Progress
) -> Record:
    """Follows up the run of the whole model. The predictions only say where to look.

    1. If the whole model failed, a few nodes of each predicted cause run alone, and those that fail are taken out.
    2. What is left runs, and is searched for as long as it fails.
    3. Once it passes, it runs again with inner values as outputs.
    4. A node whose fault needs particular values is fed those.

    `effort` bounds the later steps when step 1 has already decided the verdict.
    """
    testable = list(filter(is_testable, predictions))
    search, record = FaultSearch(runner, whole, testable, effort, progress), Record(whole=whole)
    try:
        for latest in _steps(runner, search, record, testable, progress):
            record = latest
    except OutOfTimeError:
        return replace(record, faults=search.faults, unfinished="budget")
    return replace(record, faults=search.faults, unfinished="effort" if search.is_exhausted else record.unfinished)


def _steps(
    runner: TargetRunner, search: FaultSearch, record: Record, predictions: list[Prediction], progress: Progress
) -> Iterator[Record]:
    """Yields the record after each step, so that what is known survives if the time runs out."""
    reference, whole, parts = runner.reference, record.whole, [runner.reference.model.graph.nodes]
    if isinstance(whole, Failed):
        if _is_header_refused(search, whole, predictions):
            yield replace(record, unfinished="header")
            return
        is_predicted = any(prediction.rule.scope == "storage" for prediction in predictions)
        if is_predicted and (storage := failure_from_storage(runner, search.builder, search.test, whole)):
            parts = embeddable_parts(search.builder)
            embeddable = {node for part in parts for node in part}
            oversized = tuple(node for node in reference.model.graph.nodes if node not in embeddable)
            search.leave_out(oversized)
            yield (record := replace(record, storage=storage, oversized=oversized))
        search.test_predictions(whole, is_decided=bool(record.storage))
    elif not runner.executes:
        yield replace(record, passed=frozenset(parts[0]))
        return
    if whole_passes := isinstance(whole, Passed) or whole.needs_a_guess:
        yield (record := replace(record, workarounds=_needed_workarounds(runner, whole)))
    known = None if record.storage or search.builder.removed else whole
    for part in parts:
        if isinstance(outcome := search.search(part, reference.samples, known=known), Failed) and (
            search.faults or record.storage
        ):
            yield (record := replace(record, unfinished="unlocated"))
        if isinstance(outcome, Inconclusive) and not whole_passes and not reference.problem:
            yield (record := replace(record, unfinished="inconclusive"))
        if not isinstance(outcome, Passed):
            continue
        passed = set(part) - search.builder.removed
        if _covers_the_planned_sizes(outcome, runner):  # a fault may need one of the others
            yield (record := replace(record, passed=record.passed | passed))
        yield (record := replace(record, unexecuted=search.unexecuted))
        if runner.executes and not reference.problem:
            check = InnerValueCheck(runner, search, part, progress)
            if whole_passes or not (record.storage or search.has_found_an_error):
                unseen, behind = check.check_outputs(outcome)
                unseen_outputs, seen_behind = {**record.unseen_outputs, **unseen}, record.seen_behind | behind
                yield (record := replace(record, unseen_outputs=unseen_outputs, seen_behind=seen_behind))
            suspects = _suspects([p for p in predictions if p.node and p.node.top in passed], reference)
            yield (record := replace(record, cleared=record.cleared | check.check_nodes(suspects, outcome)))
    if not search.is_exhausted:
        untriggered = (p for p in predictions if p.needs_its_trigger and p.node not in search.builder.removed)
        yield replace(record, triggered=confirm_triggers(untriggered, runner))


def _covers_the_planned_sizes(outcome: Passed, runner: TargetRunner) -> bool:
    if not runner.executes:
        return True
    wanted = {sample.shapes for sample in runner.fitted(runner.whole_model()).samples}
    return wanted.intersection(runner.reference.plan.tried) <= {sample.shapes for sample in outcome.samples}


def _suspects(predictions: list[Prediction], reference: Reference) -> list[Node]:
    """Returns the nodes to look at. One that needs a trigger is among them if the user's inputs bring it."""
    waiting = [p for p in predictions if p.needs_its_trigger and reference.sampler.user_inputs.feeds]
    brought = reached(waiting, reference.samples, reference)
    return [p.node for p in predictions if p.node and (not p.needs_its_trigger or p in brought)]


def _is_header_refused(search: FaultSearch, whole: Failed, predictions: list[Prediction]) -> bool:
    """Returns whether the runtime refuses the IR version or an opset. Every subgraph has those too."""
    general = (p for p in predictions if p.rule.scope == "model" and p.rule.error_pattern)
    if whole.has_loaded or not any(explains(prediction, whole) for prediction in general):
        return False
    builder = search.builder
    nodes, samples = builder.remaining(builder.model.graph.nodes), builder.reference.samples[:1]
    return all(fails_like(search.test([node], samples), whole) for node in nodes[:1] + nodes[-1:])


def _needed_workarounds(runner: TargetRunner, whole: Passed | Failed) -> dict[str, Failed]:
    """Returns each workaround without which the model fails, and that failure."""
    needed = {}
    for name in whole.workarounds:
        without = runner.run_with(runner.whole_model(), [other for other in whole.workarounds if other != name])
        if isinstance(without, Failed) and not without.needs_a_guess:
            needed[name] = without
    return needed
