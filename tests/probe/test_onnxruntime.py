"""ONNX Runtime as a target, on a real release that is older than the reference."""

import subprocess
import sys

import onnx

import compatlint
from compatlint.runtimes import store
from compatlint.targets import parse_targets

OLD = "onnxruntime@1.16"
RECENT_EXPORT = """
    <ir_version: 10, opset_import: ["": 21]>
    g (float[N,1,4,4] x, float[N,3,3,2] grid) => (float[N,1,3,3] y) {
        g = Gelu(x)  y = GridSample<mode="linear">(g, grid)
    }"""
NO_KERNEL = "(int8[4] a, int8[4] b) => (y) { s = Add(a, b)  f = Cast<to=1>(s)  y = Sin(f) }"


def outcomes(result):
    return [(finding.rule.partition("/")[2], finding.status) for finding in result.findings]


def test_a_refused_header_confirms_nothing_about_the_nodes(model, check):
    assert outcomes(check(model(RECENT_EXPORT), OLD)) == [
        ("ir-version-too-new", "confirmed"),
        ("opset-too-new", "predicted"),
        ("unsupported-operator", "predicted"),
    ]


def test_fix_lowers_the_ir_version_and_the_opset(model):
    (result,) = compatlint.fix(model(RECENT_EXPORT), OLD)
    fixed = onnx.load(result.fixed.path)
    assert result.fixed.verified
    assert (fixed.ir_version, fixed.opset_import[0].version) == (8, 18)


def test_an_opset_stays_where_an_operator_changed_its_meaning(model):
    transform = "(float[2,8,1] x) => (y) { y = DFT(x) }"
    (result,) = compatlint.fix(model(transform, opset=20), OLD)
    assert (result.fixed.path, result.fixed.verdict) == (None, "incompatible")


def test_a_missing_kernel_is_confirmed_and_cured(model):
    (result,) = compatlint.fix(model(NO_KERNEL, opset=14), OLD)
    assert outcomes(result) == [("missing-kernel", "confirmed")]
    assert (result.findings[0].fixed_in, result.fixed.verified) == ("onnxruntime@1.21", True)


def test_the_probe_alone_locates_it_and_the_repro_shows_it(model, cli):
    done = cli(model(NO_KERNEL, opset=14), "-t", OLD, "--no-rules", "--repro", "repro", "--format", "json")
    (finding,) = done.results[0]["findings"]
    assert (finding["rule"], finding["node"]["op"]) == ("onnxruntime/unpredicted", "Add")
    (target,) = parse_targets([OLD])
    script = f"{finding['repro']}/repro.py"
    old, new = (
        subprocess.run([python, script], capture_output=True, text=True)
        for python in (store.installed_python(target.backend, target.release), sys.executable)
    )
    assert "Could not find an implementation for Add(14)" in old.stderr
    assert new.returncode == 0


def test_the_target_runs_with_its_optimiser(model, saturating_processor):
    """Without the optimiser, the product would be one of floats, and right."""
    quantised = """(float[8,4] x) => (y)
        <int8[4,2] w = {127, 120, 127, 125, 120, 127, 125, 127}, float s = {0.01}, uint8 u = {128}, int8 z = {0}>
        { q = QuantizeLinear(x, s, u)  d = DequantizeLinear(q, s, u)  v = DequantizeLinear(w, s, z)
          y = MatMul(d, v) }"""
    (result,) = compatlint.fix(model(quantised), OLD)
    assert outcomes(result) == [("int8-saturation", "confirmed")]
    assert result.fixed.verified
