"""Words the reasons for which plain `--fix` leaves a finding."""

from __future__ import annotations

from collections.abc import Iterable

from compatlint import quoting
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.model.shapes.plan import SizePlan
from compatlint.options import Options
from compatlint.repair.errors import NeedsSizesError, NotApplicableError
from compatlint.results import Finding, Unfixed

UNSAFE_FLAG = "--unsafe-fixes"
NO_REWRITE = Unfixed(reason="no-rewrite", message="No rewrite is known for this.")
FOR_THE_CALLER = Unfixed(reason="no-rewrite", message="This is for the calling code to allow for.")


def can_pin(plan: SizePlan) -> bool:
    """Whether the model has dynamic dimensions that can be pinned to the first sizes tried.

    They cannot if that would change the rank of an output, as a batch of 1 does to a Squeeze without axes.
    """
    shapes = ((value.declared.shape, plan.first.type(value).shape) for value in plan.model.graph.outputs)
    keeps_ranks = all(a is None or b is None or len(a) == len(b) for a, b in shapes)
    return bool(plan.dynamic_input_axes and plan.tried) and keeps_ranks


def shape_flags(plan: SizePlan, options: Options) -> list[str]:
    """Returns a `--shape` flag for each input with a dynamic dimension that the user has not pinned."""
    # The sizes of real inputs say how to test the model, and pin nothing.
    given = {} if options.inputs or options.arrays else plan.given
    unpinned = (axis for axis in plan.dynamic_input_axes if axis not in given or given[axis].low < given[axis].high)
    names = dict.fromkeys(name for name, _ in unpinned)
    sizes = intended_sizes(plan) if names else {}
    return [f"--shape={name}:{'x'.join(map(str, sizes[name]))}" for name in names if name in sizes]


def risk(rewrite: str, assumption: str | None) -> str:
    """Says what makes a rewrite unsafe: an assumption, or else its nature."""
    if assumption:
        return f"{rewrite} assumes that {assumption}"
    return f"{rewrite} changes precision or the model's interface"


def needs_flags(unsafe_because: str | None, shapes: list[str]) -> Unfixed | None:
    """Returns the reason for a fix that needs `--unsafe-fixes` or the `--shape` flags, or None if it needs neither."""
    pinning = f"`{quoting.join(shapes)}`, with the sizes that you ship"
    if unsafe_because:
        message = f"It needs `{UNSAFE_FLAG}`: {unsafe_because}."
        if shapes:
            message += f" It also needs {pinning}."
        return Unfixed(reason="needs-unsafe", message=message, flags=[*shapes, UNSAFE_FLAG])
    if shapes:
        return Unfixed(reason="needs-sizes", message=f"It needs fixed sizes: {pinning}.", flags=shapes)
    return None


def not_applicable(rewrite: str, error: NotApplicableError, plan: SizePlan) -> Unfixed:
    """Returns the reason for a rewrite that declined a node."""
    because = str(error)
    if isinstance(error, NeedsSizesError) and not plan.dynamic_input_axes:
        because = "its sizes depend on the data"
    if not because:
        return NO_REWRITE
    return Unfixed(reason="not-applicable", message=f"{rewrite} does not apply, because {because}.")


def needs_operator(rewrite: str, fault: Finding) -> Unfixed:
    """Returns the reason for a rewrite that wrote a node with a fault, which nothing could then fix."""
    op = fault.node.op if fault.node else ""
    if fault.category == "missing-operator":
        return Unfixed(reason="needs-operator", message=f"{rewrite} would need {op}, which the target lacks.")
    return Unfixed(reason="needs-operator", message=f"{rewrite} would need a form of {op} that fails ({fault.rule}).")


def rolled_back(rewrites: Iterable[str]) -> Unfixed:
    """Returns the reason for rewrites that were applied and then undone."""
    names = ", ".join(sorted(set(rewrites)))
    message = f"The repair with {names} was not kept: it could not be verified, or it left a target no better off."
    return Unfixed(reason="rolled-back", message=message)


def breaks_others(targets: Iterable[str]) -> Unfixed:
    """Returns the reason for rewrites that were undone for the sake of other targets."""
    message = f"The repair for this target breaks {', '.join(targets)}, so it needs a file of its own."
    return Unfixed(reason="rolled-back", message=message)
