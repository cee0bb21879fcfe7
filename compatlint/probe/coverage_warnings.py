"""Says what a probe did not see, so that a pass claims no more than it showed. Pure, like attribution."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from compatlint.model.graph import Graph, Value
from compatlint.model.identity import node_ref
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.loaded import LoadedRule
from compatlint.probe.record import Record
from compatlint.reference.reference import Reference
from compatlint.results import Finding, NodeRef

_WHY_UNSEEN = {
    "not finite": "was never finite",
    "constant": "did not respond to any input",
    "not compared": "could not be compared with the reference",
}
_WHY_UNFINISHED = {
    "budget": "the time budget ran out; --budget allows more",
    "effort": "the search stopped before every node was tested",
    "header": "no node could be tested, because the runtime refuses the model's IR version or opset",
    "unlocated": "the rest of the model fails too, and no node could be blamed",
    "inconclusive": "the model could not be tested with the faulty nodes removed",
}
_NOTHING_COMPARED = (
    "nothing was compared, because every output is empty, NaN or undefined on the inputs tried; give other inputs "
    "with --inputs, --range or --dim"
)


def unseen(record: Record, reference: Reference, rules: Mapping[str, LoadedRule]) -> Iterator[Finding]:
    """Yields a warning for the outputs that could show no fault, and for each branch that never ran."""
    plan, static = reference.plan, reference.static
    unseen_outputs = {value: why for value, why in record.unseen_outputs.items() if value not in reference.random}

    def warning(rule_id: str, node: NodeRef | None, message: str) -> Finding:
        return rules[rule_id].rule.finding(severity="warning", effect="wrong", node=node, message=message)

    for unseen_reason, why in _WHY_UNSEEN.items():
        if names := [repr(value.name) for value, found in unseen_outputs.items() if found == unseen_reason]:
            subject = f"The output {names[0]}" if len(names) == 1 else f"Each of the outputs {', '.join(names)}"
            yield warning("onnx/unseen-output", None, f"{subject} {why}, so it could not have shown a fault")
    for body in record.unexecuted:
        if body.owner and body.owner.top in record.passed and not _is_dead(body, plan, static):
            name = next(name for name, other in body.owner.bodies.items() if other is body)
            message = f"The {name} of this {body.owner.op} was not seen to run"
            yield warning("onnx/unseen-branch", node_ref(body.owner, plan.first), message)


def _is_dead(body: Graph, plan: SizePlan, static: set[Value]) -> bool:
    """Returns whether this is a branch that no input can take."""
    condition = body.owner.input(0) if body.owner and body.owner.op == "If" else None
    if condition is None or (plan.first.value(condition) is None and condition not in static):
        return False
    is_pinned = all(
        axis in plan.given and plan.given[axis].low == plan.given[axis].high for axis in plan.dynamic_input_axes
    )
    return is_pinned or not plan.depends_on_sizes(condition)


def why_unfinished(record: Record, reference: Reference) -> str | None:
    """Says why part of the model was not tested, if part was not."""
    if record.unfinished:
        return _WHY_UNFINISHED[record.unfinished]
    if record.oversized:
        return "some nodes were not run, because their weights are too large"
    return _NOTHING_COMPARED if _has_compared_nothing(record, reference) else None


def _has_compared_nothing(record: Record, reference: Reference) -> bool:
    varying = set(reference.model.graph.outputs) - reference.static - reference.random
    if not varying or not varying <= record.unseen_outputs.keys():
        return False
    # A detector rightly finds nothing in noise, and the values behind its empty outputs stand in for them.
    if record.seen_behind and all(record.unseen_outputs[value] == "constant" for value in varying):
        return False
    return all(map(reference.has_nothing_to_compare, varying))


def remarks(record: Record) -> Iterator[str]:
    """Yields notes on the parts of the search that were left undone."""
    for node in record.oversized:
        yield f"{node.op} node {node.name or node.path!r} was not run: its weights are too large."
    if record.unfinished == "budget":
        yield "The time budget ran out before the search was complete; --budget allows more."
    elif record.unfinished:
        yield "The search stopped at these faults, so there may be others; --fix looks for them as it goes."
