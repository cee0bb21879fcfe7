"""The hooks, installed and run by the real pre-commit."""

import shutil
import subprocess
import sys
from pathlib import Path

HOOKS = "repos:\n- repo: {repo}\n  rev: {rev}\n  hooks:\n  - id: compatlint\n  - id: compatlint-fix\n"
LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"


def test_hooks(checkout, git, example, model, monkeypatch, tmp_path):
    """One test, since pre-commit takes a while to build the hooks' environment."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this as "do not compile", which halves the wait
    model("(float[1,8] x) => (y) <float[8,8] w> { y = MatMul(x, w) }", "project/apart.onnx", external_weights=True)
    monkeypatch.chdir("project")
    Path("compatlint.toml").write_text('targets = ["opencv@4.10"]')
    Path(".pre-commit-config.yaml").write_text(
        HOOKS.format(repo=checkout.as_posix(), rev=git("rev-parse", "HEAD", cwd=checkout))
    )
    Path("pointer.onnx").write_text(LFS)
    for name in ("clean", "silently-wrong"):
        shutil.copy(example(name), ".")
    git("init")
    git("add", ".")

    def run(hook, file):
        command = [sys.executable, "-m", "pre_commit", "run", hook, "--files", file]
        done = subprocess.run(command, capture_output=True, text=True, timeout=900)
        return done.returncode, done.stdout

    assert run("compatlint", "clean.onnx")[0] == 0
    for file, words in (
        ("silently-wrong.onnx", "pool-dilations"),
        ("pointer.onnx", "git lfs pull"),
        ("apart.onnx.data", "apart.onnx on"),
    ):
        status, output = run("compatlint", file)
        assert (status, words in output) == (1, True), output
    status, output = run("compatlint-fix", "silently-wrong.onnx")
    assert (status, "files were modified" in output) == (1, True), output
    assert run("compatlint", "silently-wrong.onnx")[0] == 0
    assert not (tmp_path / "cache").exists(), "the hooks must not install a runtime"
