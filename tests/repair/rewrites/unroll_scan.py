"""Graphs on which unroll-scan must apply."""

from tests.repair.graphs import case

SUMS = "body = b (float[4] s, float[4] e) => (float[4] t, float[4] o) { t = Add(s, e) o = Mul(t, k) }"
DISTANCES = """body = b (float[N,4] q, float[4] row) => (float[N,4] same, float[N] far) {
    same = Identity(q) d = Sub(q, row) far = ReduceSumSquare<axes=[1], keepdims=0>(d) }"""

CASES = [
    case("float[4] v, float[4,4] x", "float k = {2}",
         f"y, z = Scan<{SUMS}, num_scan_inputs=1, scan_input_axes=[${{0|-1}}], scan_input_directions=[${{0|1}}], "
         "scan_output_axes=[${0|1|-1}], scan_output_directions=[${0|1}]>(v, x)",
         "${11|16}", "float[4] y, float[4,4] z"),
    case("float[N,4] x", "float[${1|3},4] rows", f"last, y = Scan<{DISTANCES}, num_scan_inputs=1>(x, rows)",
         "${9|13}", "float[K,N] y"),
]  # fmt: skip
