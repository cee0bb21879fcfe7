"""Files that users stored with an earlier release still work."""

import shutil
from pathlib import Path


def test_files_of_format_1_still_open(example, cli):
    """`format-1/` is what users stored with the first release. Never edit it."""
    shutil.copytree(Path(__file__).with_name("format-1"), "project")
    shutil.copy(example("silently-wrong"), "project/model.onnx")
    done = cli("model.onnx", "--format", "json", cwd="project")
    assert done.returncode == 0
    assert {f["rule"]: f["suppressed"] for f in done.results[0]["findings"]} == {
        "opencv/pool-dilations": "in the baseline",
        "opencv/hardswish-fusion": "Our build has the fusion turned off.",
        "opencv/wide-convolution": "in the baseline",
    }
