"""Writes the sizes that the user named into a model. No other size is ever fixed."""

from __future__ import annotations

import shlex
from contextlib import suppress

import onnx_ir as ir

from compatlint.model.sizes import plan_sizes
from compatlint.repair.draft import Draft
from compatlint.repair.planning import Step, place_of
from compatlint.repair.rewrite import NotApplicableError, find_rewrite


def pin_sizes(draft: Draft) -> list[str]:
    """Returns a line for each input that changed."""
    # Sizes that come from --inputs say how to test, not what to fix.
    plan = plan_sizes(draft.model, draft.options, {})
    pinned = {axis: size.low for axis, size in plan.given.items() if size.low == size.high}
    if not pinned:
        return []
    changes = []
    for value in draft.model.graph.inputs:
        if any(name == value.name for name, _ in pinned):
            declared = value.declared.shape or (None,) * len(plan.first.sizes[value.name])
            dims = [pinned.get((value.name, k), dim) for k, dim in enumerate(declared)]
            draft.values[value].shape = ir.Shape(dims)
            changes.append(f"pinned {value.name} to {'x'.join(str(dim or '?') for dim in dims)}")
    declared_dims = {(v.name, k): dim for v in draft.model.graph.inputs for k, dim in enumerate(v.declared.shape or ())}
    symbols = {declared_dims.get(axis): size for axis, size in pinned.items()}
    for value, editable in draft.values.items():
        if (
            value.declared.shape
            and not symbols.keys().isdisjoint(filter(None, value.declared.shape))
            and value not in draft.model.graph.inputs
        ):
            editable.shape = ir.Shape([symbols.get(dim, dim) if dim else None for dim in value.declared.shape])
        if value.producer and editable.shape is not None and not value.producer.graph.owner:
            seen = [shapes.type(value).shape or () for shapes in plan.tried]
            if seen and all(len(shape) == len(editable.shape) for shape in seen):
                is_settled = [len(set(sizes)) == 1 and isinstance(sizes[0], int) for sizes in zip(*seen, strict=True)]
                editable.shape = ir.Shape(
                    [seen[0][k] if done else editable.shape[k] for k, done in enumerate(is_settled)]
                )
    return changes


def fold_settled_shapes(draft: Draft) -> list[Step]:
    steps = []
    for node in draft.model.nodes:
        if (
            not draft.from_shapes.isdisjoint(node.writes)
            and draft.is_editable(node)
            and all(map(draft.is_fixed, node.writes))
        ):
            with suppress(NotApplicableError):
                find_rewrite("fold-constants").apply(draft, node)
                steps.append(Step("fold-constants", place_of(node), node.op))
    return steps


def unlocking_flags(draft: Draft) -> str:
    """The flags that would fix every open size, at the sizes that were tried first."""
    sizes = draft.plan.first.sizes
    names = dict.fromkeys(name for name, _ in draft.plan.open_axes if name in sizes)
    return " ".join(f"--shape {shlex.quote(f'{name}:' + 'x'.join(map(str, sizes[name])))}" for name in names)
