"""Graphs that fail in FP16, and ways to read the findings about them."""

import shlex

MASK = """(float[1,1,6] mask, float[1,6,6] x) => (y) <float one = {1}, float c = {-1e12}> {
    [invert] u = Sub(one, mask) [tanh] s = Tanh(x) [scale] b = Mul(c, u) [add] z = Add(s, b)
    [softmax] y = Softmax(z) }"""


def layernorm(gain, epsilon=1e-5):
    return f"""(float[4,32] x) => (y) <float k = {{{gain}}}, float two = {{2}}, float e = {{{epsilon}}}> {{
        [gain] h = Mul(x, k) [mean] m = ReduceMean<axes=[-1]>(h) [centre] d = Sub(h, m) [square] q = Pow(d, two)
        [variance] v = ReduceMean<axes=[-1]>(q) [guard] a = Add(v, e) [root] r = Sqrt(a) [divide] y = Div(d, r) }}"""


def found(result):
    """Each finding of the simulation that is no note, as (rule, severity, node)."""
    own = [f for f in result.findings if f.rule.startswith("onnx/fp16-") and f.severity != "note"]
    assert all(finding.status == "predicted" for finding in own)
    return [(f.rule.removeprefix("onnx/fp16-"), f.severity, f.node and f.node.name) for f in own]


def keeping(result):
    return next(finding for finding in result.findings if finding.rule == "onnx/fp16-keep-in-fp32")


def kept(result):
    flag = next(w for w in shlex.split(keeping(result).remedy.split("`")[1]) if w.startswith("--layerPrecisions="))
    return [entry.removesuffix(":fp32") for entry in flag.partition("=")[2].split(",")]
