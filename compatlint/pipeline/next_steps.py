"""Works out what the user should do about one model, best first: a repair, a later version, another export, a cut."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from compatlint.discovery import FIXED_SUFFIX, canonical
from compatlint.model.shapes.plan import SizePlan
from compatlint.pipeline.assessment import predictor_for
from compatlint.plural import count
from compatlint.predict.engine import Prediction
from compatlint.repair.advice.commands import Additions, Commands
from compatlint.repair.advice.cut import Cut, advise_cut
from compatlint.repair.advice.reexport import advise_export
from compatlint.repair.advice.upgrade import first_clean_version
from compatlint.results import Finding, NextStep, Result
from compatlint.targets import Target

if TYPE_CHECKING:
    from compatlint.repair.conflicts import Conflict
    from compatlint.repair.stage import Leads

_MAX_TARGETS = 4  # a longer list is a survey of versions, and one file is unlikely to ship to them all


@dataclass(frozen=True)
class Advisor:
    """Advises on one model. `results`, `targets` and `predictions` have one entry for each target."""

    plan: SizePlan
    commands: Commands
    results: Sequence[Result]
    targets: Sequence[Target]
    predictions: Sequence[Sequence[Prediction]]

    def after_check(self) -> list[Result]:
        """Returns the results of a plain check with their next steps, and the fix command on each finding."""
        results = [replace(result, findings=[*map(_without_refuted_fix, result.findings)]) for result in self.results]
        concerned = [result for result in results if _errors(result)] or results
        chosen = concerned[-1:] if self._is_survey else results
        errors = [error for result in chosen for error in _errors(result)]
        warnings = [f for result in chosen for f in result.findings if f.counts and f.severity == "warning"]
        # Only an error is worth pinning sizes or making an assumption for.
        covered = [*filter(_may_be_fixed, errors), *(f for f in warnings if _may_be_fixed(f) and not _flags(f))]
        additions = self._additions(covered, chosen)
        steps = list(self._repair_steps(errors, covered, additions))
        left = [error for error in errors if not _may_be_fixed(error)]
        steps += self._other_ways(self._cut(left), additions, has_leftovers=bool(left))
        results = [self._with_commands(result, covered, additions) for result in results]
        return [replace(r, next=steps) if _errors(r) or not errors else r for r in results]

    def after_fix(self, leads: Leads) -> list[Result]:
        """Returns the results of `--fix` with their next steps. `leads` is what the search learned of what it left."""
        failing = [result for result in self.results if result.fixed and result.fixed.verdict == "incompatible"]
        if not failing:
            steps = list(self._keep_written())
            return [replace(result, next=steps) for result in self.results]
        additions = Additions.of_flags(leads.flags, self._inputs)
        steps = [self._separate_files(leads.conflict)] if leads.conflict else []
        if leads.flags:
            text = "More can be fixed." if leads.is_certain else "More may be fixable."
            steps.append(self._fix_step(text, additions))
        others = self._other_ways(leads.cut, additions, has_leftovers=not steps)
        # An exporter decomposes operators as the rewrites do, so its one file would have the same conflict.
        steps += [step for step in others if not (leads.conflict and step.kind == "export")]
        return [replace(result, next=steps) if result in failing else result for result in self.results]

    @property
    def _is_survey(self) -> bool:
        return len(self.results) > _MAX_TARGETS and not self.commands.artifact

    @cached_property
    def _inputs(self) -> list[str]:
        return [str(value.name) for value in self.plan.model.graph.inputs]

    def _additions(self, findings: Sequence[Finding], results: Sequence[Result]) -> Additions:
        additions = Additions.of_flags((flag for finding in findings for flag in _flags(finding)), self._inputs)
        return replace(additions, targets=(results[0].target,)) if self._is_survey else additions

    def _with_commands(self, result: Result, covered: Sequence[Finding], additions: Additions) -> Result:
        """A finding gets the recommended command if that covers it, and otherwise one with the flags that it needs."""
        included = {id(finding) for finding in covered}
        commands: dict[tuple[str, ...] | None, str | None] = {None: self.commands.fix(additions)}

        def with_command(finding: Finding) -> Finding:
            key = None if id(finding) in included else tuple(_flags(finding))
            if key not in commands:
                commands[key] = self.commands.fix(self._additions([finding], [result]))
            return replace(finding, command=commands[key])

        return replace(result, findings=[with_command(f) if _may_be_fixed(f) else f for f in result.findings])

    def _repair_steps(
        self, errors: Sequence[Finding], covered: Sequence[Finding], additions: Additions
    ) -> Iterator[NextStep]:
        reached = sum(finding.severity == "error" for finding in covered)
        if not covered or (errors and not reached):
            return
        if not errors:
            text = f"Repair the model. A safe fix is available for {count(len(covered), 'warning')}."
        elif reached < len(errors):
            text = f"Repair what can be repaired: {reached} of the {len(errors)} errors."
        elif all(error.fix or _flags(error) for error in errors):
            text = "Repair the model. A fix is available for every error."
        else:
            text = "Repair the model. Where no rule names a fix, each rewrite that suits the node is tried."
        if additions.targets:
            text += " Name the version that you ship."
        yield self._fix_step(text, additions)
        if errors and reached == len(errors) and self.commands.invocation.config_file:
            yield from self._keep(additions)

    def _fix_step(self, text: str, additions: Additions) -> NextStep:
        if additions.shapes:
            text += " It needs fixed sizes, so put in the ones that you ship."
        if additions.unsafe:
            text += " It needs unsafe fixes, which are not exact for every input; the repair states its assumptions."
        if self.commands.invocation.is_in_memory:
            text += " Call `compatlint.fix` with the same arguments"
            text += ", and with `shapes` or `unsafe` as needed." if additions.shapes or additions.unsafe else "."
        keys = self.commands.artifact_keys(additions)
        return NextStep(
            kind="fix", text=self._with_place(text, keys), command=self.commands.fix(additions), config=keys
        )

    def _with_place(self, text: str, keys: str | None) -> str:
        if not keys or not (artifact := self.commands.artifact):
            return text
        return f"{text} Set this for {artifact.path} in {self.commands.config_name}, and then run the command."

    def _keep(self, additions: Additions, path: Path | None = None) -> Iterator[NextStep]:
        if not self.commands.artifact and not self.commands.invocation.is_in_memory:
            text = f"Commit the repair, and add this to {self.commands.config_name} so that checks judge it instead."
            yield NextStep(kind="artifact", text=text, config=self.commands.new_artifact(additions, path))

    def _keep_written(self) -> Iterator[NextStep]:
        fixed = self.results[0].fixed
        if fixed and fixed.path and all(r.fixed and r.fixed.verdict == "compatible" for r in self.results):
            is_beside = canonical(fixed.path) != canonical(self.commands.model)
            yield from self._keep(Additions(), Path(fixed.path)) if is_beside else ()

    def _separate_files(self, conflict: Conflict) -> NextStep:
        artifact = self.commands.artifact
        name = f"{Path(artifact.path).stem}.{{target}}.onnx" if artifact else f"{{stem}}.{{target}}{FIXED_SUFFIX}"
        fixed = self.results[0].fixed
        path = Path(artifact.path if artifact else (fixed and fixed.path) or self.commands.model).with_name(name)
        text = (
            f"Write one file for each target. The rewrites for {', '.join(conflict.repaired)} break "
            f"{', '.join(conflict.broken)} ({', '.join(conflict.rules)})."
        )
        keys, command = self.commands.artifact_keys(Additions(), path), self.commands.fix(Additions(), path)
        return NextStep(kind="separate", text=self._with_place(text, keys), command=command, config=keys)

    def _other_ways(self, cut: Cut | None, additions: Additions, *, has_leftovers: bool) -> Iterator[NextStep]:
        failing = [k for k, result in enumerate(self.results) if (result.fixed or result).verdict == "incompatible"]
        if not self._is_survey:  # a survey's own summary names the versions that work
            yield from (step for k in failing for step in self._upgrade(self.targets[k], self.results[k]))
        predicted = [p for k in failing for p in self._standing_predictions(k)]
        if recipe := advise_export(self.plan, predicted, sum(len(_errors(self.results[k])) for k in failing)):
            yield NextStep(kind="export", text=recipe)
        if cut:
            additions = replace(additions, outputs=cut.outputs)
            keys, command = self.commands.artifact_keys(additions), self.commands.fix(additions)
            yield NextStep(kind="cut", text=self._with_place(cut.description, keys), command=command, config=keys)
        elif has_leftovers:
            text = "Change the model where no fix is available. Each cause has its advice, and `-v` shows it all."
            yield NextStep(kind="manual", text=text)

    def _standing_predictions(self, index: int) -> list[Prediction]:
        standing = {(finding.rule, finding.node) for finding in _errors(self.results[index])}
        return [p for p in self.predictions[index] if (p.finding.rule, p.finding.node) in standing]

    def _upgrade(self, target: Target, result: Result) -> Iterator[NextStep]:
        def predicted(candidate: Target) -> Iterator[Finding]:
            if self.commands.options.use_rules:
                yield from (p.finding for p in predictor_for(self.plan, candidate, self.commands.options))

        later = first_clean_version(target, _errors(result), predicted) if _errors(result) else None
        # This run has shown more than the rules can about a version that was one of its targets.
        if later and later.identity not in {each.identity for each in self.targets} and not self.commands.artifact:
            which = "the first version with" if later.backend.name == target.backend.name else "its successor, with"
            text = f"Move to {later.backend.title} {later.asked}, {which} no known problem."
            yield NextStep(kind="upgrade", text=text, command=self.commands.check(later.name))

    def _cut(self, left: Sequence[Finding]) -> Cut | None:
        nodes = [self.plan.model.by_path[f.node.path] for f in left if f.node and f.category != "precision"]
        return advise_cut(self.plan, nodes) if nodes and len(nodes) == len(left) else None


def _errors(result: Result) -> list[Finding]:
    return [finding for finding in result.errors if finding.counts]


def _flags(finding: Finding) -> list[str]:
    return finding.unfixed.flags if finding.unfixed else []


def _without_refuted_fix(finding: Finding) -> Finding:
    return replace(finding, fix=None, unfixed=None) if finding.status == "refuted" else finding


def _may_be_fixed(finding: Finding) -> bool:
    is_unexplained = finding.node is not None and finding.category == "unpredicted"
    has_a_lead = bool(finding.fix or _flags(finding) or is_unexplained)
    return has_a_lead and finding.effect != "usage" and finding.status != "refuted"
