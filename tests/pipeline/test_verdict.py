"""The verdict and the exit status, as a table with no runtime."""

from dataclasses import replace

import pytest

from compatlint.pipeline.verdict import concluded, decide, exit_status, redecided
from compatlint.results import Finding, Fixed, Measured, Result

ERROR = Finding(rule="any/rule", severity="error", effect="wrong", message="M")
FINDINGS = {
    "none": [],
    "warning": [replace(ERROR, severity="warning")],
    "refuted": [replace(ERROR, status="refuted")],
    "accepted": [replace(ERROR, suppressed="known")],
    "error": [ERROR],
}
OUT_OF_TIME = ["out of time"]


def result_of(findings, unfinished=(), **keys):
    verdict, error = decide(findings, unfinished, **keys)
    return Result(model="m", target="t", verdict=verdict, error=error, findings=findings, unfinished=list(unfinished))


@pytest.mark.parametrize(
    ("found", "unfinished", "is_blocked", "verdict", "status"),
    [
        ("none", [], False, "compatible", 0),
        ("warning", [], False, "compatible", 0),
        ("refuted", [], False, "compatible", 0),
        ("accepted", [], False, "incompatible", 0),
        ("error", [], False, "incompatible", 1),
        ("none", OUT_OF_TIME, False, "unknown", 2),
        ("warning", OUT_OF_TIME, False, "unknown", 2),
        ("refuted", OUT_OF_TIME, False, "unknown", 2),
        ("accepted", OUT_OF_TIME, False, "unknown", 2),
        ("error", OUT_OF_TIME, False, "incompatible", 1),
        ("none", ["no runtime"], True, "unknown", 2),
        ("error", ["no runtime"], True, "unknown", 2),
    ],
)
def test_verdict_and_status(found, unfinished, is_blocked, verdict, status):
    result = result_of(FINDINGS[found], unfinished, is_blocked=is_blocked)
    assert (result.verdict, exit_status([result], "error")) == (verdict, status)
    assert result.error == (unfinished[0] if verdict == "unknown" else None)


@pytest.mark.parametrize(("unfinished", "status"), [([], 0), (OUT_OF_TIME, 2)])
def test_accepting_the_only_error_later_cannot_pass_an_unfinished_check(unfinished, status):
    accepted = replace(result_of([ERROR], unfinished), findings=FINDINGS["accepted"])
    assert exit_status([redecided(accepted)], "error") == status
    fixed = Fixed(
        path="p", verdict="incompatible", verified=False, remaining=FINDINGS["accepted"], unfinished=unfinished
    )
    assert exit_status([redecided(replace(result_of([ERROR]), fixed=fixed))], "error") == status


@pytest.mark.parametrize(("fail_on", "status"), [("error", 0), ("warning", 1), ("note", 1), ("never", 0)])
def test_fail_on_chooses_the_mildest_severity_that_fails(fail_on, status):
    assert exit_status([result_of(FINDINGS["warning"])], fail_on) == status


def test_one_undecided_model_outweighs_the_others_whatever_may_fail():
    assert exit_status([result_of([ERROR]), result_of([], OUT_OF_TIME)], "never") == 2


WARNING = FINDINGS["warning"][0]


@pytest.mark.parametrize(
    ("left", "measured", "verdict", "status"),
    [
        (WARNING, None, "unknown", 2),
        (replace(WARNING, effect="load"), None, "compatible", 0),
        (WARNING, Measured(inputs=["noise"]), "unknown", 2),
        (WARNING, Measured(inputs=["noise"], error=0.0), "compatible", 0),
        (replace(WARNING, suppressed="tested"), None, "compatible", 0),
        (replace(WARNING, effect="usage"), None, "compatible", 0),
        (replace(WARNING, severity="note"), None, "compatible", 0),
        (ERROR, None, "incompatible", 1),
    ],
)
def test_a_repair_that_was_not_run_is_not_compatible_while_a_warning_stands(left, measured, verdict, status):
    fixed = Fixed(path="p", verdict="compatible", verified=False, remaining=[left], measured=measured)
    written = concluded(redecided(replace(result_of([ERROR]), fixed=fixed, rewrites={"r": 1})), "error")
    assert (written.fixed.verdict, exit_status([written], "error")) == (verdict, status)
    artifact = concluded(replace(result_of([left]), measured=measured, rewrites={"r": 1}), "error")
    assert (artifact.verdict, exit_status([artifact], "error")) == (verdict, status)


def test_an_accepted_error_does_not_settle_a_repairs_warning():
    artifact = replace(result_of([*FINDINGS["accepted"], WARNING]), rewrites={"r": 1})
    assert (concluded(artifact, "error").ok, concluded(replace(artifact, rewrites={}), "error").ok) == (False, True)
