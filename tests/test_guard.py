"""No command writes over a file that the user did not ask it to replace."""

import shutil
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

import compatlint

WEIGHTED = "(float[N,S,32] x) => (y) <float[32,32] a, float[32,32] b> { h = MatMul(x, a) y = MatMul(h, b) }"
DILATED = "MaxPool<kernel_shape=[2,2], dilations=[2,2]>"


def contents():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--fix -o model.onnx.data", "holds the weights of"),
        ("--fix -o other.onnx.data", "holds the weights of"),
        ("--fix -o data.npz --inputs data.npz", "this run reads it"),
        ("--format json=model.onnx", "being checked"),
        ("--format json=link", "being checked"),
        ("--format json=other.onnx", "it is a model"),
        ("--format html=model.onnx.data", "holds the weights of"),
        ("--format json=compatlint.toml", "this run reads it"),
        ("--format json=out --format sarif=./out", "goes there too"),
    ],
)
def test_a_write_that_would_lose_a_file_is_refused(flags, reason, model, cli):
    for name in ("model.onnx", "other.onnx"):
        model(WEIGHTED, name, external_weights=True)
    Path("link").hardlink_to("model.onnx")
    Path("compatlint.toml").write_text('probe = "never"')
    np.savez("data.npz", x=np.ones((1, 4, 32), np.float32))
    before = contents()
    done = cli("model.onnx", "-t", "opencv@5.1", "--dim", "N=1", *flags.split())
    assert (done.returncode, reason in " ".join((done.stdout + done.stderr).split())) == (2, True)
    assert contents() == before


def test_a_backup_keeps_its_weights_through_repairs_in_place(model):
    def answer(path):
        return onnxruntime.InferenceSession(path).run(None, {"x": np.ones((1, 4, 32), np.float32)})[0]

    expected = answer(shutil.copy(model(WEIGHTED, external_weights=True), "backup.onnx"))
    for dims in ({"N": 1}, {"S": 4}):
        (result,) = compatlint.fix("model.onnx", "opencv@5.1", probe="never", dims=dims, in_place=True)
        assert result.fixed.path == "model.onnx"
    for path in ("backup.onnx", "model.onnx"):
        np.testing.assert_array_equal(answer(path), expected)


@pytest.mark.parametrize("where", [{"in_place": True}, {"output": "model.onnx"}])
def test_the_original_gives_way_only_to_a_repair_that_was_compared_with_it(where, model):
    path = model(f"(float[1,4,8,8] x) => (float[1,4,6,6] y) {{ p = {DILATED}(x) y = custom.Secret(p) }}")
    original = path.read_bytes()
    fixed = compatlint.fix("model.onnx", "opencv@4.10", probe="never", **where)[0].fixed
    assert (path.read_bytes(), fixed.path, fixed.verified) == (original, "model.fixed.onnx", False)
    assert any("was not replaced" in note for note in fixed.notes)


def test_models_of_one_name_each_keep_their_reproduction(model, cli):
    paths = [model(f"(float[1,4,{size},8] x) => (y) {{ y = {DILATED}(x) }}", f"{size}/model.onnx") for size in (6, 8)]
    for _ in range(2):
        results = cli(*paths, "-t", "opencv@4.10", "--repro", "cases", "--format", "json").results
        folders = [Path(result["findings"][0]["repro"]) for result in results]
        assert [np.load(folder / "inputs-0-0.npy").shape[2] for folder in folders] == [6, 8]
        assert len(list(Path("cases").iterdir())) == 2
