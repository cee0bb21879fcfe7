"""The fused operators that ONNX Runtime's optimiser writes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.rewrite import Replacement, require
from compatlint.repair.rewrites.decompose.normalization import normalized, scaled

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.editor.context import Operand, RewriteContext


def _skip_layer_norm(ctx: RewriteContext) -> list[Operand]:
    is_centred = "Simplified" not in ctx.node.op
    total = ctx.op("Add", ctx.x, ctx.input(1))
    if bias := ctx.node.input(4 if is_centred else 3):
        total = ctx.op("Add", total, bias)
    y = normalized(ctx, total, [ctx.rank(ctx.x) - 1], centred=is_centred, epsilon=1e-12)
    return [scaled(ctx, y, ctx.input(2), ctx.node.input(3) if is_centred else None), None, None, total]


def _embed_layer_norm(ctx: RewriteContext) -> list[Operand]:
    total = ctx.op("Gather", ctx.input(2), ctx.x)
    if positions := ctx.node.input(8):
        total = ctx.op("Add", total, ctx.op("Gather", ctx.input(3), positions))
    else:
        total = ctx.op("Add", total, ctx.constant(ctx.input(3))[None, : ctx.size(ctx.x, 1)])
    if segments := ctx.node.input(1):
        total = ctx.op("Add", total, ctx.op("Gather", ctx.input(4), segments))
    y = scaled(ctx, normalized(ctx, total, [2], epsilon=1e-12), ctx.input(5), ctx.input(6))
    mask = ctx.node.input(7)
    return [y, ctx.with_axes("ReduceSum", mask, [1], keepdims=0) if mask else None, total]


def _with_activation(ctx: RewriteContext) -> Operand:
    attributes = {name: value for name, value in ctx.attributes.items() if not name.startswith("activation")}
    y = ctx.op(str(ctx.node.proto.op_type).removeprefix("Fused"), *ctx.node.inputs[:3], **attributes)
    if residual := ctx.node.input(3):
        y = ctx.op("Add", y, residual)
    activation = ctx.attribute("activation")
    values = ctx.attribute("activation_params") or [ctx.attribute(f"activation_{name}") for name in ("alpha", "beta")]
    if activation == "Clip":
        return ctx.op("Min", ctx.op("Max", y, values[0]), values[1])
    return ctx.op(activation, y, **dict(zip(("alpha", "beta"), values, strict=False))) if activation else y


def _matmul(ctx: RewriteContext) -> Operand:
    require(not ctx.attribute("transBatchA") and not ctx.attribute("transBatchB"))

    def operand(value: Value, flag: str) -> Operand:
        rank = ctx.rank(value)
        return (
            ctx.transpose(value, [*range(rank - 2), rank - 1, rank - 2]) if ctx.attribute(flag) and rank > 1 else value
        )

    y = ctx.op("MatMul", operand(ctx.x, "transA"), operand(ctx.input(1), "transB"))
    return y if ctx.attribute("alpha", 1) == 1 else ctx.op("Mul", y, ctx.attribute("alpha"))


DECOMPOSITIONS: dict[str, Replacement] = {
    "com.microsoft.EmbedLayerNormalization": _embed_layer_norm,
    "com.microsoft.FusedConv": _with_activation,
    "com.microsoft.FusedGemm": _with_activation,
    "com.microsoft.FusedMatMul": _matmul,
    "com.microsoft.SkipLayerNormalization": _skip_layer_norm,
    "com.microsoft.SkipSimplifiedLayerNormalization": _skip_layer_norm,
}
