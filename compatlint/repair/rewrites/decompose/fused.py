"""The fused operators that ONNX Runtime's optimiser writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.decompose.normalization import normalized, scaled

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


def _skip_layer_norm(edit: Edit) -> list[Operand]:
    is_centred = "Simplified" not in edit.node.op
    total = edit.op("Add", edit.x, edit.input(1))
    if bias := edit.node.input(4 if is_centred else 3):
        total = edit.op("Add", total, bias)
    y = normalized(edit, total, [edit.rank(edit.x) - 1], centred=is_centred, epsilon=1e-12)
    return [scaled(edit, y, edit.input(2), edit.node.input(3) if is_centred else None), None, None, total]


def _embed_layer_norm(edit: Edit) -> list[Operand]:
    total = edit.op("Gather", edit.input(2), edit.x)
    if positions := edit.node.input(8):
        total = edit.op("Add", total, edit.op("Gather", edit.input(3), positions))
    else:
        total = edit.op("Add", total, edit.constant(edit.input(3))[None, : edit.size(edit.x, 1)])
    if segments := edit.node.input(1):
        total = edit.op("Add", total, edit.op("Gather", edit.input(4), segments))
    y = scaled(edit, normalized(edit, total, [2], epsilon=1e-12), edit.input(5), edit.input(6))
    mask = edit.node.input(7)
    return [y, edit.with_axes("ReduceSum", mask, [1], keepdims=0) if mask else None, total]


def _with_activation(edit: Edit) -> Operand:
    attributes = {name: value for name, value in edit.attributes.items() if not name.startswith("activation")}
    y = edit.op(str(edit.node.proto.op_type).removeprefix("Fused"), *edit.node.inputs[:3], **attributes)
    if residual := edit.node.input(3):
        y = edit.op("Add", y, residual)
    activation = edit.attribute("activation")
    values = edit.attribute("activation_params") or [edit.attribute(f"activation_{name}") for name in ("alpha", "beta")]
    if activation == "Clip":
        return edit.op("Min", edit.op("Max", y, values[0]), values[1])
    return edit.op(activation, y, **dict(zip(("alpha", "beta"), values, strict=False))) if activation else y


def _matmul(edit: Edit) -> Operand:
    require(not edit.attribute("transBatchA") and not edit.attribute("transBatchB"))

    def operand(value: Value, flag: str) -> Operand:
        rank = edit.rank(value)
        return (
            edit.transpose(value, [*range(rank - 2), rank - 1, rank - 2])
            if edit.attribute(flag) and rank > 1
            else value
        )

    y = edit.op("MatMul", operand(edit.x, "transA"), operand(edit.input(1), "transB"))
    return y if edit.attribute("alpha", 1) == 1 else edit.op("Mul", y, edit.attribute("alpha"))


DECOMPOSITIONS: dict[str, Replacement] = {
    "com.microsoft.EmbedLayerNormalization": _embed_layer_norm,
    "com.microsoft.FusedConv": _with_activation,
    "com.microsoft.FusedGemm": _with_activation,
    "com.microsoft.FusedMatMul": _matmul,
    "com.microsoft.SkipLayerNormalization": _skip_layer_norm,
    "com.microsoft.SkipSimplifiedLayerNormalization": _skip_layer_norm,
}
