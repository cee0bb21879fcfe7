import contextlib

import pytest

from compatlint.input_specs import parse_input_settings
from compatlint.inputs.sizes.choose import plan_and_validate
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.pipeline.direct import opened


@pytest.fixture
def plan_of(model):
    """Plans a graph. The settings are those of the API: `dims`, `shapes`, `ranges` and `state`."""
    return lambda graph, **settings: plan_and_validate(
        load(model(graph)), Options(**parse_input_settings(settings)), {}
    )


@pytest.fixture
def reference_of(model, pool):
    """Opens a graph in the real reference."""
    with contextlib.ExitStack() as stack:
        yield lambda graph, opset=13, **settings: stack.enter_context(
            opened(model(graph, opset=opset), Options(**parse_input_settings(settings)), pool)
        )


@pytest.fixture
def decoder():
    """One layer of attention with a cache. No name says what an input is for."""

    def build(masking="m = Identity(b)", past="p", total="t", length="s"):
        return f"""(int64[n,{length}] a, int64[n,{total}] b, int64[n,{length}] c, float[n,{past},8] d)
        => (float[n,?,8] y, float[n,?,8] z)
        <float[90,8] words, float[600,8] places, int64[1] one = {{1}}, int64[1] zero = {{0}}, float big = {{10000}},
         float unit = {{1}}> {{
            w = Gather(words, a) e = Gather(places, c) x = Add(w, e)
            z = Concat<axis=1>(d, x) k = Transpose<perm=[0,2,1]>(z) scores = MatMul(x, k)
            dims = Shape(z) keys = Gather(dims, one)
            {masking}
            f = Cast<to=1>(m) off = Sub(f, unit) low = Mul(off, big) bias = Unsqueeze(low, one)
            masked = Add(scores, bias) weights = Softmax(masked) y = MatMul(weights, z)
        }}"""

    return build
