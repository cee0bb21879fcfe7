"""A team's own rules, and the limits on what a rule may cost."""

import pytest

from compatlint import UsageError

GRAPH = "(float[2,8] x) => (y) { y = Relu(x) }"
KEYS = "title: T\nwhy: W.\nremedy: R.\n"


@pytest.fixture
def rule(tmp_path):
    def write(text):
        (tmp_path / "rule.yaml").write_text(KEYS + text)
        return [tmp_path]

    return write


@pytest.mark.parametrize(("target", "probe"), [("opencv@4.10", "always"), ("barracuda", "never")])
def test_a_policy_is_an_error_on_every_target_and_no_probe_refutes_it(target, probe, rule, model, check):
    result = check(model(GRAPH), target, probe=probe, rules=rule("id: acme/no-relu\nops: [Relu]\neffect: policy"))
    assert result.verdict == "incompatible"
    assert [(f.rule, f.status, f.fixed_in) for f in result.errors] == [("acme/no-relu", "predicted", None)]


def test_a_policy_under_a_runtimes_name_applies_to_that_runtime_alone(rule, model, check):
    rules = rule("id: opencv/no-relu\nops: [Relu]\neffect: policy")
    assert check(model(GRAPH), "barracuda", probe="never", rules=rules).errors == []


def test_only_a_policy_may_have_a_prefix_of_its_own(rule, model, check):
    with pytest.raises(UsageError, match="effect: policy"):
        check(model(GRAPH), rules=rule("id: acme/no-relu\neffect: wrong"))


def test_huge_integers_make_a_condition_unknown(rule, model, check):
    rules = rule("id: opencv/big\neffect: wrong\nwhen: prod([prod(range(1, 99999)) for k in range(99)]) > 0")
    (finding,) = check(model(GRAPH), probe="never", rules=rules).findings
    assert (finding.severity, "too large" in finding.message) == ("warning", True)
