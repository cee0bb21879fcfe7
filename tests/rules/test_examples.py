"""Every bundled rule against its own examples, and those examples against the real runtime."""

import pytest
from packaging.version import Version

from compatlint.examination import Examination
from compatlint.options import Options, parse_shape
from compatlint.predict.rulebook import all_rules
from compatlint.predict.schema import covers
from compatlint.probe.bench import Bench
from compatlint.probe.cut import whole_model
from compatlint.targets import Target, find_backend

RULES = [loaded.rule for loaded in all_rules().values() if loaded.rule.examples]
USUAL_OPENCV = ("4.6", "4.10", "5.1")
ATTEMPTS_AT_A_RACE = 20


def targets_of(rule):
    backend = find_backend("opencv" if rule.runtime == "onnx" else rule.runtime)
    return [Target(backend, Version(release.series), release) for release in backend.series]


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        everything = metafunc.config.getoption("--all-runtimes")
        pairs = [
            pytest.param(rule, target, id=f"{rule.id}-{target.asked}")
            for rule in RULES
            for target in targets_of(rule)
            if target.backend.releases[-1].install
            and (rule.effect != "usage" or rule.workaround)
            and rule.runtime != "onnx"
            if everything or rule.runtime != "opencv" or str(target.asked) in USUAL_OPENCV
        ]
        metafunc.parametrize(("rule", "release"), pairs)


@pytest.fixture
def examine(model, pool):
    def open_example(rule, which):
        examples = rule.examples
        storage = {"external_weights": examples.external_weights, "sparse_weights": examples.sparse_weights}
        path = model(getattr(examples, which), f"{which}.onnx", examples.opset, **storage)
        shapes = {name: parse_shape(shape) for name, shape in examples.shapes.items()}
        examination = Examination(str(path), Options(shapes=shapes), pool)
        assert not examination.invalid, examination.invalid
        return examination

    return open_example


def fires(rule, examination, target):
    return any(p.rule.id == rule.id and not p.doubt for p in examination.predict(target))


@pytest.mark.parametrize("loaded", all_rules().values(), ids=all_rules())
def test_rule_is_well_formed(loaded):
    loaded.check()
    rule = loaded.rule
    assert loaded.file.path.parts[-2:] == (rule.runtime, f"{rule.id.partition('/')[2]}.yaml")
    assert rule.source or rule.scope == "built-in" or rule.runtime == "onnx"
    assert rule.examples or rule.scope == "built-in" or rule.id == "tensorrt/plugin-not-checked"  # needs a flag


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_rule_tells_its_examples_apart(rule, examine):
    with examine(rule, "bad") as bad, examine(rule, "good") as good:
        targets = [target for target in targets_of(rule) if fires(rule, bad, target)]
        assert targets
        assert all(covers(rule.versions, target.version) for target in targets)
        assert not all(fires(rule, good, target) for target in targets)


def test_runtime_agrees_with_the_examples(rule, release, examine, pool, request):
    """The runtime fails where the rule fires, and passes wherever no rule does."""
    if rule.runtime == "tensorrt-rtx":
        request.getfixturevalue("rtx")
    resolved = pool.resolve(release, Options())
    assert resolved.worker, resolved.missing
    for which in ("bad", "good"):
        with examine(rule, which) as examination:
            reference = examination.reference
            reference.run()
            bench = Bench(resolved.worker, release.backend.evidence == "executed", reference, examination.options)
            specimen = whole_model(reference)
            if fires(rule, examination, release):
                attempts = range(ATTEMPTS_AT_A_RACE if rule.intermittent else 1)
                outcomes = (
                    bench.attempt_with(specimen, []) if rule.workaround else bench.attempt(specimen) for _ in attempts
                )
                assert any(outcome.failure for outcome in outcomes), f"the {which} example works"
            elif not any(p.finding.severity == "error" for p in examination.predict(release)):
                assert not bench.attempt(specimen).failure, f"the {which} example fails"
