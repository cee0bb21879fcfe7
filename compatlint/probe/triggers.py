"""Confirms a rule about particular values, by feeding its trigger to the node on the real runtime."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from compatlint.inputs.samples import Sample, save
from compatlint.inputs.triggers import with_trigger
from compatlint.model.graph import Node, Value
from compatlint.predict.engine import Prediction
from compatlint.predict.schema import Trigger
from compatlint.predict.triggers import is_in
from compatlint.probe.attribution import explains
from compatlint.probe.observations import Failed, Inconclusive, Observation
from compatlint.probe.run import TargetRunner
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.reference.reference import Reference

_MAX_TRIES = 2  # for one rule at one operator; after a confirmation the rest stay predicted


def reached(predictions: Iterable[Prediction], samples: Sequence[Sample], reference: Reference) -> set[Prediction]:
    """Returns the predictions whose trigger one of the samples brings to their node. In a subgraph it may have."""
    places = {p: (p.rule.trigger, p.node.input(p.rule.trigger.input)) for p in predictions if p.rule.trigger and p.node}
    hidden = {prediction for prediction in places if prediction.node and prediction.node.graph.owner}
    watched = {p: (trigger, value) for p, (trigger, value) in places.items() if value and p not in hidden}
    reference.fetch(dict.fromkeys(value for _, value in watched.values()), samples)
    return hidden | {
        prediction
        for prediction, (trigger, value) in watched.items()
        if any((a := reference.array(value, sample)) is not None and is_in(trigger, a) for sample in samples)
    }


def confirm_triggers(predictions: Iterable[Prediction], runner: TargetRunner) -> dict[Prediction, Failed]:
    """Returns the predictions whose node failed as predicted on its trigger. A pass refutes none of them."""
    confirmed, tries = {}, Counter[tuple[str, str]]()
    for prediction in predictions:
        node, trigger = prediction.node, prediction.rule.trigger
        if node and trigger and tries[cause := (prediction.rule.id, node.op)] < _MAX_TRIES:
            outcome = feed_trigger(node, trigger, runner)
            tries[cause] += 1
            if isinstance(outcome, Failed) and explains(prediction, outcome):
                confirmed[prediction], tries[cause] = outcome, _MAX_TRIES
    return confirmed


def feed_trigger(node: Node, trigger: Trigger, runner: TargetRunner) -> Observation:
    """Runs the node alone on its real inputs, and then with the trigger among them. Only the second may fail."""
    reference, value = runner.reference, node.input(trigger.input)
    if not value or value in reference.static or node.graph.owner or reference.problem or not runner.executes:
        return Inconclusive("the node's input cannot be replaced")
    ordinary, reads = reference.samples[0], [each for each in node.reads if each not in reference.static]
    reference.fetch(reads, [ordinary])
    arrays = {each: array for each in reads if (array := reference.array(each, ordinary)) is not None}
    if len(arrays) < len(set(reads)):
        return Inconclusive("an input of the node is not a plain tensor")
    if trigger.values == "empty":
        arrays = {each: _emptied(each, array, ordinary) for each, array in arrays.items()}
    else:
        arrays[value] = with_trigger(trigger, arrays[value])
    files = {each: save(array, reference.scratch) for each, array in arrays.items()}
    triggering = replace(ordinary, inputs={**ordinary.inputs, **files})
    case = SubgraphBuilder(reference, runner.quirks).build([node], [ordinary, triggering])
    if not case or not all(reference.values.file(output, triggering) for output in case.outputs):
        return Inconclusive("the reference does not take the trigger")
    outcome = runner.run(case)
    if isinstance(outcome, Failed) and outcome.sample is not triggering:
        return Inconclusive("the node fails without the trigger too")
    return outcome


def _emptied(value: Value, array: np.ndarray, sample: Sample) -> np.ndarray:
    """Gives a size of zero to each axis whose size depends on the data."""
    shape = sample.shapes.type(value).shape or ()
    return array[(*(slice(None if isinstance(dim, int) else 0) for dim in shape), ...)]
