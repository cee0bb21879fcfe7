"""For each rewrite, graphs on which it must apply. `${a|b}` is a choice. The site is the last node, or `[site]`.

A case must need no assumption, unless it is wrapped in `assuming`, and then it must need one.
"""

from tests.repair.harness import Assuming

IMAGE, MATRIX, TOKENS = "float[${1|2|N},4,${7|8},6] x", "float[${4|N},6] x", "float[${2|N},4,6] x"
FIXED_IMAGE, FIXED_MATRIX = "float[1,4,${7|8},6] x", "float[4,6] x"
POOL = "kernel_shape=[${2|3},2], strides=[${1|2},2]"
SLICE = "int64[1] b = {${5|-1|99}}, int64[1] k = {${1|-1}}"
QDQ = "q = QuantizeLinear(x, s, z) y = DequantizeLinear(q, s, z)"
HEADS = "float[1,4,3,8] x, float[1,${4|2},3,8] k"
BRANCHES = "then_branch = a () => (float[4,6] p) { p = Relu(x) }, else_branch = b () => (float[4,6] q) { q = Neg(x) }"


def case(inputs, constants, body, opset="${11|13|18}", outputs="y"):
    return opset, f"({inputs}) => ({outputs}) {f'<{constants}>' * bool(constants)} {{ {body} }}"


def assuming(*arguments, **settings):
    return Assuming(*case(*arguments, **settings))


def recurrent(op, gates, attributes=""):
    return [
        case("float[3,${1|N},4] x", f"float[{n},{3 * gates},4] w, float[{n},{3 * gates},3] r, float[{n},{6 * gates}] b",
             f'y, z = {op}<hidden_size=3, direction="{direction}"{attributes}>(x, w, r, b)', "13", "y, z")
        for n, direction in ((1, "${forward|reverse}"), (2, "bidirectional"))
    ]  # fmt: skip


def contrib(constants, call, inputs="float[2,4,8] x"):
    return case(inputs, constants, f"y = com.microsoft.{call}", "17", "float[2,4,8] y")


def ml(call, outputs="y"):
    return case("float[N,3] x", "", f"{outputs} = ai.onnx.ml.{call}", "13", outputs)


FEATURES = "x = Conv(v, w)"  # what a layer gives is finite
SAMPLED = 'y = GridSample<align_corners=${0|1}, padding_mode="${zeros|border}">(x, g)'
RESIZED = ('y = Resize<mode="${linear|cubic}", '
           'coordinate_transformation_mode="${half_pixel|asymmetric|align_corners}">(x, , s)')  # fmt: skip
COORDINATES = ('coordinate_transformation_mode='
               '"${half_pixel|half_pixel_symmetric|pytorch_half_pixel|align_corners|asymmetric}"')  # fmt: skip
SCALES = "float[4] s = {1,1,${2|0.5|1.5},${1|2}}"
SCATTERS = [
    ("float[4,6] x, float[2,6] u", "int64[2,1] i = {3,${0|3}}", 'y = ScatterND<reduction="add">(x, i, u)', "18"),
    ("float[4,6] x, float[3,6] u", "int64[3,6] i", 'y = ScatterElements<reduction="add">(x, i, u)', "18"),
]

DECOMPOSITIONS = [
    case("float[${|2,|N,3,}${1,1|2,2|3,3|4,4}] x", "", "t = Tanh(x) y = Det(t)", "13"),
    assuming("float[2,3,3] x", "", "y = Det(x)", "13"),
    *(case(TOKENS, "", f"y = {op}(x)", "20") for op in ("Erf", "Softplus", "Shrink", "ThresholdedRelu", "Hardmax")),
    case(TOKENS, "", "y = HardSigmoid<alpha=0.25, beta=${0.0|0.5}>(x)", "${9|13}"),
    case(TOKENS, "", "y = ReduceLogSumExp<axes=[${1|-1}], keepdims=${0|1}>(x)", "13"),
    case("float16[2,6] x", "float16[6] s", "y = LayerNormalization(x, s)", "17"),
    case("int64[N,3] x", "int64 d = {9}, float[2] v = {${0|-1e9|-inf},${1|inf}}", "y = OneHot(x, d, v)"),
    case("float[N,3] x", "float d = {9}, float[2] v = {0,1}", "y = OneHot(x, d, v)"),
    assuming("float[1,2,4,5] x, float[1,3,3,2] g", "", SAMPLED, "16"),
    case(TOKENS, "", "y = ${Erf|HardSigmoid|HardSwish|Mish|Softplus|Softsign|Gelu|Hardmax|Reciprocal|IsNaN|IsInf|"
                     "Celu|Elu}(x)", "20"),
    case(TOKENS, "", 'y = ${Gelu<approximate="tanh">|LpNormalization<p=1>|LpNormalization|Trilu|Trilu<upper=0>}(x)',
         "20"),
    case(TOKENS, "", "y = ${ReduceL1|ReduceL2|ReduceSumSquare}<axes=[${1|-1}], keepdims=${0|1}>(x)", "13"),
    case(TOKENS, "float[6] s",
         "y = ${Mean|Sum|PRelu|GreaterOrEqual|LessOrEqual|CastLike|LayerNormalization|RMSNormalization}(x, s)", "23"),
    case(IMAGE, "float[4] s, float[4] b", "y = ${InstanceNormalization|GroupNormalization<num_groups=2>}(x, s, b)",
         "21", "float[A,B,C,D] y"),
    case(IMAGE, "float[4] s, float[4] b", "y = BatchNormalization(x, s, b, b, s)"),
    case("float[N,4,8,6] x", "", 'y = ${GlobalMaxPool|GlobalAveragePool|SpaceToDepth<blocksize=2>|'
                                 'DepthToSpace<blocksize=2>|DepthToSpace<blocksize=2, mode="CRD">}(x)'),
    case(MATRIX, "int64[1] k = {${1|3|6}}", "y, z = TopK(x, k)", "13", "y, z"),
    case("int64[N,3] x", "int64 d = {9}, float[2] v", "y = OneHot<axis=${-1|1}>(x, d, v)"),
    case(f"{TOKENS}, float[6,5] w", "", 'y = Einsum<equation="${bij,jk->bik|...j,jk->...k|bij,jk->kb|bij,jk}">(x, w)',
         "13"),
    case("float[2,3,4] x, float[2,5,4] w", "", 'y = Einsum<equation="${bid,bjd->bij|bid,bjd->bji|aid,bjc->abc}">(x, w)',
         "13"),
    case("float[1,2,4,5] v, float[1,3,3,2] g", "float[2,2,1,1] w", f"{FEATURES} {SAMPLED}", "16"),
    case(HEADS, "", "y = Attention<is_causal=${0|1}, softcap=${0.0|2.0}>(x, k, k)", "23"),
    case(TOKENS, "float[6] s", "y, m, d = LayerNormalization(x, s)", "17", "y, m, d"),
    case("float[2,3,8] x", "float[1,1,3,3] m", "y = Attention<q_num_heads=2, kv_num_heads=2>(x, x, x, m)", "23"),
    contrib("float[8] b", "${Gelu(x)|QuickGelu(x)|FastGelu(x, b)|BiasGelu(x, b)}"),
    contrib("float[8] s, float[8] b",
            "${SkipLayerNormalization(x, x, s, b, s)|SkipSimplifiedLayerNormalization(x, x, s)}"),
    contrib("float[8,8] w", "FusedMatMul<alpha=0.5, transB=${0|1}>(x, w)"),
    contrib("float[8,24] w, float[24] b, int32[2] m = {4,2}",
            "Attention<num_heads=2, unidirectional=${0|1}>(x, w, b${, m|})"),
    contrib("float[24] b", "MultiHeadAttention<num_heads=2>(x, x, x, b, attention_mask)",
            "float[2,4,8] x, int32[2,4] attention_mask"),
    case("int32[2,4] x", "float[9,8] w, float[6,8] p, float[8] s",
         "y, m = com.microsoft.EmbedLayerNormalization(x, , w, p, , s, s)", "17", "float[2,4,8] y"),
    case("float[1,2,4,4] x", "float[2,2,1,1] w", 'y = com.microsoft.FusedConv<activation="${Relu|Sigmoid}">(x, w)',
         "13", "float[1,2,4,4] y"),
    ml('LinearClassifier<coefficients=[1.0,2.0,3.0,-1.0,0.5,2.0], intercepts=[0.1,0.2], classlabels_ints=[3,7], '
       'post_transform="${NONE|SOFTMAX|LOGISTIC}">(x)', "y, z"),
    case("float[N,3] x", "", "y = ai.onnx.ml.Scaler<offset=[1.0,2.0,3.0], scale=[2.0,3.0,4.0]>(x)", "13",
         "float[N,3] y"),
    case("float[N,3] x", "", 'y = ai.onnx.ml.${Normalizer<norm="L1">|Normalizer<norm="L2">|'
                             'LinearRegressor<coefficients=[1.0,2.0,3.0]>}(x)', "13", "float[N,K] y"),
]  # fmt: skip

CASES = {
    "align-ranks": [case(TOKENS + ", float[6] v", "float[4,1] c", "y = ${Add|Mul|Max}(x, ${v|c})")],
    "bool-constants": [case(MATRIX, "bool[6] m, float c", "y = Where(m, x, c)")],
    "cast-first": [case("uint8[1,4,4,3] x", "", "[site] t = Transpose<perm=[0,3,1,2]>(x) y = Cast<to=1>(t)")],
    "clip-to-min-max": [case(MATRIX, "float a = {-0.5}, float b", "y = Clip(x, ${a|}, b)", "13")],
    "clip-to-relu": [case(MATRIX, "float a = {${-0.5|0|1e-9|-1e9}}, float b = {${6|1e9}}",
                          "y = ${Clip(x, a, b)|Clip(x, a)|Max(x, a)|Min(x, b)|Min(x, a)}", "13")],
    "constant-per-sample": [case(TOKENS, "float[${1,4,6|1,1,6|6}] c", "y = ${Mul(x, c)|Sub(c, x)}")],
    "compute-in-float": [
        case("bool[4,6] x, bool[6] v", "", "y = ${And(x, v)|Or(x, v)|Xor(x, v)|Not(x)}", "13"),
        case("int64[4,6] x", "int64 c = {${2|-3|16777215}}", "y = ${Equal|Greater|Less}(x, c)", "13"),
        case(MATRIX, "int64 c = {${2|-3}}", "i = ArgMax<axis=1>(x) y = ${Add|Mul|Div|Max}(i, c)", "13"),
        case("${uint8|int16}[N,64] x", "int64 c = {${41|-7|1}}", "i = Cast<to=7>(x) y = Div(i, c)", "13"),
        case("bool[4,6] x", "int64 a = {1}", "i = Cast<to=7>(x) y = CumSum(i, a)", "13"),
        assuming("int64[4,6] x", "int64 c = {${2|-3}}", "y = ${Add|Mul|Div|Max}(x, c)", "13"),
        assuming("int64[4,6] x, int64[6] v", "int64 c = {16777216}", "y = Equal(x, ${v|c})", "13"),
    ],
    "constant-reshape": [case("float[N,4,H,W] x", "int64[1] a = {0}, int64[1] b = {2}, int64[1] r = {-1}",
                              "s = Shape(x) h = Slice(s, a, b) t = Concat<axis=0>(h, r) y = Reshape(x, t)", "13")],
    "convert-opset": [case(MATRIX, "int64[1] a = {1}", "y = ReduceMean(x, a)", "18"),
                      case(MATRIX, "", "y = Relu(x)", "7")],
    "cumsum-on-last-axis": [case("float[${N|N,6|2,N,3}] x", "int64 a = {${0|-1}}",
                                 "y = CumSum<exclusive=${0|1}, reverse=${0|1}>(x, a)")],
    "declare-outputs": [case(MATRIX, "", "y = Relu(x)", outputs="float[] y")],
    "decompose": DECOMPOSITIONS,
    "dequantize": [case(MATRIX, "int8[6,5] w, float t = {0.1}",
                        "[site] q, s, z = DynamicQuantizeLinear(x) p = MatMulInteger(q, w, z) "
                        "f = Cast<to=1>(p) m = Mul(s, t) y = Mul(f, m)", "13")],
    "dilate-kernel": [case(IMAGE, "float[4,4,2,2] w", "y = ${Conv|ConvTranspose}<dilations=[2,${1|3}]>(x, w)")],
    "drop-default-attributes": [case(IMAGE, "float[4,4,2,2] w", 'y = Conv<auto_pad="NOTSET", pads=[1,0,1,0]>(x, w)')],
    "drop-unused-outputs": [case(IMAGE, "", "y, i = MaxPool<kernel_shape=[2,2]>(x)"),
                            case(MATRIX, "", "y = Relu(x) d = Neg(x)")],
    "embed-weights": [case(MATRIX, "float[6,50] w", "y = MatMul(x, w)")],
    "expand-by-arithmetic": [
        case("float[1,1,6] x", "int64[3] s = {${1|2},4,6}", "y = Expand(x, s)"),
        case("float[N,6] x", "float[1,6] c", "s = Shape(x) y = Expand(c, s)", "13"),
    ],
    "explicit-attributes": [
        case(TOKENS, "", "y = ${Softmax|Transpose|ReduceMax|Flatten<axis=-1>}(x)"),
        case(IMAGE, "float[4,4,2,2] w", "y = Conv(x, w)"),
    ],
    "explicit-pads": [
        case(IMAGE, "",
             f'y = ${{Max|Average}}Pool<{POOL}, ${{auto_pad="SAME_LOWER"|auto_pad="SAME_UPPER"|ceil_mode=1}}>(x)'),
        case(IMAGE, "float[4,4,3,2] w",
             'y = ${Conv|ConvTranspose}<strides=[2,${1|2}], auto_pad="SAME_${LOWER|UPPER}">(x, w)'),
    ],
    "flat-gather": [case(FIXED_MATRIX, "int64[3,2] i", "y = ${GatherND|GatherElements|GatherElements<axis=1>}(x, i)")],
    "flatten-if": [case(FIXED_MATRIX, "bool c = {${0|1}}", f"y = If(c) <{BRANCHES}>"),
                   case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES}>"),
                   case("float[4,6] x, bool c", "", f"y = If(c) <{BRANCHES.replace('Relu', '${Log|Sqrt}')}>"),
                   assuming("float[4,6] x, int64[4] i, bool c", "",
                            f"y = If(c) <{BRANCHES.replace('Relu(x)', 'Gather(x, i)')}>")],
    "float-inputs": [case("${int64|uint8|bool}[4,6] x", "", "i = Identity(x) y = Cast<to=1>(${x|i})")],
    "fold-constants": [case(MATRIX, "float[6,6] w", "e = Exp(w) t = Transpose(e) y = MatMul(x, t)")],
    "full-broadcast": [case("float[2,4,1] x, float[6] v", "float[4,6] c", "y = ${Add|Sub|Div}(x, ${v|c})")],
    "gather-to-slices": [case(TOKENS, "int64 i = {-1}, int64[3] j = {2,3,0}", "y = Gather<axis=${1|2}>(x, ${i|j})")],
    "gemm-to-matmul": [case("float[6,6] x", "float[6,6] w, float[${6|1,6}] b",
                            "y = Gemm<alpha=0.5, beta=2.0, transA=${0|1}, transB=${0|1}>(x, w${, b|})")],
    "inline-functions": [("13", '(float[4] x) => (float[4] y) { y = local.F(x) } <domain: "local", '
                                'opset_import: ["": 13]> F (a) => (b) { b = Neg(a) }')],
    "keep-dims": [case(IMAGE, "", "y = ${ReduceMax<axes=[1,-1],|ArgMax<axis=2,} keepdims=0>(x)", "13")],
    "lengthen-topk": [case(FIXED_MATRIX, "int64[1] k = {6}", "y, z = TopK<largest=${0|1}>(x, k)", outputs="y, z")],
    "matmul-in-2d": [case(TOKENS, "float[${6|6,5|1,6,5}] w", "y = MatMul(x, w)")],
    "matmul-in-3d": [case("float[2,3,4,6] x, float[${6,5|3,6,5|2,1,6,5}] v", "float[5,4] w",
                          "y = MatMul(${x, v|w, x})")],
    "one-axis-at-a-time": [case("float[N,1,6,1] x", "int64[2] a = {${1,3|-1,1}}", "y = ${Squeeze|Unsqueeze}(x, a)",
                                "13")],
    "own-constants": [case(TOKENS, "int64 i = {0}", "a = Gather<axis=1>(x, i) y = Gather<axis=1>(a, i)")],
    "pad-to-concat": [case(FIXED_MATRIX, "int64[4] p = {${1|0|-1},2,${1|-1},0}, float v", "y = Pad(x, p${, v|})")],
    "pad-to-gather": [case(MATRIX, "int64[4] p = {0,${1|3},0,2}", 'y = Pad<mode="${reflect|edge|wrap}">(x, p)', "19")],
    "plain-gather": [case(TOKENS, "int64[2,2] i = {0,-1,2,${1|-3}}", "y = Gather<axis=${1|-1}>(x, i)")],
    "plain-pad": [case(MATRIX, "int64[2] p = {1,2}, float v, int64[1] a = {${1|-1}}", "y = Pad(x, p, ${v|}, a)", "18")],
    "plain-slice": [case(MATRIX, "int64[1] a = {${-1|3}}, int64[1] b = {${0|-99}}, int64[1] k = {-1}, "
                                 "int64[1] s = {${-1|-2}}", "y = Slice(x, a, b, k, s)")],
    "pool-to-slices": [
        case(IMAGE, "", f"y = MaxPool<{POOL}, dilations=[${{1|2}},2], pads=[${{0|1}},0,1,1], ceil_mode=${{0|1}}>(x)"),
        case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[${{0|1}},0,1,1], dilations=[1,${{1|2}}]>(x)", "19"),
        # Equal pads only: ONNX Runtime 1.23, the last for Python 3.10, miscounts unequal ones.
        case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[1,1,1,1], count_include_pad=1, "
                        f"dilations=[1,${{1|2}}]>(x)", "19"),
        case("float[1,4,7,7] x", "", "y = MaxPool<kernel_shape=[2,2], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x)"),
    ],
    "pow-to-mul": [case(MATRIX, "float p = {${2|3|-1|0.5|-0.5}}", "e = ${Exp|Abs}(x) y = Pow(e, p)")],
    "quantize-in-float": [case(MATRIX, "float s = {0.013}, ${int8|uint8} z = {${0|100}}", QDQ, "13")],
    "reduce-to-matmul": [
        case(IMAGE, "", "y = ReduceMean<axes=[${1|2,3|-1,1}], keepdims=${0|1}>(x)", "13"),
        case("bool[N,4,6] m", "int64 a = {${1|-1}}",
             "x = Cast<to=1>(m) y = CumSum<exclusive=${0|1}, reverse=${0|1}>(x, a)"),
        assuming(TOKENS, "int64 a = {1}", "y = CumSum(x, a)"),
    ],
    "regroup-product": [case(MATRIX, "float c", "t = Tanh(x) m = Mul(${c, t|t, c}) y = Mul(${x, m|m, x})")],
    "resize-to-gather": [case(IMAGE, SCALES, RESIZED, "13")],
    "resize-to-matmul": [
        case(IMAGE, SCALES, 'y = Resize<coordinate_transformation_mode="${half_pixel|asymmetric}">(x, , s)', "13"),
        case(IMAGE, "float[4] s = {1,1,1.1,2}", 'y = Resize<nearest_mode="floor">(x, , s)', "13"),
        case("float[N,4,7,6] v", f"{SCALES}, float[4,4,1,1] w", f"{FEATURES} {RESIZED}", "13"),
        assuming(IMAGE, SCALES, RESIZED, "13"),
        case(IMAGE, "float[4] s = {1,1,${3|0.5|0.2|1.7},${2|0.7}}",
             f'y = Resize<{COORDINATES}, nearest_mode="${{round_prefer_floor|round_prefer_ceil|floor|ceil}}">(x, , s)',
             "19"),
        case(IMAGE, "float[4] s = {1,1,${3|0.5|1.7},2}", "y = Resize(x, s)", "10"),
        assuming("float[1,2,7,6] x", "int64[4] s = {1,2,${1|3|11},${4|13}}",
                 f'y = Resize<{COORDINATES}, mode="${{linear|cubic}}", cubic_coeff_a=${{-0.5|-0.75}}>(x, , , s)', "19"),
        assuming("float[1,2,9,8] x", "float[4] s = {1,1,${0.5|0.3|1.5},0.7}",
                 'y = Resize<mode="${linear|cubic}", antialias=1, exclude_outside=${0|1}>(x, , s)', "19"),
    ],
    "resize-to-scales": [case(IMAGE, "int64[4] m = {1,1,2,${1|3}}",
                              's = Shape(x) t = Mul(s, m) y = Resize<mode="linear">(x, , , t)', "13")],
    "resize-to-sizes": [case(FIXED_IMAGE, "float[4] s = {1,1,2,${0.5|1.5}}", 'y = Resize<mode="linear">(x, , s)',
                             "13")],
    "scatter-without-reduction": [
        case("float[4,6] x, float[2,6] u", "int64[2,1] i = {3,0}",
             'y = ScatterND<reduction="${add|mul|max|min}">(x, i, u)', "18"),
        case("float[3,2] x, float[1,2] u", "int64[1,2] i = {2,0}",
             'y = ScatterElements<reduction="add">(x, i, u)', "18"),
    ],
    "sample-by-gather": [case(f"float[{n},2,4,5] x, float[{n},6,3,2] g", "", SAMPLED, "16") for n in (1, 2)],
    "scatter-to-gather": [case(*scatter) for scatter in SCATTERS],
    "scatter-to-matmul": [assuming(*scatter) for scatter in SCATTERS],
    "separate-by-reshape": [case(TOKENS, "float[6,5] w", "y = MatMul(x, w)")],
    "separate-padding": [
        case(IMAGE, "", f"y = AveragePool<{POOL}, pads=[1,0,1,1], count_include_pad=1>(x)"),
        case(IMAGE, "float[4,4,3,2] w", "y = ${Conv|ConvTranspose}<strides=[2,1], pads=[${0|1},0,2,1]>(x, w)"),
    ],
    "shape-then-slice": [case(IMAGE, "", "y = Shape<${start=1|end=-1|start=-2, end=9}>(x)", "15")],
    "slice-to-gather": [case(MATRIX, f"{SLICE}, int64[1] s = {{${{2|3}}}}", "y = Slice(x, k, b, k, s)", "13")],
    "softmax-in-2d": [case(IMAGE, "", "y = ${Softmax|LogSoftmax}<axis=${1|2|-1}>(x)")],
    "split-groups": [case(IMAGE, "float[4,2,3,3] w, float[4] b", "y = ${Conv|ConvTranspose}<group=2>(x, w, b)")],
    "split-to-slices": [case(MATRIX, "int64[2] s = {2,4}", "y, z = Split<axis=${1|-1}>(x${, s|})", "13", "y, z")],
    "tile-to-concat": [case("float[1,6] x", "int64[2] r = {${1|3},1}", "y = ${Tile|Expand}(x, r)")],
    "to-reshape": [case("float[N,1,4,6] x", "int64[1] a = {1}",
                        "y = ${Squeeze(x, a)|Unsqueeze(x, a)|Flatten<axis=4>(x)|Flatten(x)}", "13")],
    "trim-gathered-data": [case(FIXED_MATRIX, "int64[2,3] i", "y = GatherElements<axis=${0|1}>(x, i)")],
    "truncate-before-cast": [case(MATRIX, "float c = {3}", "m = Mul(x, c) y = Cast<to=${6|7}>(m)"),
                             case(MATRIX, "", "y = Cast<to=9>(x)")],
    "unroll-loop": [case(FIXED_MATRIX, "int64 n = {${1|3}}, bool go = {1}",
                         "y, z = Loop(n, go, x) <body = b (int64 i, bool c, float[4,6] v) => "
                         "(bool d, float[4,6] w, float[4,6] s) { d = Identity(c) f = Cast<to=1>(i) w = Add(v, f) "
                         "s = Mul(w, x) }>",
                         "13", "float[4,6] y, float[K,4,6] z")],
    "unroll-recurrent": recurrent("LSTM", 4) + recurrent("RNN", 1) + recurrent("GRU", 3,
        ", linear_before_reset=${0|1}"),
    "where-to-arithmetic": [
        case(MATRIX, "bool[6] m, float c = {${0.5|-inf|inf|nan|-3.4e38}}",
             "g = Greater(x, c) y = Where(${m|g}, ${x, c|c, x})"),
        case("bool[N,6] m, float[N,6] x, float[6] v", "", "q = Div(x, v) y = Where(m, ${q, v|v, q})", "${9|13}"),
        case("bool[N,6] m, float[N,6] x", "float c", "s = ${Sigmoid|Exp|Log|Softmax}(x) y = Where(m, s, c)"),
        case("bool[N,6] m, int64[N,6] x, int64[6] v", "", "y = Where(m, x, v)"),
        case(MATRIX, "float c", "n = IsNaN(x) y = Where(n, c, x)"),
    ],
    "widen-floats": [case("float16[4,6] x", "float16[6] c", "y = Add(x, c)")],
    "window-in-2d": [case("float[N,4,9] x", "float[4,4,3] w",
                          "y = ${Conv|ConvTranspose}<strides=[${1|2}], pads=[0,1]>(x, w)")],
}  # fmt: skip
