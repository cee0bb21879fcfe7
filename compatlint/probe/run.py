"""Runs the target, and compares its outputs with the reference."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from compatlint.budget import Budget
from compatlint.inputs.samples import Sample
from compatlint.model.graph import Value
from compatlint.model.types import BYTES
from compatlint.numerics.compare import Difference, compare
from compatlint.numerics.judge import Arrays, Judge
from compatlint.numerics.tolerances import Tolerance
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.quantized_boundary import scale_and_zero_point
from compatlint.probe.subgraphs import ProbeCase, SubgraphBuilder, whole_model
from compatlint.reference.reference import Reference
from compatlint.runtimes.worker import Reply, Worker
from compatlint.targets import Target

_log = logging.getLogger(__name__)
_HOW_FAR = {"load": 0, "timeout": 1, "crash": 2, "run": 3, "wrong": 4}
_PARALLEL_BYTES = 1 << 30  # a larger model is not held in two processes at once
_Agreement = tuple[Value, Difference]


class TargetRunner:
    """Runs cases on one target, and reports whether each passes. It knows nothing of rules or of causes."""

    def __init__(self, worker: Worker, target: Target, reference: Reference, budget: Budget) -> None:
        self.worker, self.target, self.reference, self.budget = worker, target, reference, budget
        self.quirks, self.executes = target.backend.quirks, worker.about(budget).executes
        self.tolerance = replace(
            Tolerance.chosen(reference.options.tolerance, max(self.quirks.tolerance, target.runs_as.tolerance)),
            ignores_unit_axes=self.quirks.pads_ranks,
            ignores_types=self.quirks.changes_types,
        )
        self.settings = {name: reference.options.settings[name] for name in target.backend.settings}

    def whole_model(self) -> ProbeCase:
        """Returns the case that runs the user's own file. For a target that only builds, the reference need not run."""
        reference = self.reference
        samples = reference.samples if self.executes else reference.planned.samples
        if not self.executes and reference.has_selected and not reference.problem:
            valid = {sample.shapes for sample in reference.samples}
            samples = [sample for sample in samples if sample.shapes in valid] or reference.samples
        return whole_model(reference, samples)

    def fitted(self, case: ProbeCase) -> ProbeCase:
        """Returns the case without the samples at sizes that this runtime cannot be given."""

        plan = self.reference.plan

        def is_taken(sample: Sample) -> bool:
            if self.quirks.runs_one_size:
                return sample.shapes is case.samples[0].shapes
            return not (sample.has_guessed_sizes and self.quirks.builds_for_size_range)

        kept = [index for index, sample in enumerate(case.samples) if is_taken(sample)]
        if self.quirks.builds_for_size_range and (largest := plan.largest) != plan.extreme(max):
            kept = [index for index in kept if _is_within(case.samples[index], largest)] or kept
        return replace(case, samples=[case.samples[k] for k in kept], feeds=[case.feeds[k] for k in kept])

    def run_whole(self) -> Passed | Failed:
        """Runs the user's own file on every sample."""
        reference = self.reference
        if not self.executes:
            return self._build_whole()
        can_start_early = not reference.has_selected and not reference.plan.state  # steps need the reference's results
        if reference.model.size >= _PARALLEL_BYTES or not can_start_early:
            return self.run(self.whole_model())
        # The target runs while the reference does, since the planned samples are nearly always the selected ones.
        planned, threads = whole_model(reference, reference.planned.samples), ThreadPoolExecutor(1)
        pending = threads.submit(self._ask, planned, None)
        threads.shutdown(wait=False)
        try:
            case = self.whole_model()
        except Exception:
            pending.exception()  # the worker serves the next model, so it must not be left in mid-answer
            raise
        early = pending.result()
        return self.run(case, early if case.feeds == planned.feeds else None)

    def _build_whole(self) -> Passed | Failed:
        """Builds the user's own file. If that fails, it builds again without the sizes that the reference refuses."""
        planned = self.whole_model()
        outcome = self.run(planned)
        if isinstance(outcome, Failed) and not self.reference.problem:
            selected = self.whole_model()
            tried, valid = ({sample.shapes for sample in self.fitted(case).samples} for case in (planned, selected))
            if tried - valid:
                return self.run(selected)
        return outcome

    def run(self, case: ProbeCase, reply: Reply | None = None) -> Passed | Failed:
        """Returns the best outcome over the runtime's ways of passing inputs. `reply` is one that is already in."""
        reply = reply or self._ask(case, None)
        usual, *others = reply.workarounds
        best = self._observation(case, reply, usual)
        for workarounds in others:
            if isinstance(best, Failed) and best.has_loaded and best.effect != "timeout":
                other = self.run_with(case, workarounds)
                # A runtime that refuses inputs of another type has come no further than one that crashed on them.
                is_refused = isinstance(other, Failed) and other.effect == "run" and len(other.ran) <= len(best.ran)
                if not (is_refused and best.effect == "crash"):
                    best = max(best, other, key=_progress)
        return best

    def run_with(self, case: ProbeCase, workarounds: list[str]) -> Passed | Failed:
        """Runs the case with exactly these workarounds."""
        return self._observation(case, self._ask(case, workarounds), workarounds)

    def arrays(self, case: ProbeCase, workarounds: Sequence[str]) -> Arrays:
        """Runs the case on its first sample, and returns its outputs without judging them."""
        reply = self._ask(case, list(workarounds))
        with _deleting_outputs(reply):
            files = reply.outputs[0][0] if reply.outputs else []
            return {value: case.read(value, file) for value, file in zip(case.outputs, files, strict=False) if file}

    def time_runs(self, count: int) -> list[float]:
        """Loads the model once, runs it `count` times on its first sample, and returns each time; none if it fails."""
        whole = self.whole_model()
        case = replace(whole, samples=[whole.samples[0]] * count, feeds=[whole.feeds[0]] * count)
        ways: list[list[str] | None] = [None]
        for workarounds in ways:
            with _deleting_outputs(reply := self._ask(case, workarounds)):
                if not reply.failure:
                    return reply.seconds
            if workarounds is None:
                ways += reply.workarounds[1:]
        return []

    def cannot_show(self, value: Value) -> bool:
        """Returns whether the runtime keeps this inner value in a form of its own, which cannot be converted."""
        shapes = self.reference.plan.first
        is_hidden = self.quirks.hides_quantised_values and not value.is_output and shapes.type(value).dtype in BYTES
        return is_hidden and not scale_and_zero_point(value, shapes)

    def _ask(self, case: ProbeCase, workarounds: list[str] | None) -> Reply:
        request = {
            "model": str(case.path),
            "feeds": self.fitted(case).feeds,
            "outputs": [case.name_of(value) for value in case.outputs],
            "prefix": str(self.reference.scratch.new_path()),
            "workarounds": workarounds,
            "settings": self.settings,
            "whole": case.is_whole,
        }
        return self.worker.ask(request, self.reference.options.timeout, self.budget)

    def _observation(self, case: ProbeCase, reply: Reply, workarounds: list[str]) -> Passed | Failed:
        with _deleting_outputs(reply):
            outcome = self._outcome(self.fitted(case), reply, workarounds)
        what = "the whole model" if case.is_whole else f"{len(case.nodes)} nodes"
        if isinstance(outcome, Failed):
            _log.debug("%s: %s on %s: %s", what, outcome.effect, outcome.sample or outcome.stage, outcome.message)
        else:
            _log.debug("%s: passed %d samples, %d values", what, len(outcome.samples), len(outcome.compared))
        return replace(outcome, workarounds=tuple(workarounds), seconds=min(reply.seconds[:2], default=None))

    def _outcome(self, case: ProbeCase, reply: Reply, workarounds: list[str]) -> Passed | Failed:
        samples, failure = tuple(case.samples), reply.failure
        ran = samples[: failure.index if failure else len(reply.outputs)]
        agreed: list[_Agreement] = []
        for index, (sample, runs) in enumerate(zip(ran, reply.outputs, strict=False)):
            compared = list(self._compare_sample(case, sample, runs, workarounds))
            if compared and (mismatch := compared[-1])[1].message:
                value, difference = mismatch
                return Failed(
                    stage="run", effect="wrong", message=f"{value.name!r} {difference.message}", value=value,
                    error=difference.error, sample=sample, right=samples[:index], ran=ran,
                    before=_passed(samples[:index], agreed, reply),
                )  # fmt: skip
            agreed += [(value, difference) for value, difference in compared if value not in self.reference.random]
        # A runtime may refuse an input that is not valid. Those come after the valid ones.
        if not failure or (ran and failure.stage == "run" and self.reference.undefined(samples[failure.index])):
            return _passed(ran, agreed, reply)
        return Failed(
            stage=failure.stage, effect=failure.effect, message=failure.message, right=ran, ran=ran,
            sample=samples[failure.index] if failure.stage == "run" else None, before=_passed(ran, agreed, reply),
        )  # fmt: skip

    def _compare_sample(
        self, case: ProbeCase, sample: Sample, runs: list[list[str | None]], workarounds: list[str]
    ) -> Iterator[_Agreement]:
        """Yields each value that could be compared, up to and including the first mismatch."""
        inspect = partial(self._inspect, case, sample, workarounds)
        judge = self.reference.judge(sample, self.tolerance, inspect, case.nodes, case.outputs)
        for files in runs:
            for value, file in zip(case.outputs, [*files, *[None] * len(case.outputs)], strict=False):
                if difference := self._difference(case, sample, judge, value, file):
                    yield value, difference
                    if difference.message:
                        return

    def _difference(
        self, case: ProbeCase, sample: Sample, judge: Judge, value: Value, file: str | None
    ) -> Difference | None:
        """Returns None if there is nothing to compare with, and an error of NaN if rounding alone decides the value."""
        if self.cannot_show(value) or (expected := self.reference.expected(value, sample)) is None:
            return None
        if not file:
            return Difference(np.inf, "is missing")
        actual = case.read(value, file)
        if value in self.reference.random:
            return compare(np.zeros_like(expected), np.zeros_like(actual), self.tolerance)
        difference = judge.judge(value, expected, actual)
        # A subgraph starts from exact values, so only the whole model can amplify rounding that far.
        if difference.message and case.is_whole and judge.is_chaotic(value, expected, actual):
            return None if sample.is_guess else Difference(np.nan)
        return difference

    def _inspect(self, case: ProbeCase, sample: Sample, workarounds: list[str], values: Sequence[Value]) -> Arrays:
        """Runs the case's nodes again, with these values as further outputs."""
        shown = [value for value in values if not self.cannot_show(value)]
        if set(shown) <= set(case.outputs):
            feeds = case.feeds[list(case.samples).index(sample)]
            return self.arrays(replace(case, samples=[sample], feeds=[feeds]), workarounds)
        builder = SubgraphBuilder(self.reference, self.quirks, case.removed)
        opened = builder.build(case.nodes, [sample], watched=shown, name="inspected.onnx")
        seen = self.arrays(opened, workarounds) if opened else {}
        return {value: array for value, array in seen.items() if value in shown}


def _is_within(sample: Sample, largest: dict[str, list[int]]) -> bool:
    return all(np.less_equal(sample.shapes.sizes[name], sizes).all() for name, sizes in largest.items())


@contextmanager
def _deleting_outputs(reply: Reply) -> Iterator[None]:
    try:
        yield
    finally:
        for file in (file for runs in reply.outputs for files in runs for file in files if file):
            Path(file).unlink(missing_ok=True)


def _passed(samples: tuple[Sample, ...], agreed: list[_Agreement], reply: Reply) -> Passed:
    undecided = {value for value, difference in agreed if np.isnan(difference.error)}
    agreed = [(value, difference) for value, difference in agreed if value not in undecided]
    explained = [(difference.error, value, difference.bound) for value, difference in agreed if difference.bound]
    bound = None
    if explained:
        error, value, reason = max(explained, key=lambda entry: entry[0])
        size = f"by up to {error:.1e}" if np.isfinite(error) else "in its size or by an infinity"
        bound = f"{value.name!r} differs {size}, and rounding explains it: {reason}"
    return Passed(
        samples=samples,
        compared=frozenset(value for value, _ in agreed),
        suspect=frozenset(value for value, difference in agreed if difference.is_suspect),
        error=max((difference.error for _, difference in agreed), default=None),
        bound=bound,
        repeats=_repeats(samples, reply),
        recipe=tuple(reply.notes),
    )


def _repeats(samples: tuple[Sample, ...], reply: Reply) -> tuple[float, ...]:
    """A run at new sizes also allocates memory, so its time says little."""
    if len(reply.seconds) != len(samples):
        return ()
    return tuple(
        reply.seconds[k]
        for k in range(1, len(samples))
        if samples[k].shapes is samples[k - 1].shapes is samples[0].shapes
    )


def _progress(outcome: Passed | Failed) -> tuple[int, int]:
    return (len(outcome.right), _HOW_FAR[outcome.effect]) if isinstance(outcome, Failed) else (2**31, 0)
