"""Says how to export a model again, where that would remove most of its faults at their source."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from compatlint.model.graph import Node, find_schema
from compatlint.model.io.load import Model
from compatlint.model.io.write import fits_in_one_file
from compatlint.model.shapes.plan import SizePlan
from compatlint.model.types import text
from compatlint.predict.engine import Prediction

_OLDEST_USEFUL = 11
_ATTRIBUTE_OPSETS = (17, 12)  # the opsets just before settings that importers read as attributes became inputs
_OLDEST_FOR_DYNAMO = 18
_OLDEST_FOR_ATTENTION = 14  # below it, PyTorch cannot export scaled_dot_product_attention


@dataclass(frozen=True)
class _Recipe:
    opset: int | None
    is_static: bool
    is_embedded: bool


def advise_export(plan: SizePlan, errors: Sequence[Prediction], total: int) -> str | None:
    """Says how to export again for all targets. Returns None unless that addresses at least half of the errors.

    `total` also counts the errors that no rule predicted, such as the probe's.
    """
    model = plan.model
    older = {p: opset for p in errors if (opset := _older_opset(p, model))}
    possible = {opset for opset in set(older.values()) if _can_be_written_at(opset, model)}
    opsets = {p: opset for p, opset in older.items() if opset in possible}
    sized = {p for p in errors if p.node and _depends_on_dynamic_sizes(p.node, plan)}
    stored = {p for p in errors if p.rule.scope == "storage" and fits_in_one_file(model.proto, model.weights)}
    reached = len({*opsets, *sized, *stored})
    if not reached or 2 * reached < total:
        return None
    recipe = _Recipe(min(opsets.values(), default=None), bool(sized), bool(stored))
    wanted = {f"opset {recipe.opset}": recipe.opset, "static sizes": sized, "no external data": stored}
    settings = [setting for setting, applies in wanted.items() if applies]
    share = f"{reached} of the {total} errors" if reached < total else "every error"
    call = _call(model, recipe)
    return f"Export again with {' and '.join(settings)}, which addresses {share}{f': {call}' if call else ''}."


def _older_opset(prediction: Prediction, model: Model) -> int | None:
    """Below the opset that brought an operator in, exporters decompose it."""
    if "convert-opset" in prediction.rule.fixes:
        return next((opset for opset in _ATTRIBUTE_OPSETS if opset < model.opset), None)
    node = prediction.node
    if node and prediction.rule.category == "missing-operator" and _has_function_body(node):
        return next((v for v in range(model.opset, _OLDEST_USEFUL - 1, -1) if not find_schema(node.op, "", v)), None)
    return None


def _has_function_body(node: Node) -> bool:
    schema = node.schema
    return bool(schema and not node.domain and (schema.has_function or schema.has_context_dependent_function))  # type: ignore[attr-defined]


def _can_be_written_at(opset: int, model: Model) -> bool:
    if opset < _OLDEST_FOR_ATTENTION and _producer(model) == "pytorch" and any(map(_is_attention, model.nodes)):
        return False
    kinds = {node.op: node for node in model.nodes if not node.domain}
    return all(find_schema(op, "", opset) or _has_function_body(node) for op, node in kinds.items())


def _is_attention(node: Node) -> bool:
    """Whether a node is attention, or a Softmax that is not the model's last step, as in decomposed attention."""
    return node.op == "Attention" or (node.op == "Softmax" and any(value.readers for value in node.writes))


def _producer(model: Model) -> str:
    return text(model.proto.producer_name).lower()


def _depends_on_dynamic_sizes(node: Node, plan: SizePlan) -> bool:
    if not plan.dynamic_input_axes:
        return False
    from_shapes = plan.model.constness[1]
    return any(value in from_shapes and plan.depends_on_sizes(value) for value in (*node.reads, *node.writes))


def _call(model: Model, recipe: _Recipe) -> str | None:
    producer, opset = _producer(model), recipe.opset
    if any(text(entry.key) == "author" and text(entry.value) == "Ultralytics" for entry in model.proto.metadata_props):
        arguments = ['format="onnx"']
        if opset:
            arguments.append(f"opset={opset}")
        if recipe.is_static:
            arguments.append("dynamic=False")
        return f"`model.export({', '.join(arguments)})`"
    if producer == "pytorch":
        arguments = ["model", "args", "path"]
        if opset:
            arguments.append(f"opset_version={opset}")
        if opset is not None and opset < _OLDEST_FOR_DYNAMO:
            arguments.append("dynamo=False")  # that exporter embeds the weights anyway
        elif recipe.is_embedded:
            arguments.append("external_data=False")
        without = ", without `dynamic_axes` or `dynamic_shapes`" if recipe.is_static else ""
        return f"`torch.onnx.export({', '.join(arguments)})`{without}"
    if producer == "tf2onnx" and opset:
        return f"`python -m tf2onnx.convert --opset {opset} ...`"
    return None
