"""From predictions and a record to findings, with no runtime."""

from dataclasses import replace

import pytest

from compatlint import UsageError
from compatlint.inputs.distributions import GUESSES, NOISE
from compatlint.inputs.samples import Sample
from compatlint.model.io.load import load
from compatlint.model.shapes.inference import Shapes
from compatlint.predict.engine import Prediction
from compatlint.predict.schema import Rule
from compatlint.probe.attribution import attribute, explains
from compatlint.probe.observations import Failed, Passed
from compatlint.probe.record import Fault, Record
from compatlint.results import Finding

UNPREDICTED = Rule(id="any/unpredicted", title="T", why="W", remedy="R", effect="run", category="unpredicted")
REFUSED = Failed(stage="load", effect="load", message="no such layer")


@pytest.fixture
def shapes(model):
    return Shapes(load(model("(float[2,8] x) => (y) { a = Relu(x) y = Tanh(a) }")))


def predicted(node, effect, **keys):
    rule = Rule(id="any/rule", title="T", why="W", remedy="R", effect=effect, **keys)
    finding = Finding(rule=rule.id, severity="error", effect=effect, message="M")
    return Prediction(finding, rule, node, effects=frozenset([effect]))


def wrong(shapes, distribution=NOISE):
    return Failed(stage="run", effect="wrong", message="differs", sample=Sample(shapes, distribution, {}))


def outcome(predictions, record, shapes):
    return [
        (a.finding.rule, a.finding.severity, a.finding.status)
        for a in attribute(predictions, record, [UNPREDICTED], shapes)
    ]


def test_a_pass_refutes_wrong_values_only_at_a_node_that_was_cleared(shapes):
    relu, tanh = shapes.model.nodes
    record = Record(whole=Passed(), passed=frozenset([relu, tanh]), cleared=frozenset([tanh]))
    predictions = [predicted(relu, "wrong"), predicted(tanh, "wrong"), predicted(relu, "load")]
    assert [status for *_, status in outcome(predictions, record, shapes)] == ["predicted", "refuted", "refuted"]
    assert [prediction.finding.status for prediction in predictions] == ["predicted"] * 3


@pytest.mark.parametrize(
    ("effect", "keys", "is_confirmed"),
    [
        ("load", {}, True),
        ("load", {"error_pattern": "such l"}, True),
        ("load", {"error_pattern": "NEVER"}, False),
        ("wrong", {"error_pattern": "such l"}, False),
        ("crash", {}, False),
    ],
)
def test_only_the_predicted_kind_of_failure_confirms(effect, keys, is_confirmed, shapes):
    relu = shapes.model.nodes[0]
    record = Record(whole=REFUSED, faults=(Fault(relu, (relu,), REFUSED),))
    otherwise = [("any/rule", "error", "predicted"), ("any/unpredicted", "error", "confirmed")]
    expected = [("any/rule", "error", "confirmed")] if is_confirmed else otherwise
    assert outcome([predicted(relu, effect, **keys)], record, shapes) == expected


def test_a_warning_on_a_guess_does_not_account_for_a_failure_on_noise(shapes):
    relu = shapes.model.nodes[0]
    guessed = wrong(shapes, GUESSES[1])
    record = Record(whole=guessed, faults=(Fault(relu, (relu,), guessed),))
    assert [severity for _, severity, _ in outcome([], record, shapes)] == ["warning"]
    assert [severity for _, severity, _ in outcome([], replace(record, whole=wrong(shapes)), shapes)] == [
        "warning",
        "error",
    ]


def test_a_pattern_that_backtracks_without_end_is_named(shapes):
    prediction = predicted(shapes.model.nodes[0], "load", error_pattern="^(a|a)*$")
    with pytest.raises(UsageError, match="`says` pattern"):
        explains(prediction, replace(REFUSED, message="a" * 99 + "!"))
