"""A faulty fusion is broken up on the real OpenCV, even where no rule knows of it."""

import pytest

import compatlint
from compatlint.predict.rulebook import all_rules


@pytest.mark.parametrize(
    ("rule", "target"),
    [
        ("tanh-gelu-fusion", "4.10"),
        ("depthwise-add-fusion", "4.7"),
        ("fused-past-output", "4.5"),
    ],
)
def test_an_unpredicted_fusion_is_broken(rule, target, model, cli):
    path = model(all_rules()[f"opencv/{rule}"].rule.examples.bad)
    (result,) = cli(path, "-t", f"opencv@{target}", "--no-rules", "--fix", "--format", "json").results
    assert {finding["rule"] for finding in result["findings"] if finding["severity"] == "error"} == {
        "opencv/unpredicted"
    }
    assert result["fixed"]["verified"]
    assert compatlint.check(result["fixed"]["path"], f"opencv@{target}", probe="always")[0].verdict == "compatible"
