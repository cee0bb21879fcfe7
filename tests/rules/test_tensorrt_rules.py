"""What the examples of TensorRT's rules cannot show: where a fault begins and ends, and what is printed."""

import pytest
import yaml

import compatlint
from compatlint.predict.rulebook import all_rules

REPEATS = """(float[1,P,2] x) => (float[A,B,2] y) <int64[1] one = {1}, int64[1] zero = {0}, int64[1] three = {3},
        int64[1] flat = {-1}> {
    s = Shape(x)  n = Gather(s, one)  v = Concat<axis=0>(one, n)
    [culprit] h = OneHot(zero, three, v)  r = Reshape(h, flat)  y = Tile(x, r) }"""
ONLY_ITS_SHAPE = """(int64[4] x) => (float[4,3] y) <int64 d = {3}, float[2] v = {0, 1}> {
    h = OneHot(x, d, v)  s = Shape(h)  y = ConstantOfShape(s) }"""
SUMS = "(float[3,4] x) => (y, z) <int64 a = {1}, int64 b = {%d}> { y = CumSum(x, a)  [culprit] z = CumSum(x, b) }"
RESHAPE = "(float[4,6] x) => (y) <int64[1] s = {-1}> { [culprit] y = Reshape(x, s) }"
SEARCH = "(int32[4,6] x) => (y) { [culprit] y = ArgMax(x) }"
WEIGHTS = "(float[1,4,7,8] x, float[4,4,3,3] w) => (y) { [culprit] y = Conv(x, w) }"
CROP = "(float[4,6] x) => (y) <int64[4] p = {0,-1,0,1}> { [culprit] y = Pad(x, p) }"
ROUND = "(float[4,6] x) => (y) { [culprit] y = Round(x) }"
# No inference can tell that a mask keeps two elements, but that does not make the length dynamic.
LOST = """(float[4,6] x, float[3] mask) => (float[A,B] y) <int64[3] sizes = {2, 3, 12}, int64[1] flat = {-1}> {
    k = NonZero(mask)  i = Reshape(k, flat)  s = Gather(sizes, i)  y = Reshape(x, s) }"""
AXES = "(float[4,6] x) => (y) <int64[1] a = {1}> { b = Identity(a)  [culprit] y = ReduceSum(x, b) }"


@pytest.mark.parametrize(
    ("graph", "severities"),
    [
        (REPEATS, {"8.6": "error", "jetpack-6.2.1": "error", "10.4": "warning", "jetpack-7": None}),
        (ONLY_ITS_SHAPE, {"10.3": None}),
        (SUMS % 0, {"10.7": None, "10.8": "error", "11.4": "warning"}),
        (SUMS % -1, {"10.8": None}),
        (RESHAPE, {"jetpack-4.6.4": "warning", "8.4.1": "warning", "8.4": None}),
        (SEARCH, {"jetpack-5.1": "error", "jetpack-6.0": None}),
        (WEIGHTS, {"8.4": "error", "8.5": "warning", "8.6": None}),
        (CROP, {"jetpack-4.6": None, "jetpack-6.2": "error", "10.4": "warning", "10.15": None}),
        (ROUND, {"jetpack-4.6": "error", "jetpack-4.6.1": None}),
        (LOST, {"10.3": None}),
        (AXES, {"jetpack-5.1.2": "error", "10.9": "error", "11.1": "warning"}),
    ],
)
def test_a_fault_is_as_sure_as_its_sources(graph, severities, model):
    results = compatlint.check(model(graph, opset=14), [f"tensorrt@{name}" for name in severities], probe="never")
    found = [[(f.node.name, f.severity) for f in result.findings if f.effect != "usage"] for result in results]
    assert found == [[("culprit", severity)] if severity else [] for severity in severities.values()]


def test_repeats_that_follow_a_dynamic_dimension_are_repaired(model):
    (result,) = compatlint.fix(model(REPEATS), "tensorrt@10.3", probe="never", output="fixed.onnx")
    assert compatlint.check("fixed.onnx", "tensorrt@10.3", probe="never")[0].verdict == "compatible"
    assert result.verdict == "incompatible"


@pytest.mark.parametrize(
    ("target", "settings", "options", "advice"),
    [
        ("tensorrt@10.3", {}, "--minShapes=x:1x4 --optShapes=x:2x4 --maxShapes=x:2x4", " Set your own range"),
        ("tensorrt@8.5", {"plugins": ["p.so"], "dims": {"N": "2..8"}}, "--plugins=p.so --minShapes=x:2x4", ""),
        ("tensorrt@10.3", {"plugins": ["p.so"], "dims": {"N": "2..8"}}, "--staticPlugins=p.so --minShapes", ""),
        ("tensorrt@10.3+fp16", {"dims": {"N": "2..8"}}, "--fp16 --minShapes=x:2x4", ""),
        ("tensorrt@11.1+fp16", {"dims": {"N": "2..8"}}, "--minShapes=x:2x4", ""),
    ],
)
def test_the_trtexec_line_is_whole(target, settings, options, advice, model, check, tmp_path):
    (tmp_path / "p.so").touch()
    model("(float[N,4] x) => (y) { y = Relu(x) }")
    _, command, rest = check("model.onnx", target, probe="never", **settings).findings[0].remedy.split("`")
    assert command.startswith(f"trtexec --onnx=model.onnx --saveEngine=model.engine {options}")
    assert rest.partition(" with")[0] == f".{advice}"


@pytest.mark.parametrize(
    ("nodes", "target", "options"),
    [
        ("q = QuantizeLinear(x, s, z)  y = DequantizeLinear(q, s, z)", "jetpack-5.1.2", ["--int8"]),
        ("h = Cast<to=10>(x)  y = Cast<to=1>(h)", "jetpack-5.1.2", ["--fp16"]),
        ("h = Cast<to=10>(x)  y = Cast<to=1>(h)", "11.1", []),
        ("y = Relu(x)", "jetpack-4.6.4", ["--workspace=1024"]),
    ],
)
def test_the_trtexec_line_allows_the_models_own_types(nodes, target, options, model, check):
    path = model(f"(float[N,4] x) => (y) <float s = {{0.1}}, int8 z = {{0}}> {{ {nodes} }}")
    (finding,) = check(path, f"tensorrt@{target}", probe="never").findings
    assert finding.remedy.split("`")[1].split()[3:-3] == options


def test_the_profile_bounds_an_input_that_holds_a_size(model, check):
    path = model("""(float[24] x, int64[1] n, int64[1] i) => (float[A,B] y, z) <int64[1] rest = {-1}> {
        s = Concat<axis=0>(n, rest)  y = Reshape(x, s)  z = Gather(x, i) }""")
    (finding,) = [f for f in check(path, "tensorrt@10.3", probe="never").findings if f.rule.endswith("needs-profile")]
    assert "--minShapes=n:VALUES --optShapes=n:VALUES --maxShapes=n:VALUES`. Replace VALUES" in finding.remedy


def test_a_rule_that_extends_another_states_only_what_differs():
    rules = all_rules()
    base, extending = (rules[f"{runtime}/squeeze-dynamic"].rule for runtime in ("tensorrt", "tensorrt-rtx"))
    assert (extending.when, extending.examples) == (base.when, base.examples)
    assert (extending.fixes, extending.versions) == ([], "<1.7")
    assert extending.source != base.source
    assert base.fixes and base.unverified and not extending.unverified


def test_a_custom_rule_cannot_extend_another(model, tmp_path):
    (tmp_path / "rules").mkdir()
    rule = {
        "id": "tensorrt/mine",
        "extends": "tensorrt/lrn-size",
        "effect": "load",
        "title": "",
        "why": "",
        "remedy": "",
    }
    (tmp_path / "rules/mine.yaml").write_text(yaml.safe_dump(rule))
    with pytest.raises(compatlint.UsageError, match=r"mine.yaml:2: only a bundled rule"):
        compatlint.check(model(ROUND), "tensorrt@10.3", probe="never", rules=[tmp_path / "rules"])


def test_no_case_is_inherited_with_the_versions_of_another_runtime():
    for loaded in all_rules().values():
        stated = yaml.safe_load(loaded.file.path.read_text(encoding="utf-8"))
        if "extends" in stated and "cases" not in stated:
            assert not any(case.versions or case.unverified or case.source for case in loaded.rule.cases)
