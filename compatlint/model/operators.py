"""The table of operator categories. Code that treats a class of operators alike takes the class from here."""

from __future__ import annotations


def _ops(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Data movement: each element of the result is a copy of one that went in.

RESHAPING = _ops("Flatten Identity Reshape Squeeze Unsqueeze")
"""Keep the elements of the first input, in their order."""
REORDERING = RESHAPING | _ops("DepthToSpace SpaceToDepth Transpose")
"""Keep each element of the first input exactly once."""
REARRANGING = REORDERING | _ops("Expand Tile")
"""Keep each element of the first input at least once."""
COPYING = REARRANGING | _ops("Compress Gather GatherElements GatherND Slice Split")
"""Copy elements of the first input only."""
DATA_MOVEMENT = COPYING | _ops("Concat Pad Trilu Where")
"""Copy elements of any input, or fill in a constant."""
EXTREMES = _ops("GlobalMaxPool MaxPool ReduceMax ReduceMin TopK")
"""Pick elements of the first input by their value."""

# Step functions: the smallest change in a float input can change the result altogether.

ROUNDING = _ops("Cast Ceil Floor Round")
"""Cast is a step function only from a float to an integer or a bool."""
COMPARISONS = _ops("Equal Greater GreaterOrEqual Less LessOrEqual")
QUANTIZING = _ops("DynamicQuantizeLinear QuantizeLinear")
CHOOSING = _ops("ArgMax ArgMin Hardmax NonMaxSuppression NonZero Sign TopK Unique")
STEP_FUNCTIONS = ROUNDING | COMPARISONS | QUANTIZING | CHOOSING | _ops("Mod Shrink ThresholdedRelu")
OUTPUT_SCALES = {
    "QLinearConv": 6,
    "QLinearMatMul": 6,
    "com.microsoft.QGemm": 7,
    "com.microsoft.QLinearConcat": 0,
    **{f"com.microsoft.QLinear{op}": 6 for op in ("Add", "Mul")},
    **{
        f"com.microsoft.QLinear{op}": 3
        for op in ("AveragePool", "GlobalAveragePool", "LeakyRelu", "Sigmoid", "Softmax")
    },
}
"""The fused operators that end in a quantiser, each with the position of its output's scale among the inputs."""

# Arithmetic.

ARITHMETIC = _ops("Abs Add Div Mod Mul Neg Sub")
"""Are defined on integers as on floats."""
UNARY = _ops(
    "Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Clip Cos Cosh Elu Erf Exp Floor Gelu HardSigmoid HardSwish "
    "LeakyRelu Log Mish Neg Not Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan "
    "Tanh ThresholdedRelu"
)
"""Map each element of the first input on its own, and keep its type."""
REDUCTIONS = frozenset(f"Reduce{kind}" for kind in _ops("L1 L2 LogSum LogSumExp Max Mean Min Prod Sum SumSquare"))
BROADCASTING = COMPARISONS | _ops(
    "Add And BitShift BitwiseAnd BitwiseOr BitwiseXor Div Max Mean Min Mod Mul Or Pow Sub Sum Where Xor"
)
"""Broadcast all their inputs against each other."""
ORDERING = COMPARISONS | _ops("Clip Max Min")
"""Only compare their operands, so an infinite one acts as a large one does."""
AVERAGING = _ops("AveragePool GlobalAveragePool ReduceMean Resize Upsample")
PRODUCTS = _ops("Conv ConvTranspose DeformConv Einsum Gemm MatMul")
"""Sum products of floats."""
QUANTIZED_PRODUCTS = _ops("QLinearConv QLinearMatMul")
"""Sum products of integers, and quantise the result."""
INTEGER_PRODUCTS = QUANTIZED_PRODUCTS | _ops("ConvInteger MatMulInteger")
RECURRENT = _ops("GRU LSTM RNN")
NORMALIZATIONS = _ops("BatchNormalization GroupNormalization InstanceNormalization LayerNormalization RMSNormalization")
LAYERS = PRODUCTS | INTEGER_PRODUCTS | RECURRENT | {"Attention", "com.microsoft.QGemm"}
"""Do the bulk of a network's work."""
POOLS = _ops("AveragePool LpPool MaxPool")
WINDOWED = POOLS | _ops("Conv ConvInteger ConvTranspose QLinearConv")
"""Slide a window over the spatial axes."""
EXPONENTIAL = RECURRENT | _ops(
    "Attention Celu Cosh Elu Erf Exp Gelu LogSoftmax Mish Pow ReduceLogSumExp Selu Sigmoid Sinh Softmax Softplus Swish "
    "Tanh"
)
"""Can overflow inside on large values of either sign."""
MASKING = (
    (DATA_MOVEMENT | STEP_FUNCTIONS | ORDERING) - QUANTIZING
    | _ops("Abs Add And Div Exp HardSigmoid Log LogSoftmax Mul Neg Not Or Pow ReduceMax ReduceMin Relu Sigmoid Softmax")
    | _ops("Softplus Sqrt Sub Sum Tanh ThresholdedRelu")
)
"""Can hide an error in their input by saturating, masking or dwarfing it, or pass it on to an operator that can."""

# Infinity and NaN.

HAS_POLE = _ops("Atanh Div Log LogSoftmax Pow Reciprocal ReduceLogSum")
"""Can give an exact infinity for a finite input, as log(0) does."""
LEAVES_FINITE_NUMBERS = (HAS_POLE - {"LogSoftmax"}) | _ops("Acos Acosh Asin Cosh Exp Mod Sinh Sqrt")
"""Can give an infinity or NaN for inputs of ordinary size."""
ORDERS_VALUES = EXTREMES | _ops("ArgMax ArgMin Clip Hardmax HardSigmoid Max Min NonMaxSuppression Relu")
"""Order their inputs, so the standard leaves their result for a NaN open."""

# Dependence on the inputs.

SIZED_BY_DATA = _ops("Compress NonMaxSuppression NonZero Unique")
"""Give as many elements as their input's contents say, which may be none."""
READS_ONLY_SHAPE = _ops("Shape Size")
SIZED_BY_ANY_INPUT = _ops(
    "BlackmanWindow ConstantOfShape HammingWindow HannWindow MelWeightMatrix OneHot Range Resize Upsample"
)
"""Take their output's shape from the contents of their first input, or of a float one."""
RANDOM = _ops("Bernoulli Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike")
CHECKED_INPUTS = {
    **dict.fromkeys(_ops("GatherElements GatherND OneHot ScatterElements ScatterND TopK"), slice(1, 2)),
    **dict.fromkeys(_ops("Expand Pad Reshape Resize Slice Split Tile"), slice(1, None)),
    **dict.fromkeys(_ops("Compress ConstantOfShape NonMaxSuppression NonZero Range"), slice(None)),
}
"""The positions of the inputs whose values can make the operator fail: indices, sizes and counts."""
