"""Asks onnx's evaluator who is right when the target and ONNX Runtime differ."""

from __future__ import annotations

import logging
from dataclasses import replace

import numpy as np

from compatlint.inputs.samples import Sample
from compatlint.model.graph import Node
from compatlint.probe.observations import Passed
from compatlint.probe.reduce import MAX_PATTERN, Culprit, Locator

_log = logging.getLogger(__name__)
_SECONDS = 10  # the evaluator is plain Python, and one that takes longer has no opinion
_FLATTENING = ("Softmax", "LogSoftmax", "Hardmax")


def sides_with_target(locator: Locator, culprit: Culprit) -> bool:
    """True if, on the culprit's cut, the evaluator differs from ONNX Runtime and agrees with the target."""
    reference, failure, standard = locator.reference, culprit.failure, locator.observer.standard
    value, sample = failure.value, failure.sample
    if not value or not sample or len(culprit.window) > MAX_PATTERN or not all(map(_is_competent, culprit.window)):
        return False
    if not (case := locator.cutter.cut(culprit.window, [sample])) or value not in case.outputs:
        return False
    inputs = [reference.model.graph.values[name] for name in case.feeds[0]]
    judged = Sample(sample.shapes, sample.distribution, dict(sample.files))
    if reference.runner.run_file(case.path, inputs, case.outputs, [judged], _SECONDS, use_evaluator=True):
        return False
    theirs, ours = judged.array(value), sample.array(value)
    if theirs is None or ours is None or (theirs.dtype.kind == "f" and not np.isfinite(theirs).all()):
        return False
    difference = reference.difference(value, sample, theirs, standard)
    _log.debug("the evaluator beside ONNX Runtime: %s", difference)
    if not difference or not difference.message:
        return False
    outcome = locator.observer.observe(replace(case, samples=[judged]))
    return isinstance(outcome, Passed) and value in outcome.compared


def _is_competent(node: Node) -> bool:
    """The evaluator makes some of the very mistakes that importers do, and would then clear a real fault."""
    if node.op in _FLATTENING:
        return node.opset >= 13
    return not node.bodies
