"""No format claims more than the evidence."""

import re

import pytest

from compatlint.report import FORMATS, render, summary
from compatlint.results import Finding, Fixed, Result

FOR_PEOPLE = ["text", "github", "markdown", "html"]
GREEN = "\x1b[32m"


def on_versions(codes):
    """One result for each letter: a pass that was executed, built or by rules; failed, predicted to, or unknown."""
    passes, faults = {"e": "executed", "b": "built", "r": "rules"}, {"f": "confirmed", "p": "predicted"}
    results = [Result(model="m.onnx", target=f"opencv@4.{minor}") for minor in range(6, 6 + len(codes))]
    for code, result in zip(codes, results, strict=True):
        if code in passes:
            result.verdict, result.evidence = "compatible", passes[code]
        elif code in faults:
            result.verdict = "incompatible"
            result.findings = [Finding(rule="a/b", severity="error", effect="load", status=faults[code], message="m")]
    return results


@pytest.mark.parametrize(
    ("codes", "claim"),
    [
        ("fee", "works from 4.7"),
        ("eee", "works on all of these versions"),
        ("fbb", "builds from 4.7"),
        ("prr", "no known problems from 4.7 (not run)"),
        ("fer", "no known problems from 4.7 (1 of them not run)"),
        ("feeue", "works on 4.7 to 4.8 and from 4.10"),
        ("eeeu", "works on 4.6 to 4.8"),
        ("fff", "works on none of these versions"),
        ("ffp", "is known to work on none of these versions"),
    ],
)
def test_a_summary_of_versions_is_as_strong_as_its_weakest_evidence(codes, claim):
    assert summary.version_summaries(on_versions(codes)) == [f"opencv: {claim}"]


@pytest.mark.parametrize("name", FOR_PEOPLE)
def test_what_was_not_run_is_not_counted_or_coloured_as_compatible(name):
    results = on_versions("prr")
    results[0].fixed = Fixed(path="fixed.onnx", verdict="compatible", verified=False, changes=["decompose"])
    report = re.sub("<style>.*</style>", "", render(name, results), flags=re.S)
    assert "1 repaired but not verified, 2 with no known problems (not run)" in report
    assert not re.search(r"\bcompatible|works", report)
    assert GREEN not in report
    assert "1 compatible, 1 with no known problems (not run)" in render(name, on_versions("er"))


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_failures_come_before_passes(name):
    results = on_versions("erfu")
    for index, result in enumerate(results):
        result.model, result.notes = f"m{index}.onnx", ["A note."]
    assert re.findall(r"m(\d)\.onnx", render(name, results)) == [*"3210"] * 2


@pytest.mark.parametrize("name", FORMATS)
def test_a_fall_back_to_rules_is_a_warning_in_every_format(name, example, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPATLINT_CACHE", str(tmp_path / "empty"))
    done = cli(example("clean"), "-t", "opencv@4.7", "--offline", "--format", name)
    marks = {"text": "warning: opencv@4.7 was checked by rules", "json": '"fallback": "OpenCV 4.7 is not installed',
             "github": "::warning title=compatlint did not run opencv@4.7::", "sarif": '"level": "warning"',
             "markdown": "> [!WARNING]", "html": '<p class="fallback">'}  # fmt: skip
    assert (done.returncode, marks[name] in done.stdout) == (0, True)
    assert name == "text" or "warning: opencv@4.7 was checked by rules" in done.stderr


def test_rules_alone_by_choice_are_no_fall_back(example, check):
    assert check(example("clean"), probe="never").fallback is None
    assert check(example("clean"), "barracuda", probe="auto").fallback is None
