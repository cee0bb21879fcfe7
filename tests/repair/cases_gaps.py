"""Cases for the rewrites that stand in for what a runtime lacks, in the form of cases.py."""

from tests.repair.cases import MATRIX, case
from tests.repair.harness import Assuming

QUANTIZED = "q, s, z = DynamicQuantizeLinear(x)"


def counting_loop(trips, condition):
    """A loop as Keras writes it, with a counter of its own among the carried values."""
    body = f"""g (int64 i, bool on, int32 n, float[4,6] h) => (bool again, int32 m, float[4,6] next, float[4,6] each) {{
        m = Add(n, one)  f = Cast<to=1>(m)  again = {condition}
        scaled = Mul(h, f)  next = Sin(scaled)  each = Neg(next) }}"""
    constants = "int64 few = {2}, int64 many = {9}, int64 last = {3}, bool yes = {1}, int32 zero = {0}, int32 one = {1}"
    call = f"count, y, all = Loop<body = {body}>({trips}, yes, zero, x)"
    return case("float[4,6] x", f"{constants}, float stop = {{3}}", call, "13", "float[4,6] y, float[T,4,6] all")


CASES = {
    "mod-by-floor": [
        case(MATRIX, "float c = {${1|2|16}}", "y = Mod<fmod=1>(x, c)"),
        case(MATRIX, "float c = {${0.1|0.5|0.7|3}}, float k = {${0.01|5|900}}",
             "t = ${Tanh|Sigmoid}(x) m = Mul(t, k) y = Mod<fmod=1>(m, c)"),
        case("float[${3|N},500] x", "int64 c = {${1|7|80}}, int64 k = {${1|-1|8000|-8000}}",
             "i = ArgMax<axis=1>(x) m = Mul(i, k) y = Mod<fmod=${0|1}>(m, c)"),
        Assuming(*case("int64[4,6] x", "int64 c = {3}", "y = Mod(x, c)")),
        Assuming(*case(MATRIX, "float c = {0.7}", "y = Mod<fmod=1>(x, c)")),
        case("int16[4,6] x", "int16[1] c = {${3|41}}", "y = Mod<fmod=${0|1}>(x, c)"),
    ],
    "shrink-window": [
        case("float[${1|N},3,2,${2|9}] x", "",
             "y = ${MaxPool|AveragePool}<kernel_shape=[${3|4},3], strides=[3,2], ceil_mode=1>(x)"),
        case("float[1,3,2] x", "",
             "y = AveragePool<kernel_shape=[5], strides=[4], pads=[1,${0|1}], "
             "ceil_mode=1, count_include_pad=${0|1}>(x)"),
    ],
    "reduce-in-steps": [
        case("float[N,3,4,2,3] x", "",
             "y = Reduce${Mean|Max|Min}<axes=[${1,2,4|-1,0,1|0,1,2,3,4}], keepdims=${0|1}>(x)", "13"),
        case("float[N,3,4,2] x", "int64[3] axes = {1,2,3}", "y = ReduceSum<keepdims=${0|1}>(x, axes)", "13"),
    ],
    "reduce-without-axes": [
        case(MATRIX, "", "y = Reduce${Mean|Max|L2}<axes=[${0,1|-1,0}], keepdims=${0|1}>(x)", "13"),
        case(MATRIX, "int64[2] axes = {0,1}", "y = ReduceSum<noop_with_empty_axes=${0|1}>(x, axes)", "13"),
    ],
    "matmul-by-matrix": [
        case("float[2,3,4,4] x", "float[${2,3|3},4,4] c", "y = MatMul(${x, c|c, x})"),
        case("float[${N,4,M|4,5}] x", "float[3,4] c", "y = MatMul(c, x)"),
        case("float[1,2,5,3] x", "float[1,2,4,5] c", "y = MatMul(c, x)"),
    ],
    "unroll-loop": [
        counting_loop("${few|many}", "${Less(f, stop)|Less(i, last)|Greater(f, stop)|Identity(on)}"),
        counting_loop('""', "Less(f, stop)"),
    ],
    "unpack-sequence": [
        case(MATRIX, "int64 at = {${0|-1}}",
             "n = Neg(x) a = Abs(x) e = SequenceEmpty() s = SequenceInsert(e, x) t = SequenceInsert(s, n, at) "
             "u = ${SequenceInsert(t, a)|SequenceErase(t)|SequenceErase(t, at)} "
             "[site] c = ConcatFromSequence<axis=${0|-1}, new_axis=${0|1}>(u) y = Flatten(c)",
             outputs="float[a,b] y"),
        case(MATRIX, "int64 at = {${1|-1}}, int64 four = {4}, int64[2] parts = {1,5}",
             "s = ${SplitToSequence<axis=1>(x, four)|SplitToSequence<axis=-1>(x, parts)|SplitToSequence<axis=1>(x)|"
             "SplitToSequence<axis=1, keepdims=0>(x)|SequenceConstruct(x, x)} "
             "y = ${SequenceAt(s, at)|SequenceLength(s)}"),
    ],
    "reverse-by-gather": [
        case("float[5,N,2] x", "int64 steps = {${5|3}}, int64[1] at = {1}",
             "s = Shape(x) b = Gather(s, at) n = Expand(steps, b) y = ReverseSequence(x, n)"),
        case("float[2,4] x", "int64[2] n = {4,4}", "y = ReverseSequence<batch_axis=0, time_axis=1>(x, n)"),
    ],
    "scatter-to-concat": [
        case("float[4,N] x, float[2,N] u", "int64[2,1] i = {${0,1|1,2|-2,-1}}", "y = ScatterND(x, i, u)"),
        case("float[4,6] x, float[6] u", "int64[1] i = {${0|3}}", "y = ScatterND(x, i, u)"),
    ],
    "lookup-by-matmul": [
        case("int64[${2,5|N,5|7}] x", f"float[{rows},${{3|2,3}}] table, int64 n = {{{2 * rows}}}, int64 k = {{{rows}}}",
             "m = Mod(x, n) i = Sub(m, k) y = Gather(table, i)")
        for rows in (1, 7, 300)
    ],
    "spell-out-quantizer": [
        case("float[${4,6|N,3,5}] t", "", f"x = ${{Identity|Abs}}(t) {QUANTIZED}", outputs="q, s, z"),
    ],
    "products-in-float": [
        case("float[N,4] x", "uint8[4,2] w = {0,255,3,128,77,9,250,1}, uint8[2] k = {7,200}",
             f"{QUANTIZED} y = MatMulInteger(q, w, z, k)"),
        case("uint8[2,3,9] x, uint8[2,9,2] w", "uint8 k = {100}", "y = MatMulInteger(x, w${|, k|, k, k})"),
        case("float[1,2,5,5] x", "uint8[3,2,3,3] w, uint8 k = {1}",
             f"{QUANTIZED} y = ConvInteger<pads=[1,1,1,1]>(q, w, z, k)"),
        Assuming(*case("uint8[2,300] x, uint8[300,2] w", "", "y = MatMulInteger(x, w)")),
    ],
}  # fmt: skip
