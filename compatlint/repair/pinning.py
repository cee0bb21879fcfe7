"""Writes the sizes that the user named into a model. No other size is ever fixed."""

from __future__ import annotations

import shlex

import onnx_ir as ir

from compatlint.model.trials import plan_trials
from compatlint.repair.draft import Draft


def pin_sizes(draft: Draft) -> list[str]:
    """Returns a line for each input that changed."""
    # Sizes that come from --inputs say how to test, not what to fix.
    trials = plan_trials(draft.model, draft.examination.options, {})
    pinned = {axis: size.low for axis, size in trials.given.items() if size.low == size.high}
    if not pinned:
        return []
    changes = []
    for value in draft.model.graph.inputs:
        if any(name == value.name for name, _ in pinned):
            declared = value.declared.shape or (None,) * len(trials.first.sizes[value.name])
            dims = [pinned.get((value.name, k), dim) for k, dim in enumerate(declared)]
            draft.values[value].shape = ir.Shape(dims)
            changes.append(f"pinned {value.name} to {'x'.join(str(dim or '?') for dim in dims)}")
    for value, editable in draft.values.items():
        if value.producer and editable.shape is not None and not value.producer.graph.owner:
            seen = [shapes.type(value).shape or () for shapes in trials.tried]
            if seen and all(len(shape) == len(editable.shape) for shape in seen):
                is_settled = [len(set(sizes)) == 1 and isinstance(sizes[0], int) for sizes in zip(*seen, strict=True)]
                editable.shape = ir.Shape(
                    [seen[0][k] if done else editable.shape[k] for k, done in enumerate(is_settled)]
                )
    return changes


def unlocking_flags(draft: Draft) -> str:
    """The flags that would fix every open size, at the sizes that were tried first."""
    sizes = draft.trials.first.sizes
    names = dict.fromkeys(name for name, _ in draft.trials.open_axes if name in sizes)
    return " ".join(f"--shape {shlex.quote(f'{name}:' + 'x'.join(map(str, sizes[name])))}" for name in names)
