"""Cases for the rewrites that serve FP16, in the form of cases.py."""

from tests.repair.cases import case

SCORES = "p = MatMul(x, w) s = Tanh(p)"


def layernorm(axes, square, opset):
    mean = "ReduceMean({}, axes)" if opset == "18" else f"ReduceMean<axes=[{axes}]>({{}})"
    constants = f"float two = {{2}}, float e = {{${{1e-5|1e-12}}}}, int64[{axes.count(',') + 1}] axes = {{{axes}}}"
    body = f"""m = {mean.format("x")} d = Sub(x, m) [site] q = {square} v = {mean.format("q")}
        a = Add(v, e) r = Sqrt(a) n = Div(d, r) y = Softsign(n)"""
    return case("float[${2|N},4,6] x", constants, body, opset)


CASES = {
    "clamp-mask": [
        case("float[N,4,6] x, ${float|int32|bool}[N,1,3] m", "float[6,3] w, float one = {1}, float c = {-1e12}",
             f"{SCORES} f = Cast<to=1>(m) u = Sub(one, f) [site] b = ${{Mul(c, u)|Mul(u, c)}} z = Add(s, b) "
             "y = Softmax<axis=2>(z)"),
        case("float[2,4,6] x, bool[2,3] m", "float[6,3] w, float[4,3] t, float o = {0}, float c = {${-1e9|-3.4e38}}, "
             "int64[3] to = {2,1,3}",
             f"{SCORES} [site] b = ${{Where(m, c, o)|Where(m, o, c)}} r = Reshape(b, to) a = Add(t, r) "
             "k = Tanh(s) z = Add(s, a) v = Add(a, k) y = Softmax<axis=-1>(z) y2 = Softmax<axis=-1>(v)", "13", "y, y2"),
        case("float[2,4,6] x, bool[4,${3|1}] m", "float[6,3] w, float c = {-1e30}",
             "s = MatMul(x, w) [site] z = Where(m, c, s) y = Softmax<axis=2>(z)"),
    ],
    "clamp-constant": [
        case("float[4,6] x, bool[4,6] m", "float[${1|6}] w, float c = {${-1e5|-3e38}}",
             "s = Add(x, w) [site] z = Where(m, c, s) y = Sigmoid(z)"),
    ],
    "fuse-layernorm": [
        layernorm("-1", "${Pow(d, two)|Mul(d, d)}", "${11|13|17}"),
        layernorm("1,2", "Pow(d, two)", "18"),
    ],
}  # fmt: skip
