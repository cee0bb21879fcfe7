"""Attention without a cache."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from compatlint.repair.rewrite import Replacement, require

if TYPE_CHECKING:
    from compatlint.model.graph import Value
    from compatlint.repair.edit import Edit, Operand


def _split_heads(edit: Edit, x: Operand, heads: int, width: int) -> Operand:
    return edit.transpose(edit.reshape(x, [0, 0, heads, width // heads]), [0, 2, 1, 3])


def _merge_heads(edit: Edit, x: Operand) -> Operand:
    return edit.reshape(edit.transpose(x, [0, 2, 1, 3]), [0, 0, None])


def _attend(edit: Edit, q: Operand, k: Operand, v: Operand, head_width: int, biases: list[Operand]) -> Operand:
    scores = edit.op("MatMul", q, edit.transpose(k, [0, 1, 3, 2]))
    scores = edit.op("Mul", scores, edit.attribute("scale") or 1 / math.sqrt(head_width))
    if cap := edit.attribute("softcap"):
        scores = edit.op("Mul", edit.op("Tanh", edit.op("Div", scores, cap)), cap)
    for bias in biases:
        scores = edit.op("Add", scores, bias)
    return edit.op("MatMul", edit.op("Softmax", scores, axis=3), v)


def _causal(edit: Edit, queries: Value, keys: Value) -> Operand:
    return np.triu(np.full((edit.size(queries, -2), edit.size(keys, -2)), -np.inf, edit.dtype(edit.x)), 1)[None, None]


def _penalty(edit: Edit, keep: Operand, masked: float) -> Operand:
    return edit.op("Mul", edit.op("Add", edit.cast(keep, edit.dtype(edit.x)), -1), -masked)


def _standard(edit: Edit) -> Operand:
    require(not any(edit.node.inputs[4:]), "it has a cache")
    is_flat, (q, k, v) = edit.rank(edit.x) == 3, edit.node.reads[:3]
    heads, groups = (edit.attribute(f"{n}_num_heads") if is_flat else edit.size(x, 1) for n, x in (("q", q), ("kv", k)))
    operands = [
        _split_heads(edit, x, n, edit.size(x, 2)) if is_flat else x for x, n in ((q, heads), (k, groups), (v, groups))
    ]
    if groups != heads:
        operands[1:] = [
            edit.op("Gather", x, [head * groups // heads for head in range(heads)], axis=1) for x in operands[1:]
        ]
    biases = [_causal(edit, q, k)] if edit.attribute("is_causal") else []
    if mask := edit.node.input(3):
        biases.append(
            _penalty(edit, mask, float(np.finfo(edit.dtype(q)).min)) if edit.dtype(mask).kind == "b" else mask
        )
    y = _attend(edit, operands[0], operands[1], operands[2], edit.size(q, -1) // (heads if is_flat else 1), biases)
    return _merge_heads(edit, y) if is_flat else y


def _contributed(edit: Edit, projections: list[Operand], widths: list[int], keys: Value, first_mask: int) -> Operand:
    heads = edit.attribute("num_heads")
    biases: list[Operand] = []
    masked = edit.attribute("mask_filter_value", -10000.0)
    if mask := edit.node.input(first_mask):
        keep: Operand = mask
        if edit.rank(mask) == 1:  # the number of tokens to keep in each row
            positions = np.arange(edit.size(keys, 1), dtype=np.float32)[None]
            keep = edit.op("Greater", edit.reshape(edit.cast(mask, np.float32), [None, 1]), positions)
        spread = [0, 1, 1, None] if edit.rank(mask) < 3 else [0, 1, *edit.dims(mask)[1:]]
        biases.append(edit.reshape(_penalty(edit, keep, masked), spread))
    biases += [bias] if (bias := edit.node.input(5)) else []
    biases += [_causal(edit, edit.x, keys)] if edit.attribute("unidirectional") else []
    q, k, v = (_split_heads(edit, x, heads, width) for x, width in zip(projections, widths, strict=True))
    return _merge_heads(edit, _attend(edit, q, k, v, widths[0] // heads, biases))


def _packed(edit: Edit) -> Operand:
    require(not edit.node.input(4) and not edit.attribute("do_rotary"), "it has a cache or rotary embeddings")
    weights = edit.constant(edit.input(1))
    bias = edit.constant(given) if (given := edit.node.input(2)) else np.zeros_like(weights[0])
    widths = edit.attribute("qkv_hidden_sizes") or [len(bias) // 3] * 3
    pairs = zip(*(np.split(array, np.cumsum(widths[:2]), -1) for array in (weights, bias)), strict=True)
    return _contributed(edit, [edit.op("Add", edit.op("MatMul", edit.x, w), b) for w, b in pairs], widths, edit.x, 3)


def _multi_head(edit: Edit) -> Operand:
    inputs = [edit.input(k) for k in range(3)]
    require(all(edit.rank(x) == 3 for x in inputs) and not any(edit.node.inputs[6:]))
    widths, projections = [edit.size(x, 2) for x in inputs], list[Any](inputs)
    if bias := edit.node.input(3):
        projections = [
            edit.op("Add", x, b)
            for x, b in zip(inputs, np.split(edit.constant(bias), np.cumsum(widths[:2])), strict=True)
        ]
    return _contributed(edit, projections, widths, inputs[1], 4)


DECOMPOSITIONS: dict[str, Replacement] = {
    "Attention": _standard,
    "com.microsoft.Attention": _packed,
    "com.microsoft.MultiHeadAttention": _multi_head,
}
