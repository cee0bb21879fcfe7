"""Decides whether a difference from the reference is real. A mismatch stands until a bound explains it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from compatlint.model import operators
from compatlint.model.extract import boundary_of, nodes_needed_for
from compatlint.model.graph import Node, Value
from compatlint.numerics import tolerances
from compatlint.numerics.compare import (
    Difference,
    Slack,
    absolute_errors,
    allowed_errors,
    compare,
    matches_any,
    mismatch_in_form,
)
from compatlint.numerics.profile import NumericProfile
from compatlint.numerics.quantization import Lookup, count_off, is_rarely_off, quantization_slack, quantizer_of
from compatlint.numerics.sensitivity import amplification_slack, nudge, requantization_slack
from compatlint.numerics.tolerances import Tolerance

Arrays = Mapping[Value, np.ndarray]
Inspect = Callable[[Sequence[Value]], Arrays]
"""Runs what is being judged once more, and returns those of these inner values that it can."""


class ReferenceRun(Protocol):
    """The reference's run on one sample."""

    def arrays(self, values: Collection[Value]) -> Arrays:
        """Returns those of the values that are plain tensors."""

    def recompute(
        self, nodes: Sequence[Node], values: Sequence[Value], replaced: Arrays, perturbed: Collection[Node] = ()
    ) -> Arrays:
        """Runs the nodes again, and returns the values as their producers compute them; nothing if that fails.

        The readers of a `replaced` value get that array instead. `perturbed` quantisers round a few values differently.
        """

    def overflows(self, value: Value) -> bool:
        """Returns whether a finite result overflowed on the way to the value."""


@dataclass(frozen=True)
class _Replay:
    """A second run with the checkpoints `seen`, and what the reference `computes` when it is `given` those."""

    seen: Arrays
    given: Arrays
    computes: Arrays


class Judge:
    """Compares the `outputs` of one run of `nodes` with the reference, on one sample.

    An error above the tolerance passes only under one of these bounds, and the result then says which:

    1. *Quantisation.* The value's own quantiser may round to the next step where its input is near the boundary.
    2. *Amplification.* The reference moves as much when its inputs change in their last digits.
    3. *Step functions.* The input of each step function agrees, and the reference gives the same result from it.
    4. *Requantisation.* Where quantised inner values cannot be observed, the reference moves as much when a few of
       them round the other way.
    """

    def __init__(
        self,
        profile: NumericProfile,
        tolerance: Tolerance,
        reference: ReferenceRun,
        inspect: Inspect,
        nodes: Sequence[Node],
        outputs: Sequence[Value],
    ) -> None:
        self._profile, self._base, self._reference, self._inspect = profile, tolerance, reference, inspect
        self._nodes, self._outputs = nodes, outputs

    def judge(self, value: Value, expected: np.ndarray, actual: np.ndarray) -> Difference:
        """Compares one value. The result has a `message` only if the difference is real."""
        tolerance = self._profile.tolerance(value, self._base)
        difference = compare(expected, actual, tolerance)
        if difference.message and _has_infinity(expected) and self._reference.overflows(value):
            tolerance = replace(tolerance, compares_infinities=False)  # runtimes differ on where they overflow
            difference = compare(expected, actual, tolerance)
        if not difference.message:
            return difference
        if self._is_within_one_step(value, expected, actual, tolerance, self._array):
            return Difference(difference.error, bound="quantised values are off by one step at most")
        bound = (
            (difference.error <= tolerances.GROSS and self._by_amplification(value, expected, actual, tolerance))
            or self._by_step_functions(value, actual, tolerance)
            or self._by_requantization(value, expected, actual, tolerance)
        )
        return Difference(difference.error, is_suspect=True, bound=bound) if bound else difference

    def is_chaotic(self, value: Value, expected: np.ndarray, actual: np.ndarray) -> bool:
        """Returns whether rounding alone moves the value so far that comparing it shows nothing, either way."""
        return bool(self._by_amplification(value, expected, actual, self._profile.tolerance(value, self._base)))

    def _array(self, value: Value) -> np.ndarray | None:
        return self._reference.arrays([value]).get(value)

    @cached_property
    def _inside(self) -> set[Node]:
        return set(self._nodes)

    @cached_property
    def _checkpoints(self) -> list[Value]:
        scores = [node.reads[0] for node in self._saturated_softmaxes]
        return list(dict.fromkeys(self._profile.checkpoints(self._nodes) + scores))

    @cached_property
    def _saturated_softmaxes(self) -> list[Node]:
        """The Softmax nodes whose scores are large enough on this sample for rounding to change the result."""
        static = self._profile.shapes.model.constness[0]
        scores = {node: node.reads[0] for node in self._nodes if node.op == "Softmax"}
        scores = {node: each for node, each in scores.items() if each.producer in self._inside and each not in static}
        arrays = self._reference.arrays(scores.values()) if scores else {}
        return [node for node, each in scores.items() if each in arrays and _peak(arrays[each]) > tolerances.SATURATED]

    def _is_step(self, node: Node) -> bool:
        return self._profile.is_step(node) or node in self._saturated_softmaxes

    def _checkpoint_tolerance(self, value: Value) -> Tolerance:
        tolerance = replace(self._profile.tolerance(value, self._base), ignores_types=True)
        is_scores = any(node.reads[0] is value for node in self._saturated_softmaxes)
        return replace(tolerance, relative=tolerances.SATURATED_SCORES) if is_scores else tolerance

    def _upstream(self, value: Value) -> list[Node]:
        return nodes_needed_for([value], lambda each: each.producer not in self._inside)

    def _is_within_one_step(
        self, value: Value, expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance, arrays: Lookup
    ) -> bool:
        step = quantization_slack(value, arrays, self._inside, self._profile)
        if not np.any(step) or compare(expected, actual, tolerance, step).message:
            return False
        # The standard does not say how a Resize rounds. ONNX Runtime truncates, and others take the nearest integer.
        own = quantizer_of(value, self._inside, self._profile)
        if own and own.op == "Resize" and np.max(step) <= tolerances.GROSS * np.ptp(expected.astype(float)):
            return True
        return is_rarely_off(expected, actual, tolerance)

    def _by_amplification(
        self, value: Value, expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance
    ) -> str | None:
        if expected.dtype.kind != "f" or mismatch_in_form(expected, actual, tolerance):
            return None
        slack = self._amplification_slack(value, expected, tolerance)
        if compare(expected, actual, tolerance, slack).message:
            return None
        moved = compare(expected, self._nudged[value], tolerance, np.inf).error
        return f"the reference itself moves by {moved:.1e} when its inputs change in the sixth digit"

    def _amplification_slack(self, value: Value, like: np.ndarray, tolerance: Tolerance) -> Slack:
        expected, nudged = self._array(value), self._nudged.get(value)
        if expected is None or nudged is None or expected.shape != like.shape:
            return 0
        return amplification_slack(expected, nudged, tolerance)

    @cached_property
    def _nudged(self) -> Arrays:
        """The reference's values for nudged inputs. Step functions keep their results, so that no jump counts."""
        static = self._profile.shapes.model.constness[0]
        inputs = [value for value in boundary_of(self._nodes) if value not in static and self._profile.is_float(value)]
        if not inputs:
            return {}
        steps = [value for node in filter(self._is_step, self._nodes) for value in node.writes]
        frozen = self._reference.arrays([value for value in steps if value.is_used and value not in static])
        nudged = {value: nudge(array) for value, array in self._reference.arrays(inputs).items()}
        wanted = [value for value in dict.fromkeys([*self._outputs, *self._checkpoints]) if value not in steps]
        return self._reference.recompute(self._nodes, wanted, {**frozen, **nudged})

    @cached_property
    def _replay(self) -> _Replay:
        seen = self._inspect(list(dict.fromkeys([*self._checkpoints, *self._outputs])))
        expected = self._reference.arrays([value for value in self._checkpoints if value in seen])
        given = {value: _in_form_of(array, seen[value]) for value, array in expected.items()}
        around = [v for node in self._nodes if node.op in operators.QUANTIZING for v in (*node.reads, *node.writes)]
        wanted = dict.fromkeys(v for v in (*given, *self._outputs, *around) if v.producer in self._inside)
        return _Replay(seen, given, self._reference.recompute(self._nodes, list(wanted), given) if given else {})

    def _agrees_with_replay(self, value: Value, actual: np.ndarray, tolerance: Tolerance) -> bool:
        replay = self._replay
        if (expected := replay.computes.get(value)) is None:
            return False
        if not (difference := compare(expected, actual, tolerance)).message:
            return True

        def replayed(each: Value) -> np.ndarray | None:
            return replay.computes[each] if each in replay.computes else self._array(each)

        if self._is_within_one_step(value, expected, actual, tolerance, replayed):
            return True
        if difference.error > tolerances.GROSS:
            return False
        return not compare(expected, actual, tolerance, self._amplification_slack(value, expected, tolerance)).message

    def _checkpoints_before(self, value: Value) -> list[Value]:
        upstream = set(self._upstream(value))
        return [each for each in self._checkpoints if each.producer in upstream and each is not value]

    def _is_replayed_up_to(self, value: Value) -> bool:
        """Returns whether checkpoints before the value were seen, and each follows from the ones before it."""
        before = [each for each in self._checkpoints_before(value) if each in self._replay.given]
        return bool(before) and all(
            self._agrees_with_replay(each, self._replay.seen[each], self._checkpoint_tolerance(each)) for each in before
        )

    def _by_step_functions(self, value: Value, actual: np.ndarray, tolerance: Tolerance) -> str | None:
        if not self._is_replayed_up_to(value) or not (
            self._agrees_with_replay(value, actual, tolerance)
            or (not self._is_reproduced(value, actual) and self._is_reachable(value, actual, tolerance))
        ):
            return None
        ops = dict.fromkeys(node.op for node in self._upstream(value) if self._is_step(node))
        return (
            f"the input of each step function ({', '.join(ops)}) agrees, and the reference gives the same result from "
            f"those inputs"
        )

    def _is_reproduced(self, value: Value, actual: np.ndarray) -> bool:
        """Returns whether the second run gave the same result. Returning inner values can change what is fused."""
        seen = self._replay.seen.get(value)
        return seen is not None and not compare(seen, actual, self._profile.tolerance(value, self._base)).message

    def _is_reachable(self, value: Value, actual: np.ndarray, tolerance: Tolerance) -> bool:
        """Returns whether each element results from the steps' inputs moved up or down by their measured error."""
        replay, errors = self._replay, {}
        for each, array in replay.given.items():
            if array.dtype.kind == "f" and (exact := replay.computes.get(each)) is not None:
                errors[each] = _measured_error(exact, array, self._checkpoint_tolerance(each))
        candidates = [replay.computes[value]] if value in replay.computes else []
        for direction in (1, -1) if errors else ():
            # Neighbours in the list move in opposite directions, as the two sides of a comparison must.
            moved = {
                each: np.asarray(replay.given[each] + direction * (-1) ** index * error, replay.given[each].dtype)
                for index, (each, error) in enumerate(errors.items())
            }
            candidates += self._reference.recompute(self._nodes, [value], {**replay.given, **moved}).values()
        return matches_any(candidates, actual, tolerance)

    def _requantized(self, value: Value, own: Node | None, actual: np.ndarray) -> np.ndarray | None:
        """Returns the value when the quantisers before its `own` round a little differently; None if none is hidden."""
        upstream, static = self._upstream(value), self._profile.shapes.model.constness[0]
        quantizers = [
            node
            for node in upstream
            if self._profile.is_quantizer(node) and node is not own and node.writes[0] not in static
        ]
        if not quantizers:
            return None
        if all(node.writes[0] in self._replay.given for node in quantizers) and self._is_reproduced(value, actual):
            return None  # the replay saw everything, and it is exact
        return self._reference.recompute(upstream, [value], {}, quantizers).get(value)

    def _by_requantization(
        self, value: Value, expected: np.ndarray, actual: np.ndarray, tolerance: Tolerance
    ) -> str | None:
        own = quantizer_of(value, self._inside, self._profile)
        perturbed = None if mismatch_in_form(expected, actual, tolerance) else self._requantized(value, own, actual)
        if perturbed is None or perturbed.shape != expected.shape:
            return None
        is_product = value.producer is not None and value.producer.op in operators.INTEGER_PRODUCTS
        if (own or is_product) and expected.dtype.kind != "f":  # these measure a quantity, which indices do not
            expected, perturbed = expected.astype(np.float32), perturbed.astype(np.float32)
            tolerance = replace(tolerance, ignores_types=True)
        step = quantization_slack(value, self._array, self._inside, self._profile, anywhere=True)
        slack = requantization_slack(expected, perturbed, tolerance) + step

        def is_near(correct: np.ndarray) -> bool:
            if compare(correct, actual, tolerance, slack).message:
                return False
            if not own:
                return True
            # One step's slack for each element would also cover a bias.
            inherited = tolerances.REQUANTIZE_MARGIN * count_off(expected, perturbed, tolerance)
            return is_rarely_off(correct, actual, tolerance, inherited)

        moved = compare(expected, perturbed, tolerance, np.inf).error
        reason = f"the reference itself moves by {moved:.1e} when a few quantised values round the other way"
        if is_near(expected):
            return reason
        # Both runs may have rounded the values upstream alike, and the replay is then the nearer correct result.
        replayed = self._replay.computes.get(value) if self._is_replayed_up_to(value) else None
        if replayed is not None and replayed.shape == expected.shape and is_near(replayed.astype(expected.dtype)):
            return f"it is near the reference's result for the inner values of a second run, and {reason}"
        return None


def _peak(array: np.ndarray) -> float:
    """Returns the largest positive value, since a mask of any size is negative."""
    return float(array.max(initial=0, where=np.isfinite(array)))


def _has_infinity(array: np.ndarray) -> bool:
    return array.dtype.kind == "f" and bool(np.isinf(array).any())


def _in_form_of(expected: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Undoes a runtime's changes of type and rank."""
    is_same_shape = expected.squeeze().shape == actual.squeeze().shape
    with np.errstate(all="ignore"):
        return (actual.reshape(expected.shape) if is_same_shape else actual).astype(expected.dtype)


def _measured_error(exact: np.ndarray, seen: np.ndarray, tolerance: Tolerance) -> Slack:
    """Returns the largest error seen in a step function's input, for each element that rounding can have moved."""
    if exact.shape != seen.shape:
        return 0
    with np.errstate(all="ignore"):
        largest = absolute_errors(exact, seen, tolerance).max(initial=0)
        error = np.maximum(largest, tolerances.STEP_INPUT_ULPS * np.spacing(np.abs(exact)))
    is_rounded = np.isfinite(exact) & (exact != 0)
    return np.where(is_rounded, np.minimum(error, allowed_errors(exact, tolerance)), 0)
