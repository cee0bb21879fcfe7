"""Errors of the machine are named as such."""

import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="has no such limit")
@pytest.mark.parametrize("blocks", [1, 64])
def test_a_limit_on_the_size_of_files_is_named_and_blames_no_model(blocks, model):
    """The input passes the lower limit, and only the output the higher."""
    path = model("(float[1,1,32,32] x) => (y) <float[64,1,1,1] w> { y = Conv<kernel_shape=[1,1]>(x, w) }")
    command = [sys.executable, "-m", "compatlint", path, "-t", "opencv@4.10", "--probe", "always"]
    done = subprocess.run(["sh", "-c", f'ulimit -f {blocks}; "$@"', "sh", *command], capture_output=True, text=True)
    assert (done.returncode, "`ulimit -f` is too low" in done.stdout, "requested" in done.stdout) == (2, True, False)
