import onnx

from compatlint.options import FixOptions
from tests.precision.helpers import found, layernorm


def test_a_layernorm_is_fused_only_where_the_version_has_one(half):
    result = half(layernorm(400), "tensorrt@8.6+fp16", fix=FixOptions())
    assert found(result) == [("unfused-layernorm", "error", "square")]
    assert (result.fixed.verdict, result.fixed.remaining) == ("compatible", [])
    repaired = onnx.load(result.fixed.path)
    assert [node.op_type for node in repaired.graph.node] == ["Mul", "LayerNormalization"]
    assert [(entry.domain, entry.version) for entry in repaired.opset_import] == [("", 17)]
    assert half(layernorm(400), fix=FixOptions()).fixed.path is None
