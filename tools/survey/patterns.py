"""Operator sequences that exporters write, and that importers may fuse, fold, or infer wrong shapes for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from compatlint.pipeline.examples import build_example
from tools.survey.sweeps import Case

_CONSTANTS = {
    "half": "float half = {0.5}", "one": "float one = {1}", "two": "float two = {2}", "three": "float three = {3}",
    "six": "float six = {6}", "zero": "float zero = {0}", "root": "float root = {1.4142135}",
    "eps": "float eps = {0.00001}",
    "i0": "int64 i0 = {0}", "i1": "int64 i1 = {1}", "i2": "int64 i2 = {2}", "v0": "int64[1] v0 = {0}",
    "v1": "int64[1] v1 = {1}", "v2": "int64[1] v2 = {2}", "v4": "int64[1] v4 = {4}", "rest": "int64[1] rest = {-1}",
    "w6": "float[6] w6", "w66": "float[6,6] w66", "token": "float[1,1,6] token", "table": "float[20,6] table",
    "k44": "float[4,4,3,3] k44", "c4": "float[4] c4", "c411": "float[4,1,1] c411", "plane": "float[1,4,6,6] plane",
    "last": "float[6] last", "mask": "bool[4,6] mask", "scale": "float scale = {0.05}", "z8": "int8 z8 = {0}",
    "u8": "uint8 u8 = {128}", "q44": "int8[4,4,3,3] q44", "q66": "int8[6,6] q66",
}  # fmt: skip
_BATCH = "s = Shape(x); n = Gather(s, i0); b = Unsqueeze(n, v0)"
_CONV = "c = Conv<kernel_shape=[3,3], pads=[1,1,1,1]>(x, k44)"
_ERF = "d = Div(x, root); e = Erf(d); p = Add(e, one)"
_CENTRED = (
    "m = ReduceMean<axes=[-1]>(x); d = Sub(x, m); p = Pow(d, two); v = ReduceMean<axes=[-1]>(p); "
    "e = Add(v, eps); r = Sqrt(e)"
)
_QDQ = "q = QuantizeLinear(x, scale, {0}); d = DequantizeLinear(q, scale, {0})"
_REQUANTISED = "r = QuantizeLinear(t, scale, {0}); y = DequantizeLinear(r, scale, {0})"

TOKENS = {
    "gelu-half-last": f"{_ERF}; m = Mul(x, p); y = Mul(m, half)",
    "gelu-half-first": f"{_ERF}; m = Mul(half, p); y = Mul(x, m)",
    "gelu-half-second": f"{_ERF}; m = Mul(p, half); y = Mul(x, m)",
    "gelu-swapped": f"{_ERF}; m = Mul(half, p); y = Mul(m, x)",
    "gelu-half-of-x": f"{_ERF}; m = Mul(x, half); y = Mul(m, p)",
    "sum-of-two": "r = Relu(x); y = Sum(x, r)",
    "layer-norm": f"{_CENTRED}; q = Div(d, r); g = Mul(q, w6); y = Add(g, last)",
    "layer-norm-bare": f"{_CENTRED}; y = Div(d, r)",
    "rms-norm": "p = Pow(x, two); v = ReduceMean<axes=[-1]>(p); e = Add(v, eps); r = Sqrt(e); i = Div(one, r); "
    "y = Mul(x, i)",
    "l2-norm": "r = ReduceL2<axes=[-1]>(x); c = Clip(r, eps); s = Shape(x); e = Expand(c, s); y = Div(x, e)",
    "linear": "m = MatMul(x, w66); y = Add(m, w6)",
    "linear-bias-first": "m = MatMul(x, w66); y = Add(w6, m)",
    "scores-softmax": "t = Transpose<perm=[0,2,1]>(x); m = MatMul(x, t); y = Softmax<axis=-1>(m)",
    "scores-sigmoid": "t = Transpose<perm=[0,2,1]>(x); m = MatMul(x, t); y = Sigmoid(m)",
    "scores-relu": "t = Transpose<perm=[0,2,1]>(x); m = MatMul(x, t); y = Relu(m)",
    "scores-scaled": "t = Transpose<perm=[0,2,1]>(x); m = MatMul(x, t); y = Mul(m, half)",
    "first-token": "g = Gather<axis=1>(x, i0); y = Gemm(g, w66, w6)",
    "two-tokens": "g = Gather<axis=1>(x, i0); h = Gather<axis=2>(x, i0); y = Concat<axis=1>(g, h)",
    "mean-token": "g = ReduceMean<axes=[1], keepdims=0>(x); y = Gemm(g, w66, w6)",
    "class-token": f"{_BATCH}; to = Concat<axis=0>(b, v1, v1); t = Expand(token, to); y = Concat<axis=1>(t, x)",
    "class-token-where": f"{_BATCH}; to = Concat<axis=0>(b, rest, rest); z = Shape(to); "
    f"o = ConstantOfShape<value=int64[1] {{1}}>(z); "
    "m = Mul(o, rest); e = Equal(to, m); w = Where(e, o, to); t = Expand(token, w); y = Concat<axis=1>(t, x)",
    "view-batch": f"{_BATCH}; to = Concat<axis=0>(b, v4, v2, rest); y = Reshape(x, to)",
    "view-halved": "s = Shape(x); n = Gather(s, i2); h = Div(n, i2); u = Unsqueeze(h, v0); y = Slice(x, v0, u, v2)",
    "zeros-like": "s = Shape(x); z = ConstantOfShape(s); y = Add(x, z)",
    "positions": "s = Shape(x); n = Gather(s, i1); r = Range(i0, n, i1); g = Gather(table, r); y = Add(x, g)",
    "range-added": "s = Shape(x); n = Gather(s, i2); r = Range(i0, n, i1); u = Unsqueeze(r, v0); f = Cast<to=1>(u); "
    "y = Add(x, f)",
    "scale-by-last-size": "s = Shape(x); n = Slice(s, rest, v4); f = Cast<to=1>(n); r = Sqrt(f); y = Div(x, r)",
    "scale-by-size": "s = Shape(x); n = Gather(s, i2); f = Cast<to=1>(n); r = Sqrt(f); y = Div(x, r)",
    "scale-by-power": "s = Shape(x); n = Gather(s, i2); f = Cast<to=1>(n); r = Pow(f, half); y = Div(x, r)",
    "masked-fill": "y = Where(mask, zero, x)",
    "threshold": "g = Greater(x, zero); y = Where(g, x, zero)",
    "threshold-cast": "g = Greater(x, zero); f = Cast<to=1>(g); y = Mul(x, f)",
    "not-mask": "g = Less(x, zero); n = Not(g); y = Cast<to=1>(n)",
    "truncate": "m = Mul(x, six); i = Cast<to=7>(m); y = Cast<to=1>(i)",
    "square-scaled": "p = Pow(x, two); y = Mul(p, half)",
    "square-shifted": "p = Pow(x, two); y = Add(p, half)",
    "square-divided": "p = Pow(x, two); y = Div(p, three)",
    "scale-shift": "p = Mul(x, two); y = Add(p, half)",
    "shift-scale": "p = Add(x, two); y = Mul(p, half)",
    "self-product": "y = Mul(x, x)",
    "self-difference": "r = Relu(x); y = Sub(r, x)",
    "vector-out": "r = ReduceSum<keepdims=0>(x, v1); t = ReduceMean<axes=[1], keepdims=0>(r); y = Unsqueeze(t, v1)",
    "weight-transposed": "t = Transpose(w66); y = MatMul(x, t)",
    "table-transposed": "t = Transpose(table); y = MatMul(x, t)",
    "token-identity": "t = Identity(token); y = Add(x, t)",
    "token-exp": "t = Exp(token); y = Mul(x, t)",
    "token-scaled": "t = Mul(token, half); y = Add(x, t)",
    "token-sigmoid": "t = Sigmoid(token); y = Mul(x, t)",
    "token-tiled": "r = Concat<axis=0>(v1, v4, v1); t = Tile(token, r); y = Add(x, t)",
    "token-expanded": "r = Concat<axis=0>(v1, v4, v1); t = Expand(token, r); y = Add(x, t)",
    "scalar-root": "t = Sqrt(two); y = Mul(x, t)",
    "weight-identity": "t = Identity(w6); y = Add(x, t)",
    "weight-exp": "t = Exp(w6); y = Mul(x, t)",
    "weight-sum": "t = Add(w6, one); y = Mul(x, t)",
    "weight-softmax": "t = Softmax<axis=-1>(w66); y = MatMul(x, t)",
    "weight-product": "t = MatMul(w66, w66); y = MatMul(x, t)",
    "weight-sliced": "t = Slice(table, v0, v4, v0); y = Add(x, t)",
    "qdq-matmul": f"{_QDQ.format('z8')}; w = DequantizeLinear(q66, scale, z8); t = MatMul(d, w); "
    f"{_REQUANTISED.format('z8')}",
}
IMAGES = {
    "conv-norm-relu": f"{_CONV}; n = BatchNormalization(c, c4, c4, c4, c4); y = Relu(n)",
    "conv-residual": f"{_CONV}; a = Add(c, x); y = Relu(a)",
    "conv-gate": f"{_CONV}; y = Mul(c, x)",
    "conv-minus": f"{_CONV}; y = Sub(c, x)",
    "conv-channel-bias": f"{_CONV}; y = Add(c, c411)",
    "conv-plane-bias": f"{_CONV}; y = Add(c, plane)",
    "conv-row-scale": f"{_CONV}; y = Mul(c, last)",
    "conv-silu": f"{_CONV}; s = Sigmoid(c); y = Mul(c, s)",
    "conv-mish": f"{_CONV}; s = Softplus(c); t = Tanh(s); y = Mul(c, t)",
    "conv-hard-swish": f"{_CONV}; a = Add(c, three); k = Clip(a, zero, six); m = Mul(c, k); y = Div(m, six)",
    "conv-hard-sigmoid": f"{_CONV}; h = HardSigmoid<alpha=0.25>(c); y = Mul(c, h)",
    "conv-bias-identity": "b = Identity(c4); y = Conv<kernel_shape=[3,3]>(x, k44, b)",
    "conv-weight-identity": "w = Identity(k44); y = Conv<kernel_shape=[3,3]>(x, w, c4)",
    "norm-identity": "b = Identity(c4); y = BatchNormalization(x, c4, b, b, c4)",
    "channel-scale-unsqueezed": "u = Unsqueeze(c4, v1); w = Unsqueeze(u, v2); y = Mul(x, w)",
    "conv-two-outputs": f"{_CONV}; y = Concat<axis=1>(c, c)",
    "squeeze-excite": "g = GlobalAveragePool(x); s = Sigmoid(g); y = Mul(s, x)",
    "flatten-by-shape": f"{_BATCH}; to = Concat<axis=0>(b, rest); y = Reshape(x, to)",
    "to-tokens": "s = Shape(x); h = Slice(s, v0, v2); to = Concat<axis=0>(h, rest); y = Reshape(x, to)",
    "resize-by-shape": "s = Shape(x); h = Slice(s, v0, v2); t = Slice(s, v2, v4); u = Mul(t, v2); "
    "to = Concat<axis=0>(h, u); "
    'y = Resize<mode="linear">(x, , , to)',
    "group-norm": f"{_BATCH}; to = Concat<axis=0>(b, v4, rest); r = Reshape(x, to); "
    "i = InstanceNormalization(r, c4, c4); y = Reshape(i, s)",
    "weight-standardised": "m = ReduceMean<axes=[1,2,3]>(k44); w = Sub(k44, m); y = Conv<kernel_shape=[3,3]>(x, w)",
    "qdq-int8": f"{_QDQ.format('z8')}; y = Identity(d)",
    "qdq-uint8": f"{_QDQ.format('u8')}; y = Identity(d)",
    **{
        f"qdq-{name}-{zero}": f"{_QDQ.format(zero)}; {body}; {_REQUANTISED.format(zero)}"
        for zero in ("z8", "u8")
        for name, body in {
            "conv": "w = DequantizeLinear(q44, scale, z8); t = Conv<kernel_shape=[3,3]>(d, w)",
            "add": "t = Add(d, d)",
            "pool": "t = MaxPool<kernel_shape=[2,2]>(d)",
        }.items()
    },
}
IDS = {
    "embedding": "y = Gather(table, x)",
    "embedding-cast": "i = Cast<to=6>(x); y = Gather(table, i)",
    "padding-mask": "u = Unsqueeze(x, v1); f = Cast<to=1>(u); y = Sub(one, f)",
    "padding-test": "e = Equal(x, i1); y = Cast<to=1>(e)",
    "id-offset": "e = Add(x, i1); y = Gather(table, e)",
    "id-halved": "e = Div(x, i2); y = Gather(table, e)",
    "id-count": "e = CumSum(x, i1); y = Cast<to=1>(e)",
}
# Operators that the conformance cases are too old for, or that belong to ONNX Runtime: (opset, graph).
_X, _HEADS = "(float[1,4,8] x) => (float[1,4,8] y)", "(float[1,2,4,8] x) => (float[1,2,4,8] y)"


def _quantised(call: str, shapes: tuple[str, str, str] = ("1,4,6,6", "1,4,A,B", "4,4,3,3")) -> tuple[int, str]:
    """Puts an integer operator between quantisers, with the names by which OpenCV before 4.7 finds the scales."""
    graph = (
        f"(float[{shapes[0]}] x) => (float[{shapes[1]}] y) <float s = {{0.05}}, int8 z = {{0}}, int8[{shapes[2]}] w, "
        "int32[8] b, float y_scale = {0.05}, int8 y_zero_point = {0}> "
        f"{{ q = QuantizeLinear(x, s, z) r = {call} y = DequantizeLinear(r, s, z) }}"
    )
    names = {"s": "x_scale", "z": "x_zero_point", "q": "x_quantized", "r": "y_quantized"}
    return 13, re.sub(r"\b[szqr]\b", lambda name: names[name[0]], graph)


OPERATORS = {
    "Attention": (23, f"{_HEADS} {{ y = Attention(x, x, x) }}"),
    "Attention-causal": (23, f"{_HEADS} {{ y = Attention<is_causal=1>(x, x, x) }}"),
    "Attention-masked": (23, f"{_HEADS} <float[1,1,4,4] m> {{ y = Attention(x, x, x, m) }}"),
    "Attention-flat": (23, f"{_X} {{ y = Attention<q_num_heads=2, kv_num_heads=2>(x, x, x) }}"),
    "RMSNormalization": (23, f"{_X} <float[8] s> {{ y = RMSNormalization(x, s) }}"),
    "RotaryEmbedding": (23, f"{_HEADS} <float[1,4,4] c> {{ y = RotaryEmbedding(x, c, c) }}"),
    "Swish": (24, f"{_X} {{ y = Swish(x) }}"),
    "GlobalLpPool": (13, "(float[1,2,4,8] x) => (y) { y = GlobalLpPool(x) }"),
    "RandomNormalLike": (13, f"{_X} {{ y = RandomNormalLike(x) }}"),
    "RandomUniformLike": (13, f"{_X} {{ y = RandomUniformLike(x) }}"),
    "RandomNormal": (13, f"{_X} {{ r = RandomNormal<shape=[1,4,8]>() y = Add(x, r) }}"),
    "RandomUniform": (13, f"{_X} {{ r = RandomUniform<shape=[1,4,8]>() y = Add(x, r) }}"),
    "SimplifiedLayerNormalization": (13, f"{_X} <float[8] s> {{ y = SimplifiedLayerNormalization(x, s) }}"),
    **{op: (13, f"{_X} {{ y = com.microsoft.{op}(x) }}") for op in ("Gelu", "FastGelu", "QuickGelu")},
    "BiasGelu": (13, f"{_X} <float[8] b> {{ y = com.microsoft.BiasGelu(x, b) }}"),
    "FusedMatMul": (13, f"{_X} <float[8,8] w> {{ y = com.microsoft.FusedMatMul(x, w) }}"),
    **{
        op: (13, f"{_X} <float[8] s> {{ y = com.microsoft.{op}(x, x, s) }}")
        for op in ("SkipLayerNormalization", "SkipSimplifiedLayerNormalization")
    },
    "MultiHeadAttention": (13, f"{_X} {{ y = com.microsoft.MultiHeadAttention<num_heads=2>(x, x, x) }}"),
    **{
        f"packed-attention{name}": (13, f"{_X} <float[8,24] w, "
                                        f"float[24] b> {{ y = com.microsoft.Attention<num_heads=2{sizes}>(x, w, b) }}")
        for name, sizes in (("", ""), ("-sized", ", qkv_hidden_sizes=[8,8,8]"))
    },
    "QLinearConv": _quantised("QLinearConv<kernel_shape=[3,3]>(q, s, z, w, s, z, s, z)"),
    **{op: _quantised(f"com.microsoft.{op}(q, s, z, q, s, z, s, z)")
       for op in ("QLinearAdd", "QLinearMul")},
    **{
        op: _quantised(f"com.microsoft.{op}{attributes}(q, s, z, s, z)")
        for op, attributes in {
            "QLinearSigmoid": "", "QLinearLeakyRelu": "<alpha=0.1>", "QLinearGlobalAveragePool": "",
            "QLinearAveragePool": "<kernel_shape=[2,2]>", "QLinearSoftmax": "<axis=1, opset=13>",
        }.items()
    },
    "QLinearConcat": _quantised("com.microsoft.QLinearConcat<axis=2>(y_scale, y_zero_point, q, s, z, q, s, z)"),
    **{
        op: _quantised(call, ("2,8", "2,8", "8,8"))
        for op, call in {
            "QLinearMatMul": "QLinearMatMul(q, s, z, w, s, z, s, z)",
            "QGemm": "com.microsoft.QGemm<transB=1>(q, s, z, w, s, z, b, s, z)",
        }.items()
    },
    "CumProd": (26, f"{_X} <int64 axis = {{1}}> {{ y = CumProd(x, axis) }}"),
    "BitCast": (26, "(float[2,3] x) => (y) { y = BitCast<to=6>(x) }"),
    "MatMulNBits": (13, "(float[2,16] x) => (float[2,4] y) <uint8[4,1,8] w, float[4] s> "
                        "{ y = com.microsoft.MatMulNBits<K=16, N=4, bits=4, block_size=16>(x, w, s) }"),
    "GroupQueryAttention": (13, "(float[1,4,16] x, float[1,4,8] k) => (float[1,4,16] y) "
                                "<int32[1] last = {3}, int32 total = {4}> { y, keys, values = "
                                "com.microsoft.GroupQueryAttention<num_heads=2, kv_num_heads=1>"
                                "(x, k, k, , , last, total) }"),
    "local-function": (13, f'{_X} {{ y = local.Twice(x) }} <domain: "local", opset_import: ["": 13]> Twice (a) '
                           f'=> (b) {{ b = Add(a, a) }}'),
}  # fmt: skip
_FAMILIES = [
    (TOKENS, "float", ("1,4,6", "2,4,6", "N,4,6")),
    (IMAGES, "float", ("1,4,6,6", "N,4,6,6", "1,4,H,W")),
    (IDS, "int64", ("1,4", "N,4", "N,L")),
]


def patterns() -> Iterator[Case]:
    """Yields every pattern at each of its input shapes."""
    yield from ((f"{name}({opset})", build_example(graph, opset)) for name, (opset, graph) in OPERATORS.items())
    for bodies, dtype, shapes in _FAMILIES:
        for (name, body), shape in product(bodies.items(), shapes):
            words = set(body.replace("(", " ").replace(")", " ").replace(",", " ").split())
            constants = ", ".join(text for constant, text in _CONSTANTS.items() if constant in words)
            initializers = f"<{constants}>" if constants else ""
            graph = f"({dtype}[{shape}] x) => (y) {initializers} {{ {body.replace('; ', ' ')} }}"
            yield f"{name}({shape.replace(',', 'x')})", build_example(graph)
