import pytest

import compatlint
from compatlint import UsageError

RULE = """\
id: opencv/policy
title: Against our policy
versions: ">=4.8"
ops: [Relu, Tanh]
when: rank(0) == 2
effect: wrong
why: It is our policy.
remedy: Make it smaller.
cases:
  - title: A large Relu
    ops: [Relu]
    when: size(0) > 10
    effect: {"<5": [run, wrong], ">=5": load}
    message: "Relu has {size(0)} elements"
  - title: Anything on an old version
    versions: "<4.10"
    remedy: Upgrade.
"""


@pytest.fixture
def lint(tmp_path, model):
    def run(graph, version="4.9", rule=RULE):
        (tmp_path / "mine").mkdir(exist_ok=True)
        (tmp_path / "mine" / "rule.yaml").write_text(rule)
        result = compatlint.check(model(graph), f"opencv@{version}", probe="never", rules=["mine"])[0]
        return [finding for finding in result.findings if finding.rule == "opencv/policy"]

    return run


FIRST, SECOND = ("run", "Relu has 24 elements", "Make it smaller."), ("wrong", "Against our policy", "Upgrade.")


@pytest.mark.parametrize(
    ("op", "shape", "version", "expected"),
    [
        ("Relu", "4,6", "4.9", [FIRST]),
        ("Relu", "4,6", "5.1", [("load", *FIRST[1:])]),
        ("Relu", "2,2", "4.9", [SECOND]),
        ("Tanh", "4,6", "4.9", [SECOND]),
        ("Tanh", "4,6", "4.10", []),
        ("Tanh", "4,6", "4.7", []),
        ("Exp", "4,6", "4.9", []),
        ("Relu", "1,1,4,6", "4.9", []),
    ],
)
def test_the_first_case_that_holds_makes_the_one_finding(op, shape, version, expected, lint):
    findings = lint(f"(float[{shape}] x) => (y) {{ y = {op}(x) }}", version)
    assert [(f.effect, f.message, f.remedy) for f in findings] == expected


def test_a_case_that_holds_outweighs_one_that_may(lint):
    graph = "(float[4,6] x) => (float[A,B] y) { n = NonZero(x) f = Cast<to=1>(n) y = Relu(f) }"
    assert [(f.severity, f.remedy) for f in lint(graph, "4.9")] == [("error", "Upgrade.")]
    assert [(f.severity, f.effect) for f in lint(graph, "5.1")] == [("warning", "load")]


def test_splitting_a_rule_keeps_its_fingerprints(lint):
    graph = "(float[4,6] x) => (y) { r = Relu(x) y = Tanh(r) }"
    whole, split = lint(graph, rule=RULE.partition("cases:")[0]), lint(graph)
    assert len(split) == 2
    assert [f.fingerprint for f in split] == [f.fingerprint for f in whole]


@pytest.mark.parametrize(
    ("before", "after", "complaint"),
    [
        ("size(0) > 10", "sise(0) > 10", r"rule.yaml:12: .*Did you mean 'size'"),
        ("ops: [Relu]", "ops: [Conv]", r"rule.yaml:11: .*Relu, Tanh"),
        ('"<4.10"', "old", r"rule.yaml:16: .*not a range"),
        ("remedy: Upgrade", "remdy: Upgrade", r"rule.yaml:17: .*Did you mean 'remedy'"),
        ("title: Anything on an old version\n    ", "", r"rule.yaml:15: .*missing the key `title`"),
        ("[run, wrong]", "[run, usage]", r"rule.yaml:13: .*several"),
        ("[run, wrong]", "[]", r"rule.yaml:13: "),
    ],
)
def test_a_mistake_in_a_case_names_its_line(before, after, complaint, lint):
    with pytest.raises(UsageError, match=complaint):
        lint("(float[4,6] x) => (y) { y = Relu(x) }", rule=RULE.replace(before, after))


def test_explain_shows_each_case(tmp_path, cli):
    (tmp_path / "rule.yaml").write_text(RULE)
    said = cli("explain", "policy", "--rules", ".").stdout
    assert "Case 1: A large Relu\n  Operators: Relu\n  Condition: size(0) > 10\n" in said
    assert "Case 2: Anything on an old version\n  Versions: <4.10\n  Effect: wrong\n  What to do: Upgrade.\n" in said
