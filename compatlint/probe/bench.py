"""Runs one specimen on the target and judges what comes back."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from compatlint.model.graph import Value
from compatlint.model.sizes import describe
from compatlint.options import Options
from compatlint.probe.compare import Difference, compare
from compatlint.probe.cut import Specimen
from compatlint.probe.reference import Reference, Trial
from compatlint.runtimes.worker import Failure, Reply, Worker

_HOW_FAR = {"load": 0, "timeout": 1, "crash": 2, "run": 3, "wrong": 4}


@dataclass
class Outcome:
    """`aids` are what the inputs needed, such as a cast."""

    failure: Failure | None = None
    aids: list[str] = field(default_factory=list)

    @property
    def signature(self) -> str:
        """Equal for two failures with one cause, whatever names and sizes they mention."""
        if not self.failure:
            return ""
        if self.failure.effect in ("load", "run"):
            words = re.sub(r"'[^']*'|\"[^\"]*\"|\[[^\]]*\]|\([^)]*\)|(?<![:\d])\d+", "", self.failure.words)
            return f"{self.failure.effect}: {words}"
        return "wrong" if self.failure.effect == "wrong" else f"{self.failure.effect}: {self.failure.stage}"


class Bench:
    def __init__(self, worker: Worker, executes: bool, reference: Reference, options: Options) -> None:
        self.worker, self.executes, self.reference, self.options = worker, executes, reference, options

    def attempt(self, specimen: Specimen, first: Reply | None = None) -> Outcome:
        """The best outcome over the probe's ways of passing inputs. `first` is a reply that is already in."""
        reply = first or self.ask(specimen, None)
        best = self._judge(specimen, reply, reply.ways[0])
        for aids in reply.ways[1:]:
            if best.failure and best.failure.stage != "load" and best.failure.effect != "timeout":
                best = max(best, self.attempt_with(specimen, aids), key=_progress)
        return best

    def attempt_with(self, specimen: Specimen, aids: list[str]) -> Outcome:
        return self._judge(specimen, self.ask(specimen, aids), aids)

    def ask(self, specimen: Specimen, aids: list[str] | None) -> Reply:
        request = {
            "model": str(specimen.path),
            # A builder takes every trial's sizes at once.
            "feeds": specimen.feeds if self.executes else specimen.feeds[:1],
            "all_feeds": specimen.feeds,
            "outputs": [value.name for value in specimen.outputs],
            "prefix": str(self.reference.new_path()),
            "aids": aids,
            "plugins": [str(plugin.absolute()) for plugin in self.options.plugins],
        }
        return self.worker.ask(request, self.options.timeout)

    def _judge(self, specimen: Specimen, reply: Reply, aids: list[str]) -> Outcome:
        outcome = Outcome(reply.failure, aids)
        for index, (trial, runs) in enumerate(zip(specimen.trials, reply.outputs, strict=False)):
            differences = [
                (value, difference)
                for files in runs
                for value, file in zip(specimen.outputs, files, strict=False)
                if file and (difference := self._difference(specimen, trial, value, file))
            ]
            for value, difference in differences:
                if difference.words and (not outcome.failure or outcome.failure.trial > index):
                    outcome.failure = Failure("wrong", f"{value.name!r} {difference.words}", index)
        return outcome

    def _difference(self, specimen: Specimen, trial: Trial, value: Value, file: str) -> Difference | None:
        actual = np.load(file)
        Path(file).unlink()
        wanted = trial.files.get(value)
        if not wanted or self.reference.problem:
            return None
        expected = np.load(wanted)
        # Inside a graph, a runtime may keep quantised values in a form of its own.
        if not value.is_output and expected.dtype in (np.int8, np.uint8):
            return None
        if value in self.reference.random:
            expected, actual = np.zeros(expected.shape), np.zeros(actual.shape)
        difference = compare(expected, actual, self.reference.tolerance, self.reference.quantum(value))
        if difference.words and specimen.is_whole and np.isfinite(difference.error):
            return compare(expected, actual, self.reference.tolerance, self.reference.noise[value])
        return difference

    def words(self, failure: Failure) -> str:
        """What the runtime did, and at which sizes if the first ones were fine."""
        if not failure.trial:
            return failure.words
        good, bad = (describe(self.reference.trials[k].shapes.sizes) for k in (0, failure.trial))
        return f"right at {good}, but at {bad}: {failure.words}"


def _progress(outcome: Outcome) -> tuple[int, int]:
    return (outcome.failure.trial, _HOW_FAR[outcome.failure.effect]) if outcome.failure else (2**31, 0)
