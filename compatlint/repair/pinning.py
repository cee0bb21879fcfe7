"""Writes the sizes that the user named into a model. No other size is ever fixed."""

from __future__ import annotations

from contextlib import suppress

import onnx_ir as ir

from compatlint.input_specs import setting_for
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.shapes.symbolic import SymbolicShapes
from compatlint.model.types import Dim, symbol
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.plan import Step, place_of
from compatlint.repair.rewrite import NotApplicableError, find_rewrite


def pin_sizes(editor: GraphEditor) -> list[str]:
    """Writes the sizes that the user gave into the model, and returns a line for each input that changed."""
    # Sizes that come from --inputs say how to test, not what to fix.
    plan = plan_sizes(editor.model, editor.options, {})
    pinned = {axis: size.low for axis, size in plan.given.items() if size.low == size.high}
    if not pinned:
        return []
    inputs: dict[str, list[Dim]] = {}
    for value in editor.model.graph.inputs:
        if any(name == value.name for name, _ in pinned):
            declared = value.declared.shape or (None,) * len(setting_for(editor.options.shapes, value.name) or ())
            inputs[value.name] = [pinned.get((value.name, k), dim) for k, dim in enumerate(declared)]
            editor.values[value].shape = ir.Shape(inputs[value.name])
    _declare_static_sizes(editor, inputs)
    return [f"pinned {name} to {'x'.join(str(dim or '?') for dim in dims)}" for name, dims in inputs.items()]


def _declare_static_sizes(editor: GraphEditor, inputs: dict[str, list[Dim]]) -> None:
    """Updates the shapes that the file declares with each size that follows from the pinned ones."""
    symbolic = SymbolicShapes(editor.model, inputs)
    renamed = {
        dim: size
        for value in editor.model.graph.inputs
        for dim, size in zip(value.declared.shape or (), inputs.get(value.name, ()), strict=False)
        if symbol(dim)
    }
    for value, editable in editor.values.items():
        if value.producer and (declared := value.declared.shape):
            dims = [renamed.get(dim, dim) for dim in declared]
            if not value.producer.graph.owner and (sizes := symbolic.dims(value)) and len(sizes) == len(dims):
                dims = [size if isinstance(size, int) else dim for size, dim in zip(sizes, dims, strict=True)]
            editable.shape = ir.Shape(dims)


def fold_static_shapes(editor: GraphEditor) -> list[Step]:
    """Folds the shape arithmetic whose results are constant, and returns a step for each node."""
    steps = []
    for node in editor.model.nodes:
        if (
            not editor.from_shapes.isdisjoint(node.writes)
            and editor.is_editable(node)
            and all(map(editor.is_fixed, node.writes))
        ):
            with suppress(NotApplicableError):
                find_rewrite("fold-constants").apply(editor, node)
                steps.append(Step("fold-constants", place_of(node), node.op))
    return steps
