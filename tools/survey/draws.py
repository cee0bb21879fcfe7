"""Small graphs drawn at random: operators in the types, ranks and options that the other suites leave out.

One stream is dealt into two suites that share no graph, so rules can be tuned on one and scored on the other.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

import onnx

from compatlint.pipeline.examples import build_example
from tools.survey.sweeps import Case

# <a|b> is a choice. $T is the type of x, $S its shape, $R its rank, $A one of its axes and $D the size of that axis.
# The values before the first ; are further inputs, and those before the second are constants.
_ANY_RANK = [
    ";; y = <Abs|Neg|Relu|Sign|Floor|Ceil|Round|Sqrt|Exp|Erf|Tanh|Sigmoid|Reciprocal|Sin|Not|IsNaN|IsInf|Identity>(x)",
    ";; y = <Elu|Selu|Celu|Gelu|Mish|Softplus|Softsign|HardSwish|HardSigmoid|LeakyRelu|ThresholdedRelu|Shrink>(x)",
    "$T[<$S|1|>] v;; y = <Add|Sub|Mul|Max|Min|Sum|Mean|Equal|Less|GreaterOrEqual|And|Xor|BitwiseAnd|PRelu>(x, v)",
    "; $T c = {2}; y = <Add|Mul|Div|Pow|Mod|Mod«fmod=1»|Greater|Max>(x, c)",
    "; <float|int64|int32> c = {2}; y = Pow(x, c)",
    "; $T a = {0}, $T b = {2}; y = Clip(x, <a|>, b)",
    "bool[$S] m, $T[$S] v;; y = Where(m, x, v)",
    ";; t = Cast«to=<1|2|3|5|6|7|9|10|11|12>»(x) y = <Identity|Cast«to=1»>(t)",
    "; int64[1] a = {$A}; y = Reduce<Sum|Mean|Max|Min|Prod|L1|L2|LogSumExp|SumSquare>«keepdims=<0|1>»(x<, a|, a|>)",
    ";; y = Reduce<Sum|Max|Mean>«noop_with_empty_axes=1»(x)",
    ";; y = Arg<Max|Min>«axis=$A, keepdims=<0|1>, select_last_index=<0|0|1>»(x)",
    ";; y = <Softmax|LogSoftmax|Hardmax|Flatten|LpNormalization>«axis=$A»(x)",
    "; int64[1] k = {1}; <y, i|v, y> = TopK«axis=$A, largest=<0|1>, sorted=<0|1>»(x, k)",
    "; <int64|int32> a = {$A}; y = CumSum«reverse=<0|1>, exclusive=<0|1>»(x, a)",
    ";; y = <Transpose|Squeeze|Size|Shape|Shape«start=-1»|NonZero|EyeLike|Trilu|Trilu«upper=0»|Dropout>(x)",
    ";; y = Concat«axis=$A»(x, x)",
    ";; y, v = Split«axis=$A, num_outputs=2»(x)",
    "; int64[1] a = {$A}; y = Unsqueeze(x, a)",
    "; int64[1] a = {$A}, int64[1] b = {<0|-1|1>}, int64[1] e = {<0|2|-9|99>}, int64[1] s = {<1|2|-1>}; "
    "y = Slice(x, b, e, a, s)",
    "; <int64|int32>[<|1>] i = {<0|-1>}; y = Gather«axis=$A»(x, i)",
    '; int64[1,1] i = {0}; <y = GatherND(x, i)|u = GatherND(x, i) y = ScatterND<|«reduction="add"»>(x, i, u)>',
    ";; i = Arg<Max|Min>«axis=$A»(x) u = GatherElements«axis=$A»(x, i) "
    'y = <Identity(u)|ScatterElements«axis=$A<|, reduction="add">»(x, i, u)>',
    '; int64[2] p = {<1|0|-1>, <1|0>}, int64[1] a = {$A}; y = Pad«mode="<constant|reflect|edge|wrap>"»(x, p, , a)',
    "; int64[1] s = {<-1|1>}; y = <Reshape|Expand>(x, s)",
    "; int64[$R] r; y = Tile(x, r)",
    "; int64 d = {4}, <float|int64|int32>[2] v = {0, 1}; y = OneHot«axis=<-1|0>»(x, d, v)",
    "; $T[$D] g; y = <Layer|RMS>Normalization«axis=<-1|$A>»(x, g)",
    "; $T[$D<,3|>] w; y = MatMul(x, w)",
    ";; y = MatMul(x, x)",
    ';; y = Einsum«equation="<...i→...|...ij→...ji|ii→i|ij→|...ii→...>"»(x)',
    ';; y = Einsum«equation="<...i,...i→...|ij,kj→ik|bij,bkj→bik|i,j→ij|bij,bij→b>"»(x, x)',
    "; float s = {0.1}, <int8|uint8> z = {<0|0|3>}; q = QuantizeLinear(x, s, z) "
    "y = <DequantizeLinear(q, s, z)|Identity(q)>",
    "; float s = {0.1}; y = DequantizeLinear(x, s)",
    "bool c;; y = If(c) «then_branch = t () ⇒ (p) { p = <Identity|Abs|Transpose>(x) }, "
    "else_branch = e () ⇒ (q) { q = <Identity(x)|Add(x, x)|Concat«axis=0»(x, x)> }»",
]
_IMAGES = [
    "; $T[4,<4|2>,$K] w; y = Conv«group=<1|2>, <strides|dilations>=[$2], "
    'auto_pad="<NOTSET|SAME_UPPER|SAME_LOWER>"»(x, w)',
    "; $T[4,2,$K] w; y = ConvTranspose«group=<1|2>, strides=[<$1|$2>], <dilations=[$2]|output_padding=[$1]|"
    'auto_pad="SAME_UPPER"|dilations=[$1]>»(x, w)',
    "$T[4,4,$K] w;; y = <Conv|ConvTranspose>(x, w)",
    ";; y = <Max|Average|Lp>Pool«kernel_shape=[$K], strides=[$2], "
    '<ceil_mode=1|pads=[$1,$1]|pads=[$0,$1]|dilations=[$2]|auto_pad="SAME_LOWER">»(x)',
    ";; y = <GlobalMaxPool|GlobalAveragePool|GlobalLpPool|LRN«size=3»|MeanVarianceNormalization«axes=[0,2]»>(x)",
    ";; y = <DepthToSpace|SpaceToDepth>«blocksize=2»(x)",
    "; $T[4] g; y = <InstanceNormalization(x, g, g)|BatchNormalization(x, g, g, g, g)|"
    "GroupNormalization«num_groups=2»(x, g, g)>",
    '; float[$R] s = {1, <1|1|2>, $2}; y = Resize«mode="<nearest|linear|cubic>", coordinate_transformation_mode='
    '"<half_pixel|asymmetric|align_corners|pytorch_half_pixel>"<||, exclude_outside=1>»(x, , s)',
    '$T[1,3,3,2] g;; y = GridSample«padding_mode="<zeros|border|reflection>", align_corners=<0|1>»(x, g)',
    "; $T[1,<3|9|12>,6] w, $T[1,<3|9|12>,3] r; y = <RNN|GRU|LSTM>"
    '«hidden_size=3, direction="<forward|reverse>"<|, clip=1.0>»(x, w, r)',
]
# A size is computed from a shape or from the data, and then used.
_SIZES = [
    "; int64[1] k = {0}, int64[1] one = {1}, int64[1] two = {2}, int64 z = {0}, int64 o = {1}, float[1] c = {1.5}; "
    "<s = Shape(x) n = Gather(s, k)|s = Shape(x) n = Gather(s, k)|s = Shape(x) n = ReduceProd(s)|"
    "s = ArgMax«axis=-1»(x) t = Flatten«axis=0»(s) u = ReduceMax«keepdims=0»(t) n = Add(u, one)> "
    "<m = <Add|Mul|Max|Min|Pow|Mod>(n, two)|m = <Abs|Sign|Identity>(n)|m = CumSum(n, z)|m = Clip(n, o)|"
    "m, i = TopK(n, one)|m = Tile(n, one)|e = Less(n, two) m = Where(e, two, n)|"
    "f = Cast«to=1»(n) g = <Sqrt|Ceil|Floor|Round|Exp|Relu|Sigmoid|Softmax>(f) m = Cast«to=7»(g)|"
    "f = Cast«to=<1|10|11>»(n) h = CastLike(c, f) g = <Mul|Div|Pow>(f, h) m = Cast«to=7»(g)> "
    "<y = ConstantOfShape(m)|y = Slice(x, k, m)|l = Squeeze(m) y = Range(z, l, o)|y = Expand(c, m)|y = Tile(c, m)>"
]
_TYPES = ["float"] * 5 + ["float16", "double", "int64", "int64", "int32", "int32", "int8", "uint8", "bool"]
_SIGNS = str.maketrans({"«": "<", "»": ">", "→": "->", "⇒": "=>"})


def with_choices_made(template: str, random: Random) -> str:
    """Replaces each `<a|b>` with one of its alternatives."""
    while "<" in template:
        template = re.sub(r"<([^<>]*)>", lambda choice: random.choice(choice[1].split("|")), template)
    return template


def filled_in(template: str, words: dict[str, str]) -> str:
    """Replaces each `$K` with its word, and the stand-ins for `<` and `>` with those signs."""
    return re.sub(r"\$(.)", lambda key: words[key[1]], template).replace("[]", "").translate(_SIGNS)


def _graph(random: Random) -> str:
    text = random.choice(_ANY_RANK + _IMAGES * 2 + _SIZES * 5)
    if text in _IMAGES:
        shape = ["1", "4", *["6"] * random.choice([1, 2, 2, 3])]
    else:
        shape = [random.choice("12346") for _ in range(random.choice([0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6]))]
    axis = random.randrange(len(shape) or 1)
    words = {"T": random.choice(_TYPES), "R": str(len(shape)), "A": str(axis), "D": "".join(shape[axis:][:1])}
    words |= {key: ",".join(value * (len(shape) - 2)) for key, value in zip("012K", "0123", strict=True)}
    for position in random.choice([[], [], [0], [0], [0, -1]]) if shape else ():
        shape[position] = "NW"[position]
    words["S"] = ",".join(shape)
    inputs, constants, body = (part.strip() for part in with_choices_made(text, random).split(";"))
    text = f"($T[$S] x{inputs and ', ' + inputs}) ⇒ (y) {constants and f'«{constants}»'} {{ {body} }}"
    return filled_in(text, words)


def _valid() -> Iterator[Case]:
    random, seen = Random(0), set()
    while True:
        graph, opset = _graph(random), random.choice([13, 17, 18, 18, 20, 21, 23])
        if graph not in seen:
            with suppress(Exception):  # most draws break some rule of the standard
                model = build_example(graph, opset)
                onnx.checker.check_model(model, full_check=True)
                seen.add(graph)
                yield f"{len(seen):04}-{model.graph.node[-1].op_type}", model


def draws(*, held_out: bool) -> Iterator[Case]:
    """Yields the held-out graphs, which are every third of the first 1,800, or else all the others."""
    stream = enumerate(islice(_valid(), 2600))
    return (case for count, case in stream if (count < 1800 and count % 3 == 0) == held_out)
