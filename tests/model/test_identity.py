import pytest

from compatlint.model.identity import node_ref
from compatlint.model.io.load import load
from compatlint.pipeline.examples import build_example
from compatlint.report.wording import source_line

IMAGE = "(float[N,3,H,W] x) => (y) { y = Relu(x) }"


OWN, TORCH = "/project/export.py", "/envs/torch/site-packages/torch/nn/linear.py"
OUTER, INNER = (f"/envs/torch/site-packages/zoo/{name}.py" for name in ("model", "attention"))


@pytest.mark.parametrize(
    ("calls", "module", "expected"),
    [
        ([OWN, OUTER, INNER, TORCH], None, f"{OWN}:1 in f"),
        ([OUTER, OWN, TORCH], None, f"{OWN}:2 in f"),
        ([OWN, INNER, TORCH], "encoder.attention", f"{OWN}:1 in f (module encoder.attention)"),
        ([OUTER, INNER, TORCH], "encoder.attention", "encoder.attention (zoo.attention:2)"),
        ([OUTER, INNER, TORCH], None, "zoo.attention:2 in f"),
        ([TORCH], "encoder.attention", "encoder.attention"),
        ([TORCH], None, ""),
    ],
)
def test_a_node_points_at_the_users_own_line_or_else_names_its_module(calls, module, expected, model):
    proto = build_example(IMAGE, 13)
    trace = "\n".join(f'File "{file}", line {k + 1}, in f\n  g(x)' for k, file in enumerate(calls))
    proto.graph.node[0].metadata_props.add(key="pkg.torch.onnx.stack_trace", value=trace)
    if module:
        proto.graph.node[0].metadata_props.add(key="pkg.torch.onnx.name_scopes", value=repr(["", module, "relu"]))
    assert source_line(node_ref(load(model(proto)).nodes[0], None)) == expected
