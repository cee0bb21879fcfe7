"""Graphs on which unroll-loop must apply."""

from tests.repair.graphs import FIXED_MATRIX, case


def counting_loop(trips, condition):
    """A loop as Keras writes it, with a counter of its own among the carried values."""
    body = f"""g (int64 i, bool on, int32 n, float[4,6] h) => (bool again, int32 m, float[4,6] next, float[4,6] each) {{
        m = Add(n, one)  f = Cast<to=1>(m)  again = {condition}
        scaled = Mul(h, f)  next = Sin(scaled)  each = Neg(next) }}"""
    constants = "int64 few = {2}, int64 many = {9}, int64 last = {3}, bool yes = {1}, int32 zero = {0}, int32 one = {1}"
    call = f"count, y, all = Loop<body = {body}>({trips}, yes, zero, x)"
    return case("float[4,6] x", f"{constants}, float stop = {{3}}", call, "13", "float[4,6] y, float[T,4,6] all")


CASES = [
    case(FIXED_MATRIX, "int64 n = {${1|3}}, bool go = {1}",
         "y, z = Loop(n, go, x) <body = b (int64 i, bool c, float[4,6] v) => "
         "(bool d, float[4,6] w, float[4,6] s) { d = Identity(c) f = Cast<to=1>(i) w = Add(v, f) "
         "s = Mul(w, x) }>",
         "13", "float[4,6] y, float[K,4,6] z"),
    counting_loop("${few|many}", "${Less(f, stop)|Less(i, last)|Greater(f, stop)|Identity(on)}"),
    counting_loop('""', "Less(f, stop)"),
]  # fmt: skip
