"""Graphs on which unroll-recurrent must apply."""

from tests.repair.graphs import case


def recurrent(op, gates, attributes=""):
    return [
        case("float[3,${1|N},4] x", f"float[{n},{3 * gates},4] w, float[{n},{3 * gates},3] r, float[{n},{6 * gates}] b",
             f'y, z = {op}<hidden_size=3, direction="{direction}"{attributes}>(x, w, r, b)', "13", "y, z")
        for n, direction in ((1, "${forward|reverse}"), (2, "bidirectional"))
    ]  # fmt: skip


CASES = [
    *recurrent("LSTM", 4) + recurrent("RNN", 1) + recurrent("GRU", 3,
        ", linear_before_reset=${0|1}"),
]  # fmt: skip
