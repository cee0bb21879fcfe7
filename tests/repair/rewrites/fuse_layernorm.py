"""Graphs on which fuse-layernorm must apply."""

from tests.repair.graphs import case


def layernorm(axes, square, opset):
    mean = "ReduceMean({}, axes)" if opset == "18" else f"ReduceMean<axes=[{axes}]>({{}})"
    constants = f"float two = {{2}}, float e = {{${{1e-5|1e-12}}}}, int64[{axes.count(',') + 1}] axes = {{{axes}}}"
    body = f"""m = {mean.format("x")} d = Sub(x, m) [site] q = {square} v = {mean.format("q")}
        a = Add(v, e) r = Sqrt(a) n = Div(d, r) y = Softsign(n)"""
    return case("float[${2|N},4,6] x", constants, body, opset)


CASES = [
    layernorm("-1", "${Pow(d, two)|Mul(d, d)}", "${11|13|17}"),
    layernorm("1,2", "Pow(d, two)", "18"),
]  # fmt: skip
