"""The account of the checks in TensorRT's parser, against the rules that it names."""

import pytest
import yaml
from packaging.version import Version

from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import covers
from compatlint.resources import BACKENDS

ACCOUNT = yaml.safe_load((BACKENDS / "tensorrt/parser-checks.yaml").read_text(encoding="utf-8"))
READ = [Version(version) for version in ("8.0", "8.2", "8.4", "8.5", "8.6", "10.1", "10.2", "10.15")]


@pytest.fixture(scope="module")
def rules():
    book = load_rulebook("tensorrt").rules
    return {name.removeprefix("tensorrt/"): each.rule for name, each in book.items() if name.startswith("tensorrt/")}


def test_each_check_has_a_rule_or_a_reason(rules):
    for check in ACCOUNT["checks"]:
        (deed,) = check.keys() & {"refuses", "ignores", "misreads"}
        (answer,) = check.keys() - {"in", "seen", deed}
        assert check[answer] in {"rule": rules, "no_rule": ACCOUNT["reasons"]}[answer], check
    assert {check.get("no_rule") for check in ACCOUNT["checks"]} == {None, *ACCOUNT["reasons"]}


def test_a_rule_covers_each_version_in_which_its_check_was_seen(rules):
    for check in (check for check in ACCOUNT["checks"] if {"rule", "seen"} <= check.keys()):
        first, last = map(Version, check["seen"].split(".."))
        assert {first, last} <= set(READ), check
        assert all(covers(rules[check["rule"]].versions, version) for version in READ if first <= version <= last), (
            check
        )


def test_each_rule_that_cites_the_parser_is_accounted_for(rules):
    citing = {name for name, rule in rules.items() if any(".cpp" in str(form.source) for form in rule.forms)}
    not_checks = {"int64-binding", "plugin-not-checked"}
    assert citing - not_checks <= {check.get("rule") for check in ACCOUNT["checks"]}
