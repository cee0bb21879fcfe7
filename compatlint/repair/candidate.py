"""A rewritten model on disk, and the way in which the repair has one checked."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Protocol

from compatlint.inputs.sizes.choose import plan_valid
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import load
from compatlint.model.shapes.plan import SizePlan
from compatlint.reference.values import Reference
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError
from compatlint.results import Finding, Result
from compatlint.scratch import Scratch


class Checker(Protocol):
    """Both methods give one entry for each target."""

    def predict(self, plan: SizePlan) -> list[list[Finding]]:
        """By the rules alone, which is quick."""

    def check(self, reference: Reference) -> list[Result]:
        """As the original was checked, on the real runtimes where they are at hand."""


@dataclass(frozen=True)
class Flaw:
    """Why a rewritten model cannot be used."""

    reason: str


@dataclass(frozen=True, eq=False)
class Candidate:
    """`scratch` holds the model, and within it the values of its `reference`. The original has none."""

    reference: Reference
    scratch: Scratch | None = None

    @property
    def plan(self) -> SizePlan:
        return self.reference.plan

    def editor(self) -> GraphEditor:
        return GraphEditor(self.plan, self.reference.options, self.reference.constant)

    def discard(self) -> None:
        if self.scratch:
            self.scratch.close()


def save_candidate(editor: GraphEditor, original: Reference) -> Candidate | Flaw:
    scratch, given = Scratch(original.scratch), original.sampler.given
    try:
        editor.save(scratch.folder / "model.onnx")
        plan = plan_valid(load(scratch.folder / "model.onnx"), original.options, given.shapes)
    except (NotApplicableError, InvalidModelError) as error:
        scratch.close()
        return Flaw(f"it is invalid: {error}" if isinstance(error, InvalidModelError) else "it could not be converted")
    options, runner = replace(original.options, repro=None), original.runner
    reference = Reference(plan, given, options, runner.worker, Scratch(scratch), runner.budget)
    return Candidate(reference, scratch)
