"""ncnn as a target, with the real pnnx and the real runtime."""

import subprocess
from pathlib import Path

import pytest

import compatlint
from compatlint.runtimes import store
from compatlint.targets import parse_targets

NCNN = "ncnn@20261020"
CONV = "(float[N,2,4,4] image) => (y) <float[16,2,1,1] w> { c = Conv<kernel_shape=[1,1]>(image, w)  y = Relu(c) }"
CHANNEL_MEAN = "(float[1,4,5,6] x) => (y) <int64[1] a = {1}> { [mean] m = ReduceMean(x, a)  y = Mul(x, m) }"


def installed():
    (target,) = parse_targets([NCNN])
    return store.folder_of(target.backend, target.release), store.installed_python(target.backend, target.release)


def test_a_date_is_a_version():
    names = [target.name for text in (NCNN, "ncnn@all") for target in parse_targets([text])]
    assert names == [NCNN, "ncnn@20260526", NCNN]
    (later,) = parse_targets(["ncnn@20990101"])
    assert later.notes == ("compatlint has no rules for ncnn 20990101; those of 20261020 stand in.",)


@pytest.mark.parametrize("apart", [False, True])
def test_the_report_gives_a_command_that_works_and_nothing_is_left_beside_the_model(model, cli, apart):
    path = model(CONV, "models/my net.onnx", external_weights=apart)
    before = set(path.parent.iterdir())
    report = cli("models/my net.onnx", "-t", NCNN, "--shape", "image:2x2x4x4").stdout
    assert "in0 is 'image' (float32 [2, 2, 4, 4], with batch_index=0)" in " ".join(report.split())
    assert set(path.parent.iterdir()) == before and len(before) == 1 + apart
    programs = next(installed()[0].glob("**/site-packages/pnnx"))
    subprocess.run(report.split("`")[1], shell=True, env={"PATH": str(programs)}, check=True)
    assert list(path.parent.glob("*.ncnn.param"))


def test_only_the_first_sizes_are_checked_and_the_result_says_so(model, check):
    result = check(model(CONV), NCNN)
    assert (result.verdict, result.evidence, result.shapes) == ("compatible", "executed", [{"image": [1, 2, 4, 4]}])
    assert [finding.rule for finding in result.findings] == ["ncnn/open-sizes"]


def test_a_reduction_that_does_nothing_is_confirmed_and_cured(model):
    (result,) = compatlint.fix(model(CHANNEL_MEAN, opset=18), NCNN)
    assert [(f.rule, f.node.name, f.status) for f in result.errors] == [("ncnn/reduce-one-axis", "mean", "confirmed")]
    assert result.fixed.verified
    assert "pnnx" in result.fixed.measured.recipe[0]


def test_a_missing_layer_and_a_crash_of_pnnx_are_each_traced_to_a_node(model, cli):
    graph = """(int64[1,5] ids) => (y) <float[2,6] table, int64 a = {1}> {
        [lookup] e = Gather(table, ids)  [running] c = CumSum(e, a)  y = Relu(c) }"""
    done = cli(model(graph), "-t", NCNN, "--no-rules", "--repro", "repro", "--format", "json")
    crash, missing = done.results[0]["findings"]
    assert (crash["node"]["name"], crash["effect"]) == ("lookup", "crash")
    assert (missing["node"]["name"], missing["effect"]) == ("running", "load")
    shown = subprocess.run([installed()[1], Path(missing["repro"], "repro.py")], capture_output=True, text=True)
    assert "layer CumSum not exists or registered" in shown.stderr


def test_what_a_cut_cannot_be_fed_or_give_back_is_no_fault_of_its_nodes(model, check):
    graph = """(int64[1,6] ids, float[2,3,4] x) => (y, z) <int64[2] s = {2, 3}, float[20,4] table, float zero = {0}> {
        r = Reshape(ids, s)  e = Gather(table, r)  y = Add(e, x)
        [compare] g = Greater(x, zero)  n = Not(g)  z = Cast<to=1>(n) }"""
    errors = [f for f in check(model(graph), NCNN).findings if f.severity == "error"]
    assert [f.node.name for f in errors if f.status == "confirmed"] == ["compare"]


def test_integers_that_are_only_moved_and_an_input_that_is_passed_on_come_back_right(model, check):
    graph = """(int64[2,3] ids, float[4] a, float[4] b, float[4] c) => (y, same, z) <int64[1] s = {4}> {
        z = Sub(c, b)  same = Reshape(a, s)  y = Transpose<perm=[1,0]>(ids) }"""
    assert check(model(graph), NCNN).verdict == "compatible"
