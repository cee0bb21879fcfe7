"""The terms that Sentis's back end computes, as rules see them."""

import numpy as np
import onnx
import pytest

import compatlint
from compatlint.model.io.weights import point_at
from compatlint.pipeline.examples import build_example

TWO_LAYERS = """(float[1,20] x) => (y) <float[20,36] a, float[36,20] b> {
    t = MatMul(x, a) m = MatMul(t, b) y = Sum(m) }"""


def rules(findings):
    return {finding.rule.removeprefix("sentis/") for finding in findings}


@pytest.mark.parametrize(("offsets", "is_misread"), [((0, 2880), False), ((0, 4096), True), ((2880, 0), True)])
def test_external_weights_must_lie_back_to_back(offsets, is_misread, check, tmp_path):
    proto = build_example(TWO_LAYERS)
    np.zeros(8192, np.uint8).tofile(tmp_path / "weights")
    for tensor, offset in zip(proto.graph.initializer, offsets, strict=True):
        point_at(tensor, "weights", offset, 2880)
    (tmp_path / "model.onnx").write_bytes(proto.SerializeToString())
    found = check(tmp_path / "model.onnx", "sentis", probe="never").findings
    assert ("external-offset" in rules(found)) == is_misread


def test_a_repair_keeps_external_weights_readable(model):
    (result,) = compatlint.fix(model(TWO_LAYERS, external_weights=True), "sentis")
    written = onnx.load(result.fixed.path, load_external_data=False)
    assert all(tensor.external_data for tensor in written.graph.initializer)
    assert not result.fixed.remaining


@pytest.mark.parametrize(
    ("equation", "is_wrong"),
    [("bchw,bkc->bkhw", True), ("bchw,bkc->bhwk", False), ("bchw,bkc->bhkw", False), ("bchw,bkc->bk", False)],
)
def test_einsum_is_wrong_only_where_its_permutation_is_not_its_own_inverse(equation, is_wrong, model, check):
    path = model(f'(float[2,4,5,6] x, float[2,3,4] t) => (y) {{ y = Einsum<equation="{equation}">(x, t) }}')
    assert ("einsum-output-order" in rules(check(path, "sentis", probe="never").findings)) == is_wrong
