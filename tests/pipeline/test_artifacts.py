"""The files to ship that a config declares: how they are made, judged and found stale."""

import json
import shutil
from pathlib import Path

import onnx
import pytest

import compatlint
from compatlint.report import render

DILATED = "(float[N,4,8,8] x) => (y) { y = MaxPool<kernel_shape=[2,2], dilations=[%d,2]>(x) }"
ARTIFACT = """probe = "never"
[[artifact]]
source = "model.onnx"
targets = ["opencv@4.10"]
path = "dist/ship.onnx"
"""
SHIPPED = Path("dist/ship.onnx")


@pytest.fixture
def project(model, invoke):
    """A project whose artifact is up to date."""
    model(DILATED % 2)
    Path("compatlint.toml").write_text(ARTIFACT)
    assert invoke("--fix").status == 0


def errors(run):
    return [(f["rule"], f["message"]) for r in run.results for f in r["findings"] if f["severity"] == "error"]


@pytest.mark.parametrize("arguments", [[], ["."], ["model.onnx"], ["dist"], ["--changed", "model.onnx"]])
def test_a_check_judges_the_artifact_and_not_its_source(arguments, project, invoke):
    run = invoke(*arguments)
    assert [(Path(r["model"]), r["source"], r["ok"]) for r in run.results] == [(SHIPPED, "model.onnx", True)]


def test_the_source_is_still_checked_on_a_target_that_no_artifact_covers(project, invoke):
    run = invoke("model.onnx", "-t", "opencv@4.6")
    assert (run.status, run.results[0]["model"], run.results[0]["target"]) == (1, "model.onnx", "opencv@4.6")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda model: SHIPPED.unlink(), "is missing"),
        (lambda model: SHIPPED.write_bytes(b"damaged"), "cannot be read"),
        (lambda model: model(DILATED % 3), "another version of model.onnx"),
        (lambda model: model("(float[2] x) => (y) { y = Relu(x) }", SHIPPED), "does not record"),
        (lambda model: Path("compatlint.toml").write_text(ARTIFACT + "dims = {N = 1}"), "other settings: dims"),
        (lambda model: Path("compatlint.toml").write_text(ARTIFACT + "unsafe-fixes = true"), "unsafe-fixes"),
    ],
)
def test_a_stale_artifact_is_an_error_until_the_suggested_command_has_run(change, words, project, model, invoke):
    change(model)
    run = invoke()
    ((rule, message),) = errors(run)
    assert (run.status, rule, words in message) == (1, "onnx/stale-artifact", True)
    assert invoke.follow(run.next[0]).status == invoke().status == 0


def test_a_folder_in_the_artifacts_place_is_not_written_into(project, invoke):
    SHIPPED.unlink()
    SHIPPED.mkdir()
    assert (invoke("--fix").status, list(SHIPPED.iterdir())) == (2, [])


def test_settings_that_only_say_how_to_check_leave_it_fresh(project, invoke):
    Path("compatlint.toml").write_text(ARTIFACT.replace("opencv@4.10", "OpenCV@4.10.0") + "timeout = 5")
    assert invoke().status == 0


def test_changed_weights_make_it_stale(model, invoke):
    model("(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }", external_weights=True)
    Path("compatlint.toml").write_text(ARTIFACT)
    assert invoke("--fix").status == invoke().status == 0
    Path("model.onnx.data").write_bytes(bytes(256))
    assert [rule for rule, _ in errors(invoke("--changed", "model.onnx.data"))] == ["onnx/stale-artifact"]


def test_the_record_is_the_same_wherever_and_however_often_it_is_made(project, invoke, monkeypatch):
    first = SHIPPED.read_bytes()
    record = {entry.key: entry.value for entry in onnx.load(SHIPPED).metadata_props}
    assert record["compatlint.source"].startswith("sha256:")
    assert json.loads(record["compatlint.settings"]) == {"targets": ["opencv@4.10"]}
    assert json.loads(record["compatlint.rewrites"]) == {"pool-to-slices": 1}
    assert (invoke("--fix").status, SHIPPED.read_bytes()) == (0, first)
    Path("elsewhere").mkdir()
    for file in ("model.onnx", "compatlint.toml"):
        shutil.copy(file, "elsewhere")
    monkeypatch.chdir("elsewhere")
    assert (invoke("--fix").status, SHIPPED.read_bytes()) == (0, first)


def test_an_artifact_that_may_be_wrong_passes_no_command_until_its_warning_is_accepted(model, invoke):
    model(DILATED % 2)
    Path("rules").mkdir()
    rule = "id: opencv/doubt\ntitle: T\nwhy: W.\nremedy: R.\nops: [Max]\neffect: wrong\nseverity: warning"
    Path("rules/doubt.yaml").write_text(rule)
    config = f'rules = ["rules"]\n{ARTIFACT}'
    Path("compatlint.toml").write_text(config)
    runs = [invoke("--fix"), invoke(), invoke("--fix")]
    assert [(run.status, run.next[0]["kind"]) for run in runs] == [(2, "manual")] * 3
    assert invoke("--write-baseline").status == 0
    Path("compatlint.toml").write_text(f'{config}ignore = [{{ rule = "opencv/doubt", reason = "Tested." }}]')
    assert invoke().status == 0


def test_each_target_gets_only_its_own_rewrites(model, invoke):
    model(DILATED % 2)
    targets = "-t", "opencv@4.10", "-t", "onnxruntime@1.32", "--probe", "never"
    run = invoke("model.onnx", *targets, "--fix", "-o", "dist/{stem}.{target}.onnx")
    pools = [[node.op_type for node in onnx.load(r["fixed"]["path"]).graph.node].count("MaxPool") for r in run.results]
    assert (run.status, pools) == (0, [0, 1])
    (step,) = run.next
    Path("compatlint.toml").write_text(step["config"])
    assert [(r["target"], r["ok"]) for r in invoke("--probe=never").results] == [
        (name, True) for name in targets[1:4:2]
    ]


def test_the_artifacts_of_one_source_share_their_changes_and_their_next_step(model):
    Path("compatlint.toml").write_text(ARTIFACT + ARTIFACT.partition("\n")[2].replace("ship", "b").replace("10", "6"))
    results = compatlint.check(model(DILATED % 2), config=".", base=model(DILATED % 3, "old.onnx"))
    for report in (str(results), render("markdown", results), render("html", results)):
        assert [report.count(words) for words in ("Changes in", "Next steps", "model.onnx --config")] == [1, 1, 1]


def test_a_joint_repair_adds_no_error_and_names_the_command_for_separate_files(model, invoke):
    graph = """(float[1,4,8] x) => (y) <float[8] s, float[8] b, float k = {2000}> {
        h = Mul(x, k) y = LayerNormalization(h, s, b) }"""
    model(graph, opset=17)
    joint = invoke("model.onnx", "-t", "opencv@4.6", "-t", "tensorrt@10.3+fp16", "--fix")
    on_tensorrt = joint.results[1]
    assert (joint.status, on_tensorrt["verdict"], on_tensorrt["fixed"]["verdict"]) == (1, "compatible", "compatible")
    assert [step["kind"] for step in joint.next] == ["separate", "upgrade", "cut"]
    assert "breaks tensorrt@10.3+fp16" in joint.results[0]["fixed"]["remaining"][0]["unfixed"]["message"]
    assert "for opencv@4.6 break tensorrt@10.3+fp16" in joint.next[0]["text"]
    assert invoke.follow(joint.next[0]).status == 0


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('source = "a.onnx"\npath = "b.onnx"', "needs `targets`"),
        ('source = "a.onnx"\npath = "a.onnx"\ntargets = ["opencv"]', "also the source"),
        ('source = "a.onnx"\npath = ".git/config"\ntargets = ["opencv"]', "ends in .onnx"),
        ('path = "b.onnx"\ntargets = ["opencv"]', "source"),
    ],
)
def test_a_wrong_entry_names_the_file_and_the_cause(entry, words):
    Path("compatlint.toml").write_text(f"[[artifact]]\n{entry}")
    with pytest.raises(compatlint.UsageError, match=f"compatlint.toml: .*{words}"):
        compatlint.check("a.onnx", config="compatlint.toml")
