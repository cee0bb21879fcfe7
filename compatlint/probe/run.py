"""Runs one specimen on the target, and says what was seen."""

from __future__ import annotations

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from onnx import TensorProto

from compatlint.budget import Budget
from compatlint.inputs.samples import Sample
from compatlint.model.graph import Value
from compatlint.numerics.compare import GROSS, Difference, Tolerance
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.subgraphs import ProbeCase, whole_model
from compatlint.reference.values import Reference
from compatlint.runtimes.worker import Reply, Worker
from compatlint.targets import Target

_log = logging.getLogger(__name__)
_HOW_FAR = {"load": 0, "timeout": 1, "crash": 2, "run": 3, "wrong": 4}
_PARALLEL_BYTES = 1 << 30  # a larger model is not held in two processes at once


class TargetRunner:
    """One target, watched against one reference. It knows no rule, and blames no node."""

    def __init__(self, worker: Worker, target: Target, reference: Reference, budget: Budget) -> None:
        self.worker, self.target, self.reference, self.budget = worker, target, reference, budget
        self.quirks, self.executes = target.backend.quirks, worker.about(budget).executes
        options = reference.options
        tolerance = options.tolerance or max(reference.tolerance, self.quirks.tolerance, target.runs_as.tolerance)
        self.standard = Tolerance(tolerance, self.quirks.pads_ranks, self.quirks.changes_types)
        self.settings = {name: options.settings[name] for name in target.backend.settings}

    def fitted(self, case: ProbeCase) -> ProbeCase:
        """Without the samples at later sizes, where the runtime takes only one."""
        if not self.quirks.runs_one_size:
            return case
        kept = [k for k, sample in enumerate(case.samples) if sample.shapes is self.reference.samples[0].shapes]
        return replace(case, samples=[case.samples[k] for k in kept], feeds=[case.feeds[k] for k in kept])

    def observe_whole(self) -> Passed | Failed:
        if not self.executes:
            return self.observe(whole_model(self.reference))
        bet, early = whole_model(self.reference), None
        if self.reference.model.size < _PARALLEL_BYTES:
            # The target runs meanwhile, on the bet that the reference keeps these samples.
            threads = ThreadPoolExecutor(1)
            pending = threads.submit(self._ask, bet, None)
            threads.shutdown(wait=False)
            try:
                self.reference.run()
            except Exception:
                pending.exception()  # the worker serves the next model, so it must not be left in mid-answer
                raise
            early = pending.result()
        self.reference.run()
        case = whole_model(self.reference)
        return self.observe(case, early if case.feeds == bet.feeds else None)

    def observe(self, case: ProbeCase, reply: Reply | None = None) -> Passed | Failed:
        """The best outcome over the runtime's workarounds for passing inputs. `reply` is one that is already in."""
        reply = reply or self._ask(case, None)
        usual, *others = reply.workarounds
        best = self._judge(case, reply, usual)
        for workarounds in others:
            if isinstance(best, Failed) and best.has_loaded and best.effect != "timeout":
                best = max(best, self.observe_with(case, workarounds), key=_progress)
        return best

    def observe_with(self, case: ProbeCase, workarounds: list[str]) -> Passed | Failed:
        return self._judge(case, self._ask(case, workarounds), workarounds)

    def _ask(self, case: ProbeCase, workarounds: list[str] | None) -> Reply:
        request = {
            "model": str(case.path),
            "feeds": self.fitted(case).feeds,
            "outputs": [value.name for value in case.outputs],
            "prefix": str(self.reference.scratch.new_path()),
            "workarounds": workarounds,
            "settings": self.settings,
            "whole": case.is_whole,
        }
        return self.worker.ask(request, self.reference.options.timeout, self.budget)

    def _judge(self, case: ProbeCase, reply: Reply, workarounds: list[str]) -> Passed | Failed:
        try:
            outcome = self._outcome(self.fitted(case), reply)
        finally:
            for file in (file for runs in reply.outputs for files in runs for file in files if file):
                Path(file).unlink(missing_ok=True)
        what = "the whole model" if case.is_whole else f"{len(case.nodes)} nodes"
        if isinstance(outcome, Failed):
            _log.debug("%s: %s on %s: %s", what, outcome.effect, outcome.sample or outcome.stage, outcome.message)
        else:
            _log.debug("%s: passed %d samples, %d values", what, len(outcome.samples), len(outcome.compared))
        return replace(outcome, workarounds=tuple(workarounds), seconds=min(reply.seconds[:2], default=None))

    def _outcome(self, case: ProbeCase, reply: Reply) -> Passed | Failed:
        samples, failure = tuple(case.samples), reply.failure
        ran = samples[: failure.index if failure else len(reply.outputs)]
        agreed: list[tuple[Value, Difference]] = []
        for index, (sample, runs) in enumerate(zip(ran, reply.outputs, strict=False)):
            for files in runs:
                for value, file in zip(case.outputs, [*files, *[None] * len(case.outputs)], strict=False):
                    difference = self._difference(case, sample, value, file)
                    if difference and difference.message:
                        return Failed(
                            stage="run", effect="wrong", message=f"{value.name!r} {difference.message}", value=value,
                            error=difference.error, sample=sample, right=samples[:index], ran=ran,
                        )  # fmt: skip
                    if difference and value not in self.reference.random:
                        agreed.append((value, difference))
        if failure:
            culprit = samples[failure.index] if failure.stage == "run" else None
            return Failed(
                stage=failure.stage, effect=failure.effect, message=failure.message, sample=culprit, right=ran, ran=ran
            )
        return Passed(
            samples=ran,
            compared=frozenset(value for value, _ in agreed),
            suspect=frozenset(value for value, difference in agreed if difference.is_suspect),
            error=max((difference.error for _, difference in agreed), default=None),
            recipe=tuple(reply.notes),
        )

    def _difference(self, case: ProbeCase, sample: Sample, value: Value, file: str | None) -> Difference | None:
        """None where nothing could be compared."""
        if self.reference.problem or not sample.files.get(value) or self.cannot_show(value):
            return None
        if not file:
            return Difference(np.inf, "is missing")
        actual = np.load(file)
        difference = self.reference.difference(value, sample, actual, self.standard)
        if not difference or not difference.message or not np.isfinite(difference.error):
            return difference
        # A small cut starts from exact values, so only the whole model can blow rounding up to a gross error.
        is_gross = difference.error > GROSS
        if (is_gross and not case.is_whole) or self.reference.beyond_noise(value, sample, actual, self.standard):
            return difference
        return None if is_gross else Difference(difference.error, is_suspect=True)

    def cannot_show(self, value: Value) -> bool:
        is_byte = self.reference.plan.first.type(value).dtype in (TensorProto.INT8, TensorProto.UINT8)
        return is_byte and not value.is_output and self.quirks.hides_quantised_values


def _progress(outcome: Passed | Failed) -> tuple[int, int]:
    return (len(outcome.right), _HOW_FAR[outcome.effect]) if isinstance(outcome, Failed) else (2**31, 0)
