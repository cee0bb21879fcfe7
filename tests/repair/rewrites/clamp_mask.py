"""Graphs on which clamp-mask must apply."""

from tests.repair.graphs import case

SCORES = "p = MatMul(x, w) s = Tanh(p)"

CASES = [
    case("float[N,4,6] x, ${float|int32|bool}[N,1,3] m", "float[6,3] w, float one = {1}, float c = {-1e12}",
         f"{SCORES} f = Cast<to=1>(m) u = Sub(one, f) [site] b = ${{Mul(c, u)|Mul(u, c)}} z = Add(s, b) "
         "y = Softmax<axis=2>(z)"),
    case("float[2,4,6] x, bool[2,3] m", "float[6,3] w, float[4,3] t, float o = {0}, float c = {${-1e9|-3.4e38}}, "
         "int64[3] to = {2,1,3}",
         f"{SCORES} [site] b = ${{Where(m, c, o)|Where(m, o, c)}} r = Reshape(b, to) a = Add(t, r) "
         "k = Tanh(s) z = Add(s, a) v = Add(a, k) y = Softmax<axis=-1>(z) y2 = Softmax<axis=-1>(v)", "13", "y, y2"),
    case("float[2,4,6] x, bool[4,${3|1}] m", "float[6,3] w, float c = {-1e30}",
         "s = MatMul(x, w) [site] z = Where(m, c, s) y = Softmax<axis=2>(z)"),
]  # fmt: skip
