"""The probe, on the real TensorRT-RTX, and on standard TensorRT where it and a GPU exist."""

import ctypes.util
import importlib.util
import subprocess

import pytest

import compatlint
from compatlint.pipeline.agreement import forms_of
from compatlint.predict.rulebook import all_rules
from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.targets import parse_targets

needs_standard = pytest.mark.skipif(
    not importlib.util.find_spec("tensorrt"), reason="needs standard TensorRT and a GPU"
)
without_standard = pytest.mark.skipif(
    bool(importlib.util.find_spec("tensorrt")), reason="standard TensorRT would answer"
)
without_gpu = pytest.mark.skipif(bool(ctypes.util.find_library("cuda")), reason="with a GPU, the engine may run")
NON_ZERO = "(float[4,6] x) => (y) { [find] y = NonZero(x) }"
ONE_HOT = """(float[4,6] x) => (float[A,B] y) <int64[1] i = {0}, int64 d = {2}, int64[2] v = {1, 3}> {
    h = OneHot(i, d, v)  r = Squeeze(h, i)  y = Tile(x, r) }"""


@without_gpu
def test_a_dynamic_model_builds_with_a_profile(rtx, example, check):
    result = check(example("dynamic-batch"), rtx)
    assert (result.verdict, result.evidence) == ("compatible", "built")
    assert [finding.effect for finding in result.findings] == ["usage"]
    assert "Built but not run, since running failed the self-test: there is no NVIDIA driver." in result.notes


def test_an_input_that_holds_a_size_builds_with_a_profile(rtx, model, check):
    result = check(model("(float[1] x, int64[2] n) => (float[A,B] y) { y = Expand(x, n) }"), rtx)
    assert result.verdict == "compatible"
    assert [finding.rule for finding in result.findings] == ["tensorrt-rtx/needs-profile"]


def test_sizes_that_were_guessed_wrongly_are_not_the_models_fault(rtx, model, check):
    graph = "(float[121,169] x, int64[2] n) => (float[A,B] y) { squares = Mul(n, n)  y = Reshape(x, squares) }"
    result = check(model(graph), rtx)
    assert (result.verdict, result.errors) == ("unknown", [])
    assert "give some with --inputs" in result.error


def test_a_size_that_the_reference_refuses_is_left_out_of_the_profile(rtx, model, check):
    result = check(model('(float[H,W] x) => (float[H] y) { y = Einsum<equation="ii->i">(x) }'), rtx)
    assert (result.verdict, result.evidence) == ("compatible", "built")


def test_only_a_cut_is_built_in_haste_and_only_a_run_without_tf32(rtx):
    (target,) = parse_targets([rtx])
    script = """
import runpy, sys, tensorrt_rtx
probe = runpy.run_path(sys.argv[1])
probe["start"]("tensorrt_rtx")
for flag in (True, False):
    config = probe["configure"]({"whole": flag, "execute": flag, "variant": ""})
    print(config.builder_optimization_level > 0, config.get_flag(tensorrt_rtx.BuilderFlag.TF32))
try:
    probe["configure"]({"whole": True, "execute": True, "variant": "fp16"})
except probe["SetupError"] as error:
    print(error)
"""
    command = [store.installed_python(target.backend, target.release), "-c", script, target.backend.probe_script]
    whole, cut, fp16 = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert (whole, cut) == ("True False", "False True")
    assert "strongly typed" in fp16


def test_a_models_own_types_decide_the_precision_flags(rtx, model):
    """Standard TensorRT needs these flags. They are worked out from the network, which the two products share."""
    (target,) = parse_targets([rtx])
    graphs = {
        "(float[4] x) => (y) { y = Relu(x) }": "[]",
        "(int8[4] x) => (y) { y = Cast<to=1>(x) }": "[]",
        "(float[4] x) => (y) { h = Cast<to=10>(x)  y = Cast<to=1>(h) }": "['FP16']",
        """(float[4] x) => (y) <float s = {0.1}, int8 z = {0}> {
            q = QuantizeLinear(x, s, z)  y = DequantizeLinear(q, s, z) }""": "['INT8']",
    }
    script = """
import runpy, sys
probe = runpy.run_path(sys.argv[1])
probe["start"]("tensorrt_rtx")
for path in sys.argv[2:]:
    network, parser = probe["load"]({"model": path})
    print(sorted(probe["precision_flags"](network)))
sys.modules["polygraphy"] = None
try:
    probe["runner_class"]()
except probe["SetupError"] as error:
    print(error)
"""
    python = store.installed_python(target.backend, target.release)
    paths = [model(graph, f"{index}.onnx") for index, graph in enumerate(graphs)]
    output = subprocess.check_output([python, "-c", script, target.backend.probe_script, *paths], text=True)
    *flags, advice = output.splitlines()
    assert flags == list(graphs.values())
    assert advice.endswith(f"run `{python} -m pip install polygraphy`")


@pytest.mark.parametrize(
    ("rule", "layer", "setting", "seen"),
    [
        ("wrong-default", "IElementWiseLayer", "op", "ElementWiseOperation.GREATER"),  # keeps row >= column
        ("global-lp-pool-sign", "IUnaryLayer", "op", None),  # there is no Abs
        ("deconvolution-output-shape#2", "IDeconvolutionLayer", "pre_padding", "(0, 0)"),  # the standard's is (1, 1)
    ],
)
def test_the_parsed_network_shows_a_wrong_value_that_a_build_cannot(rule, layer, setting, seen, rtx, model):
    (target,) = parse_targets([rtx])
    examples = forms_of(all_rules().values())[f"tensorrt-rtx/{rule}"].rule.examples
    script = f"""
import runpy, sys, tensorrt_rtx
probe = runpy.run_path(sys.argv[1])
probe["start"]("tensorrt_rtx")
network, parser = probe["load"]({{"model": sys.argv[2]}})
for layer in map(network.get_layer, range(network.num_layers)):
    if f"I{{layer.type.name}}LAYER" == "{layer.upper()}":
        layer.__class__ = tensorrt_rtx.{layer}
        print(layer.{setting})
"""
    python, path = store.installed_python(target.backend, target.release), model(examples.bad, opset=examples.opset)
    output = subprocess.check_output([python, "-c", script, target.backend.probe_script, path], text=True)
    assert next(iter(output.splitlines()), None) == seen


def test_the_parsers_false_becomes_a_node_and_a_reason(rtx, example, cli):
    (finding,) = cli(example("unsupported"), "-t", rtx, "--no-rules", "--format", "json").results[0]["findings"]
    assert finding["node"]["name"] == "determinant"
    assert "does not implement" in finding["observed"]


@without_gpu
def test_a_build_refutes_no_rule_about_values(rtx, example, check, tmp_path):
    for effect in ("wrong", "load"):
        rule = f"id: tensorrt-rtx/{effect}\ntitle: T\nops: [Relu]\neffect: {effect}\nwhy: W\nremedy: R\n"
        (tmp_path / f"{effect}.yaml").write_text(rule)
    findings = check(example("clean"), rtx, rules=[tmp_path]).findings
    assert {finding.effect: finding.status for finding in findings} == {"wrong": "predicted", "load": "refuted"}


@without_standard
@pytest.mark.parametrize(
    ("graph", "verdict", "notes", "opinion"),
    [
        ("(float[6] x) => (y) { y = Softmax(x) }", "compatible", 1, "it does not build this model."),
        ("(float[3,3] x) => (y) { y = Det(x) }", "incompatible", 0, "it does not build this model."),
        (NON_ZERO, "compatible", 0, "but only where the two are known to differ."),
        (ONE_HOT, "incompatible", 0, "it builds this model, but the two are known to differ, so the errors stand."),
    ],
)
def test_a_second_opinion_is_labelled_and_decides_nothing(rtx, model, check, graph, verdict, notes, opinion):
    result = check(model(graph), "tensorrt@10.3", probe="auto")
    assert (result.verdict, result.evidence, result.runtime) == (verdict, "rules", None)
    assert [f.severity for f in result.findings if "second opinion" in f.message] == ["note"] * notes
    assert any(note.startswith("Second opinion") and note.endswith(opinion) for note in result.notes)


def test_the_registry_asks_a_library_that_exports_its_plugins(rtx, example, check, program, tmp_path):
    """This one has none, which only the registry can find out."""
    (tmp_path / "plugin.c").write_text("""
        void setLoggerFinder(void *finder) {}
        void *getCreators(int *count) { *count = 0; return 0; }""")
    subprocess.run([program("cc"), "-shared", "-fPIC", "-o", "plugin.so", "plugin.c"], check=True)
    result = check(example("clean"), rtx, plugins=["plugin.so"])
    assert result.verdict == "unknown"
    assert "No creator returned" in result.error


@without_gpu
def test_a_build_that_wants_a_gpu_is_not_the_models_fault(rtx, model, check):
    (target,) = parse_targets(["tensorrt-rtx@1.4"])
    store.install(target.backend, target.release, silent)
    path = model("""(float[2,2] x) => (y) <float s = {0.1}, int8 z = {0}> {
        q = QuantizeLinear(x, s, z)  y = DequantizeLinear(q, s, z) }""")
    result = check(path, target.name, probe="auto")
    assert (result.verdict, result.evidence) == ("compatible", "rules")
    assert "needs a GPU for this model" in result.fallback


def test_a_plugin_that_does_not_load_is_not_the_models_fault(rtx, example, check, tmp_path):
    (tmp_path / "plugin.so").write_text("not a library")
    result = check(example("clean"), rtx, plugins=["plugin.so"])
    assert result.verdict == "unknown"
    assert "plugin.so" in result.error


def test_a_fix_is_verified_by_a_build(rtx, example):
    (result,) = compatlint.fix(example("silently-wrong"), rtx, output="fixed.onnx")
    assert (result.verdict, result.fixed.verified) == ("incompatible", True)


@without_gpu
def test_a_build_verifies_no_fix_of_wrong_values(rtx, example, tmp_path):
    rule = "id: tensorrt-rtx/wrong\ntitle: T\nops: [MaxPool]\neffect: wrong\nwhy: W\nremedy: R\n"
    (tmp_path / "wrong.yaml").write_text(rule)
    (result,) = compatlint.fix(example("silently-wrong"), rtx, output="fixed.onnx", rules=[tmp_path])
    assert (result.fixed.verdict, result.fixed.verified) == ("compatible", False)


@pytest.mark.skipif(bool(importlib.util.find_spec("tensorrt_rtx")), reason="this environment has its own")
def test_it_is_never_installed_unasked(example, check, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "cache"))
    result = check(example("clean"), "tensorrt-rtx@1.7", probe="auto")
    assert "compatlint runtimes install tensorrt-rtx@1.7" in result.notes[0]
    assert not (tmp_path / "cache").exists()


@needs_standard
def test_standard_tensorrt_builds_and_refuses(example, check):
    assert check(example("dynamic-batch"), "tensorrt").evidence in ("built", "executed")
    assert check(example("unsupported"), "tensorrt").errors[0].status == "confirmed"


@needs_standard
@pytest.mark.skipif(not importlib.util.find_spec("polygraphy"), reason="needs Polygraphy")
def test_standard_tensorrt_runs(example, check):
    result = check(example("dynamic-batch"), "tensorrt")
    assert (result.verdict, result.evidence) == ("compatible", "executed")
