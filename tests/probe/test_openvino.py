"""OpenVINO as a target, on the real runtime."""

import subprocess

import compatlint
from compatlint.resources import BACKENDS
from compatlint.runtimes import store
from compatlint.targets import parse_targets

OPENVINO = "openvino@2026.5"
T5_ATTENTION = """(float[N,4,4] scores, int64[N,4] attention_mask) => (y)
    <float one = {1}, float lowest = {-3.4028235e38}, int64[1] rows = {1}, float[4,4] position_bias> {
        u = Unsqueeze(attention_mask, rows)  m = Cast<to=1>(u)  s = Sub(one, m)  [mask] p = Mul(s, lowest)
        b = Add(position_bias, p)  t = Add(scores, b)  y = Softmax<axis=-1>(t)
    }"""


def test_a_lost_position_bias_is_confirmed_and_cured_by_a_safe_fix(model):
    (result,) = compatlint.fix(model(T5_ATTENTION), OPENVINO)
    assert [(f.rule, f.node.name, f.status) for f in result.errors] == [
        ("openvino/mask-absorbs-bias", "mask", "confirmed")
    ]
    assert (result.fixed.verified, result.fixed.largest_error) == (True, 0)
    assert "f32" in result.device


def test_the_probe_alone_finds_the_nodes_that_are_fused(model, cli):
    (finding,) = cli(model(T5_ATTENTION), "-t", OPENVINO, "--no-rules", "--format", "json").results[0]["findings"]
    assert {"Sub", "Mul", "Add"} <= {node["op"] for node in (finding["node"], *finding["related"])}


def test_inputs_reach_their_ports_though_one_is_unused_and_one_is_passed_on(model, check):
    graph = "(float[2] unused, float[2] a, float[2] b) => (y, z) { y = Sub(b, a)  z = Identity(a) }"
    result = check(model(graph), OPENVINO)
    assert (result.verdict, result.evidence) == ("compatible", "executed")


def test_telemetry_is_neither_installed_nor_imported(model, check, tmp_path):
    """A stand-in for the package, as a user's own environment has it, leaves a mark if it is imported."""
    check(model("(float[2] x) => (y) { y = Relu(x) }"), OPENVINO)
    (target,) = parse_targets([OPENVINO])
    assert not list(store.folder_of(target.backend, target.release).glob("**/openvino_telemetry*"))
    (tmp_path / "openvino_telemetry.py").write_text("open('mark', 'w').close()\nraise ImportError\n")
    python, probe = store.installed_python(target.backend, target.release), BACKENDS / "openvino" / "probe.py"
    subprocess.run([python, "-c", f"import runpy; runpy.run_path({str(probe)!r})['start']('openvino')"], check=True)
    assert not (tmp_path / "mark").exists()
    subprocess.run([python, "-c", "import openvino"], check=True)
    assert (tmp_path / "mark").exists()
