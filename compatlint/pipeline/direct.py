"""Runs a whole model on a runtime, with no rule and no search: what the rules themselves are measured by."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from compatlint.budget import Budget
from compatlint.errors import RuntimeUnavailableError
from compatlint.inputs.sizes.choose import plan_valid
from compatlint.inputs.user_inputs import read_user_inputs
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.probe.run import TargetRunner
from compatlint.reference.values import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch
from compatlint.targets import Target


@contextmanager
def opened(path: Path, options: Options, pool: Pool) -> Iterator[Reference]:
    """Raises InvalidModelError or CompatlintError. Nothing runs until the reference is asked."""
    model = load(path)
    given = read_user_inputs(model, options)
    plan = plan_valid(model, options, given.shapes)
    with closing(Scratch()) as scratch:
        yield Reference(plan, given, options, pool.reference, scratch, Budget())


def observer_for(reference: Reference, target: Target, pool: Pool) -> TargetRunner:
    resolved = pool.resolve(target, reference.options)
    if not resolved.worker:
        raise RuntimeUnavailableError(resolved.missing)
    return TargetRunner(resolved.worker, resolved.target, reference, Budget())
