"""Attention without a cache."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from compatlint.model.graph import Value
from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require


def _split_heads(ctx: RewriteContext, x: Operand, heads: int, width: int) -> Operand:
    return ctx.transpose(ctx.reshape(x, [0, 0, heads, width // heads]), [0, 2, 1, 3])


def _merge_heads(ctx: RewriteContext, x: Operand, width: int) -> Operand:
    return ctx.reshape(ctx.transpose(x, [0, 2, 1, 3]), [0, 0, width])


def _attend(ctx: RewriteContext, q: Operand, k: Operand, v: Operand, head_width: int, biases: list[Operand]) -> Operand:
    scores = ctx.op("MatMul", q, ctx.transpose(k, [0, 1, 3, 2]))
    scores = ctx.op("Mul", scores, ctx.attribute("scale") or 1 / math.sqrt(head_width))
    if cap := ctx.attribute("softcap"):
        scores = ctx.op("Mul", ctx.op("Tanh", ctx.op("Div", scores, cap)), cap)
    for bias in biases:
        scores = ctx.op("Add", scores, bias)
    return ctx.op("MatMul", ctx.op("Softmax", scores, axis=3), v)


def _causal(ctx: RewriteContext, queries: Value, keys: Value) -> Operand:
    return np.triu(np.full((ctx.size(queries, -2), ctx.size(keys, -2)), -np.inf, ctx.dtype(ctx.x)), 1)[None, None]


def _penalty(ctx: RewriteContext, keep: Operand, masked: float) -> Operand:
    return ctx.op("Mul", ctx.op("Add", ctx.cast(keep, ctx.dtype(ctx.x)), -1), -masked)


def _standard_bias(ctx: RewriteContext) -> tuple[list[Operand], Operand]:
    """Returns what is added to the scores, and a factor that is 0 for each row that is masked whole, if any can be."""
    mask, dtype = ctx.node.input(3), ctx.dtype(ctx.x)
    causal: list[Any] = [_causal(ctx, ctx.x, ctx.input(1))] if ctx.attribute("is_causal") else []
    if mask is None:
        return causal, None
    is_bool, last = ctx.dtype(mask).kind == "b", 3 if causal else ctx.rank(mask) - 1
    lowest = float(np.finfo(dtype).min)  # ONNX Runtime takes this for -inf
    if not is_bool and ctx.bounds(mask).low > lowest:
        return [mask, *causal], None
    if ctx.facts.is_fixed(mask):
        array = ctx.constant(mask)
        stored = sum(causal, np.where(array, 0, -np.inf).astype(dtype) if is_bool else array)
        has_key = (stored > lowest).any(-1, keepdims=True)
        return [np.where(has_key, stored, 0).astype(dtype)], None if has_key.all() else has_key.astype(dtype)
    if is_bool:
        keep = ctx.cast(mask, dtype)
        keep = ctx.op("Mul", keep, (causal[0] == 0).astype(dtype)) if causal else keep
        is_open = ctx.with_axes("ReduceMax", keep, [last])
        return [ctx.op("Mul", ctx.op("Sub", keep, is_open), -lowest)], is_open
    bias = ctx.op("Add", mask, causal[0]) if causal else mask
    is_finite = ctx.op("Greater", ctx.with_axes("ReduceMax", bias, [last]), lowest)
    return [ctx.op("Where", is_finite, bias, 0)], ctx.cast(is_finite, dtype)


def _standard_preconditions(ctx: NodeFacts) -> None:
    require(not any(ctx.node.inputs[4:]), "it has a cache")
    ctx.require_static(ctx.x, -1)
    if mask := ctx.node.input(3):  # a shorter one is padded, not broadcast
        ctx.require_same_size(mask, -1, ctx.input(1), -2)
    if ctx.attribute("is_causal"):
        ctx.require_static(ctx.x, -2)
        ctx.require_static(ctx.input(1), -2)


@replaces("Attention", requires=_standard_preconditions)
def _standard(ctx: RewriteContext) -> Operand:
    """Writes the standard Attention with matrix products.

        Before: Attention(q, k, v, mask)
        After:  Softmax(q @ k^T * scale + mask) @ v, for each head

    A row that is masked whole gives zeros.

    Preconditions:
    - There is no cache, and the width of a head is static.
    - With a causal mask, the sequence lengths are static.
    """
    is_flat, (q, k, v) = ctx.rank(ctx.x) == 3, ctx.node.reads[:3]
    heads, groups = (ctx.attribute(f"{n}_num_heads") if is_flat else ctx.size(x, 1) for n, x in (("q", q), ("kv", k)))
    operands = [
        _split_heads(ctx, x, n, ctx.size(x, 2)) if is_flat else x for x, n in ((q, heads), (k, groups), (v, groups))
    ]
    if groups != heads:
        operands[1:] = [
            ctx.op("Gather", x, [head * groups // heads for head in range(heads)], axis=1) for x in operands[1:]
        ]
    biases, is_open = _standard_bias(ctx)
    y = _attend(ctx, operands[0], operands[1], operands[2], ctx.size(q, -1) // (heads if is_flat else 1), biases)
    y = y if is_open is None else ctx.op("Mul", y, is_open)
    return _merge_heads(ctx, y, ctx.size(v, 2) // groups * heads) if is_flat else y


def _contributed(
    ctx: RewriteContext, projections: list[Operand], widths: list[int], keys: Value, first_mask: int
) -> Operand:
    heads = ctx.attribute("num_heads")
    biases: list[Operand] = []
    masked = ctx.attribute("mask_filter_value", -10000.0)
    if mask := ctx.node.input(first_mask):
        keep: Operand = mask
        if ctx.rank(mask) == 1:  # the number of tokens to keep in each row
            positions = np.arange(ctx.size(keys, 1), dtype=np.float32)[None]
            keep = ctx.op("Greater", ctx.reshape(ctx.cast(mask, np.float32), [None, 1]), positions)
        spread = [0, 1, 1, ctx.dims(keys)[1]] if ctx.rank(mask) < 3 else [0, 1, *ctx.dims(mask)[1:]]
        biases.append(ctx.reshape(_penalty(ctx, keep, masked), spread))
    biases += [bias] if (bias := ctx.node.input(5)) else []
    biases += [_causal(ctx, ctx.x, keys)] if ctx.attribute("unidirectional") else []
    q, k, v = (_split_heads(ctx, x, heads, width) for x, width in zip(projections, widths, strict=True))
    return _merge_heads(ctx, _attend(ctx, q, k, v, widths[0] // heads, biases), widths[2])


def _require_static_masks(ctx: NodeFacts, keys: Value, mask_index: int) -> None:
    if mask := ctx.node.input(mask_index):  # at other sizes, a mask has other meanings
        require(ctx.rank(mask) < 4, "its mask has four axes")
        ctx.require_same_size(mask, 0, ctx.x, 0)
        if ctx.rank(mask) > 1:
            ctx.require_same_size(mask, -1, keys, 1)
    if ctx.attribute("unidirectional"):
        ctx.require_static(ctx.x, -2)
        ctx.require_static(keys, -2)
    elif mask and ctx.rank(mask) == 1:
        ctx.require_static(keys, 1)


def _packed_preconditions(ctx: NodeFacts) -> None:
    require(not ctx.node.input(4) and not ctx.attribute("do_rotary"), "it has a cache or rotary embeddings")
    ctx.require_constant(*ctx.node.inputs[1:3])
    _require_static_masks(ctx, ctx.x, 3)


@replaces("com.microsoft.Attention", requires=_packed_preconditions)
def _packed(ctx: RewriteContext) -> Operand:
    """Writes ONNX Runtime's Attention, which includes the projections, with matrix products.

        Before: Attention(x, w, b, mask)
        After:  Softmax(q @ k^T * scale + mask) @ v, with q, k, v = split(x @ w + b)

    Preconditions:
    - There is no cache and no rotary embedding, and the weights and the bias are constant.
    - With a causal mask or a mask of lengths, the sequence length is static.
    """
    weights = ctx.constant(ctx.input(1))
    bias = ctx.constant(given) if (given := ctx.node.input(2)) else np.zeros_like(weights[0])
    widths = ctx.attribute("qkv_hidden_sizes") or [len(bias) // 3] * 3
    pairs = zip(*(np.split(array, np.cumsum(widths[:2]), -1) for array in (weights, bias)), strict=True)
    return _contributed(ctx, [ctx.op("Add", ctx.op("MatMul", ctx.x, w), b) for w, b in pairs], widths, ctx.x, 3)


def _multi_head_preconditions(ctx: NodeFacts) -> None:
    inputs = [ctx.input(k) for k in range(3)]
    require(all(ctx.rank(x) == 3 for x in inputs) and not any(ctx.node.inputs[6:]))
    for x in inputs:
        ctx.require_static(x, 2)
    ctx.require_constant(ctx.node.input(3))
    _require_static_masks(ctx, inputs[1], 4)


@replaces("com.microsoft.MultiHeadAttention", requires=_multi_head_preconditions)
def _multi_head(ctx: RewriteContext) -> Operand:
    """Writes ONNX Runtime's MultiHeadAttention with matrix products.

        Before: MultiHeadAttention(q, k, v, b, mask)
        After:  Softmax((q + b_q) @ (k + b_k)^T * scale + mask) @ (v + b_v)

    Preconditions:
    - There is no cache, q, k and v have three axes and static widths, and the bias is constant.
    - With a causal mask or a mask of lengths, the sequence lengths are static.
    """
    inputs = [ctx.input(k) for k in range(3)]
    widths, projections = [ctx.size(x, 2) for x in inputs], list[Any](inputs)
    if bias := ctx.node.input(3):
        projections = [
            ctx.op("Add", x, b)
            for x, b in zip(inputs, np.split(ctx.constant(bias), np.cumsum(widths[:2])), strict=True)
        ]
    return _contributed(ctx, projections, widths, inputs[1], 4)


DECOMPOSITIONS = [_standard, _packed, _multi_head]
