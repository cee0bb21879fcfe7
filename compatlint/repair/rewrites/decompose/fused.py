"""The fused operators that ONNX Runtime's optimiser writes."""

from __future__ import annotations

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require
from compatlint.repair.rewrites.decompose.normalization import normalized, scaled


@replaces("com.microsoft.SkipLayerNormalization com.microsoft.SkipSimplifiedLayerNormalization")
def _skip_layer_norm(ctx: RewriteContext) -> list[Operand]:
    """Splits a LayerNorm with a skip connection into its parts.

        Before: SkipLayerNormalization(x, skip, gamma, beta, bias)
        After:  normalize(x + skip + bias) * gamma + beta

    Preconditions: none.
    """
    is_centred = "Simplified" not in ctx.node.op
    total = ctx.op("Add", ctx.x, ctx.input(1))
    if bias := ctx.node.input(4 if is_centred else 3):
        total = ctx.op("Add", total, bias)
    y = normalized(ctx, total, [ctx.rank(ctx.x) - 1], centred=is_centred, epsilon=1e-12)
    return [scaled(ctx, y, ctx.input(2), ctx.node.input(3) if is_centred else None), None, None, total]


def _embed_layer_norm_preconditions(ctx: NodeFacts) -> None:
    if not ctx.node.input(8):
        ctx.require_constant(ctx.input(3))
        ctx.require_static(ctx.x, 1)


@replaces("com.microsoft.EmbedLayerNormalization", requires=_embed_layer_norm_preconditions)
def _embed_layer_norm(ctx: RewriteContext) -> list[Operand]:
    """Splits an embedding with a LayerNorm into its parts.

        Before: EmbedLayerNormalization(ids, ...)
        After:  normalize(words[ids] + positions + segments[kinds]) * gamma + beta

    Preconditions:
    - Without position ids, the table of positions is constant and the sequence length is static.
    """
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


@replaces("com.microsoft.FusedConv com.microsoft.FusedGemm")
def _with_activation(ctx: RewriteContext) -> Operand:
    """Splits FusedConv or FusedGemm from its activation.

        Before: FusedConv(x, w, b, z)
        After:  Activation(Conv(x, w, b) + z)

    Preconditions: none.
    """
    attributes = {name: value for name, value in ctx.attributes.items() if not name.startswith("activation")}
    y = ctx.op(str(ctx.node.proto.op_type).removeprefix("Fused"), *ctx.node.inputs[:3], **attributes)
    if residual := ctx.node.input(3):
        y = ctx.op("Add", y, residual)
    activation = ctx.attribute("activation")
    values = ctx.attribute("activation_params") or [ctx.attribute(f"activation_{name}") for name in ("alpha", "beta")]
    if activation == "Clip":
        return ctx.op("Min", ctx.op("Max", y, values[0]), values[1])
    return ctx.op(activation, y, **dict(zip(("alpha", "beta"), values, strict=False))) if activation else y


def _matmul_preconditions(ctx: NodeFacts) -> None:
    require(not ctx.attribute("transBatchA") and not ctx.attribute("transBatchB"))


@replaces("com.microsoft.FusedMatMul", requires=_matmul_preconditions)
def _matmul(ctx: RewriteContext) -> Operand:
    """Splits FusedMatMul from its transposes and its factor.

        Before: FusedMatMul(a, b, transB=1)
        After:  MatMul(a, Transpose(b)) * alpha

    Preconditions:
    - No batch axis is transposed.
    """

    def operand(value: Value, flag: str) -> Operand:
        rank = ctx.rank(value)
        return (
            ctx.transpose(value, [*range(rank - 2), rank - 1, rank - 2]) if ctx.attribute(flag) and rank > 1 else value
        )

    y = ctx.op("MatMul", operand(ctx.x, "transA"), operand(ctx.input(1), "transB"))
    return y if ctx.attribute("alpha", 1) == 1 else ctx.op("Mul", y, ctx.attribute("alpha"))


DECOMPOSITIONS = [_skip_layer_norm, _embed_layer_norm, _with_activation, _matmul]
