"""Graphs on which decompose must apply."""

from tests.repair.graphs import FEATURES, IMAGE, MATRIX, SAMPLED, TOKENS, assuming, case

HEADS = "float[1,4,3,8] x, float[1,${4|2},3,8] k"


def contrib(constants, call, inputs="float[2,4,8] x"):
    return case(inputs, constants, f"y = com.microsoft.{call}", "17", "float[2,4,8] y")


def ml(call, outputs="y"):
    return case("float[N,3] x", "", f"{outputs} = ai.onnx.ml.{call}", "13", outputs)


CASES = [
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
    case("float[2,2,3,8] x, float[2,2,3,8] k, ${bool|float}[${2,1,3,3|3,3}] attention_mask", "",
         "y = Attention<is_causal=${0|0|1|1}>(x, k, k, attention_mask)", "23"),
    case("float[2,3,8] x, bool[2,1,3,3] attention_mask", "",
         "y = Attention<q_num_heads=2, kv_num_heads=2, is_causal=1>(x, x, x, attention_mask)", "23"),
    case(HEADS, "bool[3,3] m = {0,0,0,0,1,1,1,0,1}", "y = Attention<is_causal=${0|1}>(x, k, k, m)", "23"),
    case(HEADS, "float[3,3] m = {-inf,0,0,0,1,1,-inf,-inf,-inf}", "y = Attention<is_causal=${0|1}>(x, k, k, m)", "23"),
    case(IMAGE, "", "y = MeanVarianceNormalization${|<axes=[1]>|<axes=[2,3]>}(x)", "${13|18}", "float[A,B,C,D] y"),
    case(TOKENS, "", "y = ${LeakyRelu|Selu|LogSoftmax|LogSoftmax<axis=1>|ReduceLogSum}(x)", "18"),
    case("float[2,2,3,4] x, int64[2,3] i", "float[5,2] c, float[5,2] s",
         "y = RotaryEmbedding<interleaved=${0|1}>(x, c, s, i)", "23"),
    case("float[4,6] x", "int64[2] s = {${2|7},${3|9}}", "y = CenterCropPad(x, s)", "18"),
    case("float[4,6] x, int64[4] i", "", "y = ${SoftmaxCrossEntropyLoss|NegativeLogLikelihoodLoss}(x, i)", "13"),
    case(TOKENS, "float[6] s", "y, m, d = LayerNormalization(x, s)", "17", "y, m, d"),
    case("float[2,3,8] x", "float[1,1,3,3] m", "y = Attention<q_num_heads=2, kv_num_heads=2>(x, x, x, m)", "23"),
    contrib("float[8] b", "${Gelu(x)|QuickGelu(x)|FastGelu(x, b)|BiasGelu(x, b)}"),
    contrib("float[8] s, float[8] b",
            "${SkipLayerNormalization(x, x, s, b, s)|SkipSimplifiedLayerNormalization(x, x, s)}"),
    contrib("float[8,8] w", "FusedMatMul<alpha=0.5, transB=${0|1}>(x, w)"),
    contrib("float[8,24] w, float[24] b, int32[2] m = {4,2}",
            "Attention<num_heads=2, unidirectional=${0|1}>(x, w, b${, m|})"),
    contrib("float[8,24] w, float[24] b", "Attention<num_heads=2, unidirectional=${0|1}>(x, w, b, attention_mask)",
            "float[2,4,8] x, int32[2,${4|4|4,4|4,4}] attention_mask"),
    contrib("float[24] b", "MultiHeadAttention<num_heads=2, unidirectional=${0|1}>(x, x, x, b, attention_mask)",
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
