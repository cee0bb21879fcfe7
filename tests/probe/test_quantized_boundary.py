"""Subgraphs that start or end at a quantised value, on the real OpenCV."""

import pytest

from compatlint.options import Options
from compatlint.pipeline.direct import opened, runner_for
from compatlint.probe.observations import Passed
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.targets import parse_targets

LAYERS = """(float[1,2,8,8] x) => (y) <float s = {0.05}, %s z = {%d}, int8[2,2,1,1] w, int8 u = {0}> {
    q = QuantizeLinear(x, s, z) c = QLinearConv<kernel_shape=[1,1]>(q, s, z, w, s, u, s, z)
    y = DequantizeLinear(c, s, z) }"""


@pytest.mark.parametrize("zero_point", [("uint8", 120), ("int8", -8)])
@pytest.mark.parametrize("name", ["opencv@4.10", "opencv@5.1"])
def test_each_sound_layer_passes_alone_and_its_output_is_compared(name, zero_point, model, pool):
    with opened(model(LAYERS % zero_point), Options(), pool) as reference:
        runner = runner_for(reference, parse_targets([name])[0], pool)
        for node in reference.model.graph.nodes:
            outcome = runner.run(SubgraphBuilder(reference, runner.quirks).build([node], reference.samples))
            assert isinstance(outcome, Passed), outcome
            assert outcome.compared == set(node.writes)
