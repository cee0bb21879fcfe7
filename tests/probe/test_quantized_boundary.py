"""Subgraphs that start or end at a quantised value, on the real OpenCV."""

import onnx
import pytest

from compatlint.options import Options
from compatlint.pipeline.direct import opened, runner_for
from compatlint.probe.observations import Inconclusive, Passed
from compatlint.probe.search import FaultSearch
from compatlint.probe.subgraphs import SubgraphBuilder
from compatlint.progress import silent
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


def test_bytes_that_were_cast_have_no_zero_point_of_their_type(model, pool):
    graph = """(float[4,8] x) => (y) <float s = {0.05}, int8 z = {0}> {
        q = QuantizeLinear(x, s, z) c = Cast<to=2>(q) t = Transpose(c) y = Cast<to=1>(t) }"""
    with opened(model(graph), Options(), pool) as reference:
        builder = SubgraphBuilder(reference, parse_targets(["opencv@5.1"])[0].backend.quirks)
        for node in reference.model.graph.nodes:
            onnx.checker.check_model(builder.build([node], reference.samples).path, full_check=True)


def test_a_fault_of_the_added_quantiser_blames_no_node(model, pool):
    """OpenCV 5.0 quantises a column of uint8 wrongly."""
    graph = """(float[8,6] x) => (y) <float s = {0.05}, uint8 z = {120}, int8[6,1] w, int8 u = {0}> {
        q = QuantizeLinear(x, s, z) m = QLinearMatMul(q, s, z, w, s, u, s, z) y = DequantizeLinear(m, s, z) }"""
    with opened(model(graph), Options(), pool) as reference:
        runner = runner_for(reference, parse_targets(["opencv@5.0"])[0], pool)
        search = FaultSearch(runner, runner.run_whole(), [], 1, silent)
        assert isinstance(search.test(reference.model.graph.nodes[-1:], reference.samples), Inconclusive)


def test_an_accepted_fault_that_the_added_quantiser_repeats_gives_no_pass(model, check):
    path = model("""(float[8,1] x) => (y) <float s = {0.05}, uint8 z = {120}> {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) y = Relu(d) }""")
    result = check(path, "opencv@5.0", ignore=["opencv/quantize-unit-axes"])
    assert (result.verdict, result.ok) == ("unknown", False)
