"""The reference for a repaired model."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from compatlint.inputs import validity
from compatlint.inputs.samples import Sample
from compatlint.inputs.selection import Selection
from compatlint.inputs.sizes.edge_cases import unseen_shapes
from compatlint.model.graph import Value
from compatlint.model.shapes.plan import SizePlan
from compatlint.reference.reference import Reference
from compatlint.scratch import Scratch


class RepairedReference(Reference):
    """Takes the original model's samples, so that one run serves both the verification and the probe."""

    def __init__(self, plan: SizePlan, original: Reference, scratch: Scratch) -> None:
        options, runner = replace(original.options, repro=None), original.runner
        super().__init__(plan, original.sampler.user_inputs, options, runner.worker, scratch, runner.budget)
        self._original = original

    @cached_property
    def counterparts(self) -> dict[Sample, Sample]:
        """Each sample of the original, and one at a size that no rewrite saw, with the same sample for this model."""
        samples = [*self._original.samples, *self._at_an_unseen_size()]
        return {sample: self.sampler.carried_over(sample) for sample in sorted(samples, key=lambda s: s.is_guess)}

    def undefined(self, sample: Sample) -> frozenset[Value]:
        """Returns the values that the original leaves open on this sample, and those computed from them."""
        if self._original.problem:
            return super().undefined(sample)
        if (theirs := next((each for each, ours in self.counterparts.items() if ours is sample), None)) is None:
            return frozenset()
        kept = (self.model.graph.values.get(value.name) for value in self._original.undefined(theirs))
        return validity.values_after(value.producer for value in kept if value and value.producer)

    def _select(self) -> Selection:
        if self._original.problem:
            return super()._select()
        original = self._original.selection
        return Selection(list(self.counterparts.values()), original.distribution, unfinished=original.unfinished)

    def _at_an_unseen_size(self) -> list[Sample]:
        original = self._original
        user_inputs, distribution = original.sampler.user_inputs, original.selection.distribution
        sizes = [] if user_inputs.shapes else unseen_shapes(original.plan, self.model)
        samples = [original.sampler.make(shapes, distribution, user_inputs.first) for shapes in sizes]
        refused = original.compute_outputs(samples)
        ran = [sample for sample in samples if sample not in refused]
        broken = original.broken_requirements(ran)
        return [sample for sample in ran if sample not in broken]
