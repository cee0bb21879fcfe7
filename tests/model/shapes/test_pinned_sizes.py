from compatlint.input_specs import parse_size
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.pinning import pin_sizes


def test_only_sizes_that_follow_from_the_pinned_ones_are_declared(model, tmp_path):
    path = model("""(float[N,L,W] x) => (float[n,l,w] y) <int64[1] a = {0}, int64[1] b = {3}, int64[1] axis = {1}> {
        c = Slice(x, a, b, axis) y = Concat<axis=2>(c, c) }""")
    options = Options(dims={"W": parse_size(5)})
    editor = GraphEditor(plan_sizes(load(path), options, {}), options)
    assert pin_sizes(editor) == ["pinned x to NxLx5"]
    editor.save(tmp_path / "pinned.onnx")
    assert load(tmp_path / "pinned.onnx").graph.outputs[0].declared.shape == ("n", "l", 10)
