"""Graphs on which compute-in-float must apply."""

from tests.repair.graphs import MATRIX, assuming, case

CASES = [
    case("bool[4,6] x, bool[6] v", "", "y = ${And(x, v)|Or(x, v)|Xor(x, v)|Not(x)}", "13"),
    case("int64[4,6] x", "int64 c = {${2|-3|16777215}}", "y = ${Equal|Greater|Less}(x, c)", "13"),
    case(MATRIX, "int64 c = {${2|-3}}", "i = ArgMax<axis=1>(x) y = ${Add|Mul|Div|Max}(i, c)", "13"),
    case("${uint8|int16}[N,64] x", "int64 c = {${41|-7|1}}", "i = Cast<to=7>(x) y = Div(i, c)", "13"),
    case("${uint16|int16}[N,512] x", "int64 k = {255}, int64 c = {${41|-47|1|3|1000003}}",
         "i = Cast<to=7>(x) j = Mul(i, k) y = Div(j, c)", "13"),
    case("float[64,N] x", "int64 k = {${1|41}}", "i = ArgMax<axis=1>(x) y = Div(i, k)", "13"),
    case("bool[4,6] x", "int64 a = {1}", "i = Cast<to=7>(x) y = CumSum(i, a)", "13"),
    assuming("int64[4,6] x", "int64 c = {${2|-3}}", "y = ${Add|Mul|Div|Max}(x, c)", "13"),
    assuming("int64[4,6] x, int64[6] v", "int64 c = {16777216}", "y = Equal(x, ${v|c})", "13"),
]  # fmt: skip
