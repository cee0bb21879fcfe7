"""Turns predictions and what was seen into findings. Every function here is pure: none runs or changes anything."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from compatlint.errors import UsageError
from compatlint.model.graph import Graph, Node
from compatlint.model.identity import node_ref
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import describe
from compatlint.predict import triggers
from compatlint.predict.engine import Prediction
from compatlint.predict.schema import Rule
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.record import Fault, Record
from compatlint.results import Finding

_MAX_RELATED = 12  # of more nodes than this, one cannot say that each plays a part
_MATCH_SECONDS = 1
_VERBS = {
    "load": "does not load",
    "run": "fails to run",
    "wrong": "gives wrong values",
    "crash": "crashes the runtime",
    "timeout": "hangs the runtime",
}


@dataclass(frozen=True)
class Attributed:
    """A finding, and the fault that confirmed it, if one did."""

    finding: Finding
    fault: Fault | None = None


def is_testable(prediction: Prediction) -> bool:
    """Returns whether a probe can confirm or refute the prediction at its node."""
    is_a_fault = prediction.finding.severity != "note" or prediction.rule.trigger is not None
    return is_a_fault and prediction.finding.effect not in ("usage", "policy")


def explains(prediction: Prediction, failure: Failed, unexecuted: Iterable[Graph] = ()) -> bool:
    """Returns whether the failure has the predicted effect and the expected message, and its node ran."""
    pattern = prediction.rule.error_pattern
    if failure.effect not in prediction.effects or (pattern and not _matches(pattern, failure.message)):
        return False
    return not (failure.effect == "wrong" and prediction.node and _is_inside(prediction.node, unexecuted))


def _matches(pattern: str, message: str) -> bool:
    """A pattern can come from a user's rule and backtrack without end, which `re` has no way to stop."""
    import regex

    try:
        return regex.search(pattern, message, timeout=_MATCH_SECONDS) is not None
    except TimeoutError:
        raise UsageError(
            f"the `says` pattern {pattern!r} takes over {_MATCH_SECONDS} s to match; simplify it"
        ) from None


def best_explanation(
    predictions: Iterable[Prediction], fault: Fault, unexecuted: Iterable[Graph] = ()
) -> Prediction | None:
    """Returns the prediction that fits the fault best. One about the whole model must match the runtime's message."""
    involved = fault.subgraph if len(fault.subgraph) <= _MAX_RELATED else (fault.node,)
    placed = (p for p in predictions if (p.node.top in involved if p.node else p.rule.error_pattern))
    return min(
        (
            p
            for p in placed
            if explains(p, fault.failure, unexecuted) and (not p.needs_its_trigger or p in fault.triggered)
        ),
        key=lambda p: (
            not p.node,
            bool(p.unknown_reason),
            p.needs_its_trigger,
            not p.rule.error_pattern,
            p.node is not fault.node,
        ),
        default=None,
    )


def attribute(
    predictions: Sequence[Prediction], record: Record, rules: Iterable[Rule], shapes: Shapes
) -> list[Attributed]:
    """Returns one entry for each prediction, in order, and then the findings that no rule predicted.

    `rules` are the runtime's, among them its `unpredicted` and one for each workaround.
    """
    rules = list(rules)
    unpredicted = next(rule for rule in rules if rule.category == "unpredicted")
    testable = list(filter(is_testable, predictions))
    confirmed: dict[Prediction, Attributed] = {}
    discovered = []
    for fault in record.real_faults:
        if prediction := best_explanation(testable, fault, record.unexecuted):
            confirmed.setdefault(prediction, Attributed(_confirmed(prediction, fault.failure, fault.remark), fault))
        else:
            discovered.append(Attributed(_discovered(unpredicted, fault.failure, fault, shapes), fault))
    if record.storage and (stored := next((p for p in testable if p.rule.scope == "storage"), None)):
        confirmed[stored] = Attributed(_confirmed(stored, record.storage))
    if isinstance(record.whole, Failed) and not _is_accounted_for(record.whole, record):
        if general := next((p for p in testable if not p.node and explains(p, record.whole)), None):
            confirmed[general] = Attributed(_confirmed(general, record.whole))
        else:
            discovered.append(Attributed(_discovered(unpredicted, record.whole, None, shapes)))
    judged = [confirmed.get(p) or Attributed(_unconfirmed(p, record)) for p in predictions]
    return judged + discovered + [Attributed(finding) for finding in _unpredicted_advice(predictions, record, rules)]


def _is_accounted_for(whole: Failed, record: Record) -> bool:
    """Returns whether the located faults explain the whole model's failure.

    A fault that needs a guessed input does not explain a failure on an ordinary one.
    """
    located = (fault.failure for fault in record.real_faults)
    return bool(record.storage) or any(whole.needs_a_guess or not failure.needs_a_guess for failure in located)


def _unconfirmed(prediction: Prediction, record: Record) -> Finding:
    finding, workaround = prediction.finding, prediction.rule.workaround
    if workaround and workaround in record.workarounds:
        return replace(finding, status="confirmed", observed=observed(record.workarounds[workaround]))
    if workaround and isinstance(record.whole, Passed) and record.whole.compared:
        return replace(finding, status="refuted")
    if failure := record.triggered.get(prediction):
        assert prediction.rule.trigger
        seen = f"fed {triggers.describe(prediction.rule.trigger)} on its own: {failure.message}"
        return replace(finding, status="confirmed", effect=failure.effect, observed=seen)
    if prediction.rule.category == "nonstandard" and _is_tolerated(prediction, record):
        return replace(finding, severity="warning", message=f"{finding.message}; this runtime tolerates it")
    if prediction.needs_its_trigger or not is_testable(prediction) or not _is_disproved(prediction, record):
        return finding
    if prediction.rule.intermittent:
        message = f"{finding.message}; this run was right, but the fault comes and goes"
        return replace(finding, severity="warning", message=message)
    return replace(finding, status="refuted", fix=None, fixed_in=None)


def _is_tolerated(prediction: Prediction, record: Record) -> bool:
    """The warning stays, so the model's outputs may stand in for a node that cannot be observed, as in a loop."""
    has_run = prediction.node is not None and not _is_inside(prediction.node, record.unexecuted)
    return _is_disproved(prediction, record) or (has_run and _has_right_outputs(record))


def _has_right_outputs(record: Record) -> bool:
    return isinstance(record.whole, Passed) and bool(record.whole.compared) and not record.unseen_outputs


def _is_disproved(prediction: Prediction, record: Record) -> bool:
    """A run without a failure disproves an error or a crash. Only the node's own output disproves wrong values."""
    node, effects = prediction.node, prediction.effects
    if node is None:
        return isinstance(record.whole, Passed) and (_has_right_outputs(record) or "wrong" not in effects)
    if node.top not in record.passed or any(node.top in fault.subgraph for fault in record.faults):
        return False
    if "wrong" in effects:
        return node in record.cleared
    return effects == {"load"} or not _is_inside(node, record.unexecuted)


def _is_inside(node: Node, bodies: Iterable[Graph]) -> bool:
    owner = node.graph.owner
    return owner is not None and (node.graph in bodies or _is_inside(owner, bodies))


def _confirmed(prediction: Prediction, failure: Failed, remark: str | None = None) -> Finding:
    finding = prediction.finding
    message = finding.title if prediction.unknown_reason else finding.message
    return _as_shown_by(failure, replace(finding, message=message), remark)


def _discovered(rule: Rule, failure: Failed, fault: Fault | None, shapes: Shapes) -> Finding:
    subgraph = fault.subgraph if fault and len(fault.subgraph) <= _MAX_RELATED else ()
    together = [other for other in subgraph if fault and other is not fault.node]
    subject = fault.node.op if fault else "The model"
    if together:
        subject += f" next to {', '.join(other.op for other in together)}"
    finding = rule.finding(
        severity="error",
        effect=failure.effect,
        node=node_ref(fault.node, shapes) if fault else None,
        message=f"{subject} {_VERBS[failure.effect]}",
        related=[node_ref(other, shapes) for other in together],
    )
    finding = _as_shown_by(failure, finding, fault.remark if fault else None)
    if fault and fault.is_unproved:
        caveat = "rounding or an invalid value inside its subgraph cannot be ruled out"
        return replace(finding, status="predicted", observed=f"{finding.observed}; {caveat}")
    return finding


def _as_shown_by(failure: Failed, finding: Finding, remark: str | None) -> Finding:
    seen = f"{observed(failure)}; {remark}" if remark else observed(failure)
    finding = replace(finding, status="confirmed", severity="error", effect=failure.effect, observed=seen)
    if failure.sample and failure.sample.has_guessed_sizes:
        return replace(
            finding,
            severity="warning",
            message=f"{finding.message}, at {describe(failure.sample.shapes.sizes)}",
            remedy=f"The model allows that size; --dim or --shape says whether you use it. {finding.remedy}",
        )
    if failure.sample and failure.needs_a_guess:
        return replace(
            finding,
            severity="warning",
            message=f"{finding.message}, on {failure.sample.distribution.name}",
            remedy=f"That range is a guess; --inputs with real data settles it. {finding.remedy}",
        )
    if sizes := _sizes_apart(failure):
        return replace(finding, message=f"{finding.message} (right at {sizes[0]}, not at {sizes[1]})")
    return finding


def observed(failure: Failed) -> str:
    """Describes what the runtime did, and what it had got right before."""
    if not failure.right or not failure.sample:
        return failure.message
    if failure.sample.distribution.is_guess:
        right, wrong = failure.right[0].distribution.name, failure.sample.distribution.name
        return f"right on {right}, but on {wrong}: {failure.message}"
    if sizes := _sizes_apart(failure):
        return f"right at {sizes[0]}, but at {sizes[1]}: {failure.message}"
    return f"right on the first input, but on a later one: {failure.message}"


def _sizes_apart(failure: Failed) -> tuple[str, str] | None:
    if failure.right and failure.sample and failure.sample.shapes.sizes != failure.right[0].shapes.sizes:
        return describe(failure.right[0].shapes.sizes), describe(failure.sample.shapes.sizes)
    return None


def _unpredicted_advice(predictions: Sequence[Prediction], record: Record, rules: list[Rule]) -> Iterator[Finding]:
    predicted = {prediction.rule.workaround for prediction in predictions}
    for rule in rules:
        if rule.workaround and rule.workaround in record.workarounds and rule.workaround not in predicted:
            seen = observed(record.workarounds[rule.workaround])
            yield rule.finding(
                severity="warning", effect="usage", status="confirmed", message=rule.title, observed=seen
            )
