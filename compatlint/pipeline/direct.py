"""Runs a whole model on a runtime, with no rule and no search: what the rules themselves are measured by."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from compatlint.budget import Budget
from compatlint.errors import RuntimeUnavailableError
from compatlint.model.load import load
from compatlint.model.opening import plan_valid
from compatlint.options import Options
from compatlint.probe.given import read_given
from compatlint.probe.observe import Observer
from compatlint.probe.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch
from compatlint.targets import Target


@contextmanager
def opened(path: Path, options: Options, pool: Pool) -> Iterator[Reference]:
    """Raises InvalidModelError or CompatlintError. Nothing runs until the reference is asked."""
    model = load(path)
    given = read_given(model, options)
    plan = plan_valid(model, options, given.shapes)
    with closing(Scratch()) as scratch:
        yield Reference(plan, given, options, pool.reference, scratch, Budget())


def observer_for(reference: Reference, target: Target, pool: Pool) -> Observer:
    resolved = pool.resolve(target, reference.options)
    if not resolved.worker:
        raise RuntimeUnavailableError(resolved.missing)
    return Observer(resolved.worker, resolved.target, reference, Budget())
