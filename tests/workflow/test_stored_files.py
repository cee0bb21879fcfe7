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


def test_files_with_artifacts_triggers_and_policies_still_open(invoke):
    """`with-artifacts/` is what users stored with the release that brought those. Never edit it."""
    shutil.copytree(Path(__file__).with_name("with-artifacts"), ".", dirs_exist_ok=True)
    run = invoke("--fail-on=error")  # a later release may warn of more
    assert (run.status, Path(run.results[0]["model"])) == (0, Path("ship/model.opencv@4.10.onnx"))
    accepted = {f["rule"] for f in run.results[0]["findings"] if f["suppressed"] == "in the baseline"}
    assert accepted >= {"acme/no-sine", "opencv/large-angles"}
