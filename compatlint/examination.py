"""Takes one model through validation, prediction and probing, for any number of targets."""

from __future__ import annotations

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.errors import RuntimeUnavailableError, UsageError
from compatlint.model.graph import InvalidModelError, Node, Value
from compatlint.model.identity import assign_fingerprints, node_ref
from compatlint.model.load import load
from compatlint.model.sizes import SizePlan, plan_sizes
from compatlint.model.validate import validate
from compatlint.options import Options, did_you_mean
from compatlint.predict.engine import Prediction, Predictor
from compatlint.predict.outlook import mark_where_faults_end
from compatlint.predict.rulebook import STANDARD, load_rulebook
from compatlint.probe.inputs import read_inputs
from compatlint.repair.offers import offer_fixes
from compatlint.repair.suggestion import suggest_commands
from compatlint.results import SEVERITIES, Finding, Result
from compatlint.runtimes.pool import Pool, Resolved
from compatlint.targets import Target, find_backend

if TYPE_CHECKING:
    import numpy as np

    from compatlint.probe.reference import Reference


@dataclass
class Assessment:
    result: Result
    predictions: list[Prediction] = field(default_factory=list)


class Examination(ExitStack):
    """Loading happens here, and raises UnreadableModelError or UsageError. Leaving the block deletes scratch files."""

    def __init__(self, path: str, options: Options, pool: Pool) -> None:
        super().__init__()
        self.path, self.options, self.pool = path, options, pool
        self.model = load(Path(path))
        self.invalid: Finding | None = None
        plan = None
        try:
            self.real = self._real_inputs()
            plan = plan_sizes(self.model, options, {name: array.shape for name, array in self.real.items()})
            validate(self.model, plan)
            self.plan = plan
        except InvalidModelError as error:
            self.invalid = _invalid(error, plan)

    def _real_inputs(self) -> dict[str, np.ndarray]:
        if not self.options.inputs:
            return {}
        arrays, names = read_inputs(self.options.inputs), [str(value.name) for value in self.model.graph.inputs]
        for name in arrays:
            if name not in self.model.graph.values:
                raise UsageError(
                    f"{self.options.inputs} holds {name!r}, and the model's inputs are {', '.join(map(repr, names))}."
                    + did_you_mean(name, names)
                )
        return {name: array for name, array in arrays.items() if name in names}

    @cached_property
    def scratch(self) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="compatlint-")))

    @cached_property
    def reference(self) -> Reference:
        from compatlint.probe.reference import Reference

        return Reference(self.plan, self.real, self.options, self.pool.reference, self.scratch)

    def compute(self, value: Value) -> np.ndarray | None:
        import numpy as np

        self.reference.run()
        self.reference.fetch([value])
        file = self.reference.trials[0].files[value] if self.reference.trials else None
        return np.load(file) if file else None

    def forget_values(self) -> None:
        """Frees the disk space that probing took. A later probe starts afresh."""
        self.close()
        for name in ("scratch", "reference"):
            vars(self).pop(name, None)

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {node.path: node for node in self.model.nodes}

    def assess(self, resolved: Resolved) -> Assessment:
        target = resolved.target
        result = Result(model=self.path, target=target.name, notes=list(target.notes))
        assessment = Assessment(result)
        if self.invalid:
            result.verdict, result.findings = "invalid", [replace(self.invalid)]
            assign_fingerprints(result.findings, {})
            return assessment
        result.shapes = [shapes.sizes for shapes in self.plan.tried]
        result.notes += self.plan.notes
        assessment.predictions = offer_fixes(self.predict(target), self.plan)
        result.findings = [prediction.finding for prediction in assessment.predictions]
        missing = resolved.missing
        if resolved.worker:
            try:
                self._probe(resolved, assessment)
            except RuntimeUnavailableError as error:
                missing = f"{target.backend.title} does not run: {error}"
        if missing:
            self._do_without(target, missing, result)
        mark_where_faults_end(assessment.predictions, target, self.plan, self.options.rule_folders)
        self._conclude(result)
        return assessment

    def predict(self, target: Target) -> list[Prediction]:
        if not self.options.use_rules:
            return []
        book = load_rulebook(target.backend.name, self.options.rule_folders)
        return Predictor(book, target.version, self.plan, has_plugins=bool(self.options.plugins)).predict()

    def _probe(self, resolved: Resolved, assessment: Assessment) -> None:
        from compatlint.probe.bench import Bench
        from compatlint.probe.investigation import Investigation

        assert resolved.worker
        backend, result = resolved.target.backend, assessment.result
        about = resolved.worker.about()
        bench = Bench(resolved.worker, backend.evidence == "executed", self.reference, self.options)
        book = load_rulebook(backend.name, self.options.rule_folders)
        investigation = Investigation(bench, resolved.target, book, assessment.predictions, self.pool.progress)
        investigation.run()
        result.runtime, result.device = f"{backend.title} {about['version']}", about["device"]
        result.evidence, result.error = investigation.evidence, investigation.undecided
        result.findings += investigation.discovered
        result.notes += (self.reference.notes if bench.executes else []) + investigation.notes
        result.shapes = [trial.shapes.sizes for trial in self.reference.trials]

    def _do_without(self, target: Target, missing: str, result: Result) -> None:
        if self.options.probe == "always" or not self.options.use_rules:
            result.error = f"a probe is required, but {missing}"
        elif target.backend.probe:
            result.fallback = missing
            result.notes.append(f"Checked by rules alone: {missing.rstrip('. ')}.")
            if target.backend.second_opinion:
                self._add_second_opinion(Target(find_backend(target.backend.second_opinion)), result)

    def _add_second_opinion(self, relative: Target, result: Result) -> None:
        """What a related runtime does is worth knowing, but confirms nothing and decides no verdict."""
        resolved = self.pool.resolve(relative, replace(self.options, python=None, offline=True))
        other = self.assess(resolved).result if resolved.worker else None
        if not other or not other.runtime:
            return
        label = f"Second opinion from {other.runtime}, a different runtime"
        refused = {f.node and f.node.path: f for f in other.errors if f.status == "confirmed"}
        result.notes.append(f"{label}: it {'does not build' if refused else 'builds'} this model.")
        for finding in result.errors:
            if same := refused.get(finding.node and finding.node.path):
                finding.observed = f"{label}: {same.observed}"
        known = {finding.node and finding.node.path for finding in result.errors}
        for path, finding in refused.items():
            if path not in known:
                message = f"second opinion: {other.runtime} fails here ({finding.message})"
                result.findings.append(replace(finding, severity="note", status="predicted", message=message, fix=None))

    def _conclude(self, result: Result) -> None:
        def position(finding: Finding) -> int:
            return self.nodes[finding.node.path].order if finding.node else -1

        if result.findings:
            result.findings.sort(key=position)
            assign_fingerprints(result.findings, self.nodes)
            result.findings.sort(key=lambda finding: SEVERITIES.index(finding.severity))
        for finding in result.findings:
            finding.suppressed = next(
                (i.reason for i in self.options.ignores if i.covers(finding, result.target)), None
            )
        suggest_commands(result, self.options)
        result.verdict = "unknown" if result.error else "incompatible" if result.errors else "compatible"


def _invalid(error: InvalidModelError, plan: SizePlan | None) -> Finding:
    rule = load_rulebook(STANDARD).rules[error.rule].rule
    node = node_ref(error.node, plan.first if plan else None) if error.node else None
    return Finding(
        rule=rule.id, severity="error", effect="load", node=node, message=str(error), title=rule.title,
        remedy=rule.remedy.strip(),
    )  # fmt: skip
