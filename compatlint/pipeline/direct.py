"""Runs a whole model on a runtime, with no rule and no search. The rules themselves are measured by this."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from compatlint.budget import Budget
from compatlint.errors import RuntimeUnavailableError
from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.inputs.user_inputs import read_user_inputs
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.probe.run import TargetRunner
from compatlint.reference.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch
from compatlint.targets import Target


@contextmanager
def opened(path: Path, options: Options, pool: Pool, budget: Budget | None = None) -> Iterator[Reference]:
    """Opens a model, and gives its reference. Raises InvalidModelError or CompatlintError."""
    model = load(path)
    given = read_user_inputs(model, options)
    plan = plan_and_validate(model, options, given.shapes)
    with closing(Scratch()) as scratch:
        yield Reference(plan, given, options, pool.reference, scratch, budget or Budget())


def runner_for(reference: Reference, target: Target, pool: Pool) -> TargetRunner:
    """Returns a runner on the real runtime. Raises RuntimeUnavailableError if that cannot be had."""
    resolved = pool.resolve(target, reference.options)
    if not resolved.worker:
        raise RuntimeUnavailableError(resolved.missing)
    return TargetRunner(resolved.worker, resolved.target, reference, Budget())
