"""Output types of the operators that ONNX Runtime's optimiser and quantiser write. onnx has no schemas for them."""

from __future__ import annotations

from itertools import zip_longest

from onnx import TensorProto

from compatlint.model.graph import Node
from compatlint.model.types import UNKNOWN, Type

_PREFIX = "com.microsoft."
_LIKE_FIRST_INPUT = {
    "BiasGelu", "FastGelu", "Gelu", "QuickGelu", "RotaryEmbedding", "SimplifiedLayerNormalization",
    "QLinearLeakyRelu", "QLinearSigmoid", "QLinearSoftmax",
}  # fmt: skip
# Operators that compute what a standard one does, as far as shapes go, and the inputs that it would take.
STAND_INS = {
    f"{_PREFIX}FusedConv": ("Conv", slice(2)),
    f"{_PREFIX}FusedGemm": ("Gemm", slice(2)),
    f"{_PREFIX}QGemm": ("Gemm", slice(0, 4, 3)),
    f"{_PREFIX}QLinearAdd": ("Add", slice(0, 4, 3)),
    f"{_PREFIX}QLinearMul": ("Mul", slice(0, 4, 3)),
    f"{_PREFIX}QLinearAveragePool": ("AveragePool", slice(1)),
    f"{_PREFIX}QLinearGlobalAveragePool": ("GlobalAveragePool", slice(1)),
    f"{_PREFIX}QLinearConcat": ("Concat", slice(2, None, 3)),
}


def contrib_types(node: Node, inputs: list[Type]) -> list[Type]:
    """Returns the output types of a contrib operator; none for one that is not known here."""
    op, shapes = node.op.removeprefix(_PREFIX), [known.shape or () for known in inputs]
    if op in _LIKE_FIRST_INPUT:
        return inputs[:1]
    if op in ("SkipLayerNormalization", "SkipSimplifiedLayerNormalization") and inputs:
        return [inputs[0], UNKNOWN, UNKNOWN, inputs[0]]
    if len(shapes) < 2 or not shapes[0]:
        return []
    if op == "EmbedLayerNormalization" and len(shapes) > 2 and shapes[2]:
        embedded = Type(inputs[2].dtype, (*shapes[0], shapes[2][-1]))
        return [embedded, Type(TensorProto.INT32, shapes[0][:1]), embedded]
    if op == "Attention" and shapes[1] and isinstance(packed := shapes[1][-1], int):
        return [Type(inputs[0].dtype, (*shapes[0][:2], node.attribute("qkv_hidden_sizes", [packed // 3])[-1]))]
    if op == "MultiHeadAttention" and len(shapes) > 2 and len(shapes[2]) == 3:
        return [Type(inputs[0].dtype, (*shapes[0][:2], shapes[2][-1]))]
    if op == "MatMulNBits":
        return [Type(inputs[0].dtype, (*shapes[0][:-1], node.attribute("N")))]
    if op == "GroupQueryAttention" and node.input(1):
        return inputs[:1]
    if op == "FusedMatMul" and min(map(len, shapes)) > 1 and not node.attribute("transBatchA"):
        rows, columns = (
            shapes[0][-1 if node.attribute("transA") else -2],
            shapes[1][-2 if node.attribute("transB") else -1],
        )
        pairs = zip_longest(*(shape[-3::-1] for shape in shapes[:2]), fillvalue=1)
        batch = [a if b in (1, a) else b if a == 1 else None for a, b in pairs]
        return [Type(inputs[0].dtype, (*batch[::-1], rows, columns))]
    return []
