import re
import shlex

from tests.precision.helpers import keeping, kept, layernorm


def test_each_version_gets_flags_that_it_has(half):
    graph = layernorm(150).replace("[square]", '["a.b:0 $x"]')
    assert "OBEY_PRECISION_CONSTRAINTS" in keeping(half(graph, "tensorrt@8.2+fp16")).remedy
    assert kept(half(graph)) == ["'a.b:0 $x'", "variance"]
    pattern = shlex.split(keeping(half(graph, "tensorrt@11.0+fp16")).remedy.split("`")[1])[-1]
    names = ["a.b:0 $x", "aXb:0 $x", "variance", "variance_1"]
    assert [name for name in names if re.match(pattern, name)] == ["a.b:0 $x", "variance"]
    assert "3 (Pow), 4 (ReduceMean)" in keeping(half(graph.replace("[variance]", ""))).remedy
