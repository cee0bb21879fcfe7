"""Graphs on which unpack-sequence must apply."""

from tests.repair.graphs import MATRIX, case

CASES = [
    case(MATRIX, "int64 at = {${0|-1}}",
         "n = Neg(x) a = Abs(x) e = SequenceEmpty() s = SequenceInsert(e, x) t = SequenceInsert(s, n, at) "
         "u = ${SequenceInsert(t, a)|SequenceErase(t)|SequenceErase(t, at)} "
         "[site] c = ConcatFromSequence<axis=${0|-1}, new_axis=${0|1}>(u) y = Flatten(c)",
         outputs="float[a,b] y"),
    case(MATRIX, "int64 at = {${1|-1}}, int64 four = {4}, int64[2] parts = {1,5}",
         "s = ${SplitToSequence<axis=1>(x, four)|SplitToSequence<axis=-1>(x, parts)|SplitToSequence<axis=1>(x)|"
         "SplitToSequence<axis=1, keepdims=0>(x)|SequenceConstruct(x, x)} "
         "y = ${SequenceAt(s, at)|SequenceLength(s)}"),
]  # fmt: skip
