"""Graphs on which zero-bias must apply."""

from tests.repair.graphs import TOKENS, case

CASES = [
    case(TOKENS, "float[6] s", "y = LayerNormalization(x, s)", "17"),
    case("float[5,2,4] x, float[1,2,3] h", "float[1,12,4] w, float[1,12,3] r",
         "y = LSTM<hidden_size=3>(x, w, r${|, , , h})"),
]  # fmt: skip
