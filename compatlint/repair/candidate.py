"""A rewritten model on disk, and the way in which the repair has one checked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import Model, load
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.reference.reference import Reference
from compatlint.reference.repaired import RepairedReference
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError
from compatlint.results import Finding, Result
from compatlint.scratch import Scratch


class Checker(Protocol):
    """Checks a candidate on the targets of a run. Both methods give one entry for each target."""

    def predict(self, plan: SizePlan, at: Sequence[Shapes] = ()) -> list[list[Finding]]:
        """Applies the rules alone, which is quick: at the plan's sizes, or else at those given."""

    def check(self, reference: Reference) -> list[Result]:
        """Checks as the original was checked, on the real runtimes where they are at hand."""


@dataclass(frozen=True)
class Flaw:
    """Why a rewritten model cannot be used."""

    reason: str


@dataclass(frozen=True, eq=False)
class Candidate:
    """A model that the search has reached. `scratch` holds its file and its values; the original has none."""

    reference: Reference
    scratch: Scratch | None = None

    @property
    def plan(self) -> SizePlan:
        """The model with its sizes."""
        return self.reference.plan

    def editor(self) -> GraphEditor:
        """Returns a new editor of this model."""
        return GraphEditor(self.plan, self.reference.options, self.reference.constant)

    def discard(self) -> None:
        """Deletes the candidate's files."""
        if self.scratch:
            self.scratch.close()


def inputs_with_defaults(model: Model) -> list[str]:
    """Returns the names of the inputs that have a default value."""
    return sorted(name for name, value in model.graph.values.items() if value.is_overridable)


def _saved(editor: GraphEditor, path: Path) -> Model:
    """Writes the edited model and opens it, with the same inputs marked as having a default."""
    editor.save(path)
    model, defaults = load(path), set(inputs_with_defaults(editor.model))
    if not defaults.issuperset(inputs_with_defaults(model)):
        # What is left of a list of all weights would pass for inputs of the caller's.
        editor.unlist_weights()
        editor.save(path)
        model = load(path)
    for info in model.proto.graph.input:
        model.graph.values[info.name].is_overridable = info.name in defaults
    return model


def save_candidate(editor: GraphEditor, original: Reference) -> Candidate | Flaw:
    """Writes the edited model to a scratch folder, and opens it again."""
    scratch, given = Scratch(original.scratch), original.sampler.user_inputs
    try:
        plan = plan_and_validate(_saved(editor, scratch.folder / "model.onnx"), original.options, given.shapes)
    except (NotApplicableError, InvalidModelError) as error:
        scratch.close()
        return Flaw(f"it is invalid: {error}" if isinstance(error, InvalidModelError) else "it could not be converted")
    return Candidate(RepairedReference(plan, original, Scratch(scratch)), scratch)
