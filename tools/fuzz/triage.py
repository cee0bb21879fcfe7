"""Compares the rules with the measured outcomes, and reduces each failure that they miss to a minimal graph."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from compatlint.errors import CompatlintError
from compatlint.inputs.samples import Sample
from compatlint.model.graph import InvalidModelError, Node
from compatlint.pipeline.direct import opened, runner_for
from compatlint.probe.localize import localize, samples_for
from compatlint.probe.observations import Failed, Inconclusive, Observation
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.reference.reference import Reference
from compatlint.results import Finding
from compatlint.runtimes.pool import Pool
from compatlint.targets import Target
from tools.survey.measure import NO_REFERENCE, options_for, read_outcomes
from tools.survey.score import predicted_errors, totals


@dataclass
class Triage:
    """How the rules did on one target. `missed` maps each such model to its minimal graph."""

    pairs: int = 0
    caught: int = 0
    missed: dict[Path, Path] = field(default_factory=dict)
    false_alarms: dict[Path, list[Finding]] = field(default_factory=dict)

    def __str__(self) -> str:
        return totals(self.pairs, self.caught, len(self.missed), len(self.false_alarms))


def triage(models: list[Path], targets: Sequence[Target], pool: Pool, *, reduces: bool) -> dict[str, Triage]:
    """Scores the rules on measured models of one folder. Unless it `reduces`, a missed model stands for itself."""
    outcomes = {target.name: read_outcomes(models[0].parent, target.name) for target in targets}
    results = {target.name: Triage() for target in targets}
    for model in models:
        if not (measured := [target for target in targets if outcomes[target.name][model.stem][0] != NO_REFERENCE]):
            continue
        with opened(model, options_for(model), pool) as reference:
            for target in measured:
                result, errors = results[target.name], predicted_errors(reference, target)
                result.pairs += 1
                if outcomes[target.name][model.stem][0] == "ok":
                    if errors:
                        result.false_alarms[model] = [error.finding for error in errors]
                elif errors:
                    result.caught += 1
                else:
                    result.missed[model] = _reduced(reference, target, pool) if reduces else model
    return results


def _reduced(reference: Reference, target: Target, pool: Pool) -> Path:
    """Saves the smallest part of the model that fails in the same way, and that the rules miss too."""
    model = reference.model.path
    runner, builder = runner_for(reference, target, pool), SubgraphBuilder(reference, target.backend.quirks)

    def test(nodes: list[Node], samples: Sequence[Sample]) -> Observation:
        case = builder.build(nodes, samples)
        if not case or _is_predicted(case.path, target, pool):
            return Inconclusive("this part cannot show the fault")
        return runner.run(case)

    smallest, failure = model, runner.run_whole()
    nodes = builder.remaining(reference.model.graph.nodes)
    if isinstance(failure, Failed) and (culprit := localize(failure, nodes, builder, test)):
        case = builder.build(culprit.subgraph, samples_for(failure, reference))
        smallest = case.path if case else model
    # Named by content, so that the outcomes kept beside it cannot go stale.
    saved = model.parent / "reduced" / f"{model.stem}-{hashlib.sha256(smallest.read_bytes()).hexdigest()[:6]}.onnx"
    saved.parent.mkdir(exist_ok=True)
    return Path(shutil.copyfile(smallest, saved))


def _is_predicted(model: Path, target: Target, pool: Pool) -> bool:
    with suppress(InvalidModelError, CompatlintError), opened(model, options_for(model), pool) as reference:
        return bool(predicted_errors(reference, target))
    return True
