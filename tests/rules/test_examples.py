"""Every bundled rule against its own examples, and those examples against the real runtime."""

from itertools import chain

import pytest

from compatlint.options import Options, parse_shape
from compatlint.pipeline.assessment import predict
from compatlint.pipeline.direct import observer_for, opened
from compatlint.predict.rulebook import all_rules
from compatlint.predict.schema import covers
from compatlint.probe.attribution import explains
from compatlint.probe.cut import whole_model
from compatlint.probe.observations import Failed
from compatlint.targets import Target, find_backend

USUAL_OPENCV = ("4.5.4", "4.6.0", "4.8.0", "4.10.0", "5.1.0")  # those that platforms ship, and the newest
USUAL = {"onnxruntime": "1.16.3", "openvino": "2026.5.1", "ncnn": "20261020"}
ATTEMPTS_AT_A_RACE = 20


def examples_of(loaded):
    """Each pair of examples, under its name, with the rule as the case has it."""
    pairs = {f"{loaded.rule.id}#{k}": form for k, form in enumerate(loaded.cases, 1) if form.case.examples}
    return ({loaded.rule.id: loaded} if loaded.rule.examples else {}) | pairs


FORMS = {name: form for loaded in all_rules().values() for name, form in examples_of(loaded).items()}


def targets_of(rule):
    backend = find_backend("opencv" if rule.runtime == "onnx" else rule.runtime)
    return [Target(backend, release.number, release) for release in backend.releases]


def usual_targets_of(rule):
    """A few releases of OpenCV, and one more for a fault that none of them has. One release of the others."""
    targets = targets_of(rule)
    if rule.runtime in USUAL:
        return [t for t in targets if t.release.version == USUAL[rule.runtime]]
    usual = [t for t in targets if rule.runtime != "opencv" or t.release.version in USUAL_OPENCV]
    faulty = [t for t in targets if rule.applies_to(t.version)]
    return usual if set(usual) & set(faulty) else usual + faulty[-1:]


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        everything = metafunc.config.getoption("--all-runtimes")
        pairs = [
            pytest.param(form, target, id=f"{name}-{target.asked}")
            for name, form in FORMS.items()
            for rule in [form.rule]
            for target in (targets_of if everything else usual_targets_of)(rule)
            if target.backend.releases[-1].install
            and (rule.effect != "usage" or rule.workaround)
            and rule.runtime != "onnx"
            and rule.id != "opencv/dropout-in-training"  # the reference is random; see test_beyond_the_probe.py
        ]
        metafunc.parametrize(("form", "release"), pairs)


@pytest.fixture
def examine(model, pool):
    def open_example(rule, which):
        examples = rule.examples
        storage = {"external_weights": examples.external_weights, "sparse_weights": examples.sparse_weights}
        path = model(getattr(examples, which), f"{which}.onnx", examples.opset, **storage)
        shapes = {name: parse_shape(shape) for name, shape in examples.shapes.items()}
        return opened(path, Options(shapes=shapes), pool)

    return open_example


def firing(form, reference, target):
    """The sure predictions of this very case, or for a whole rule those of any of its cases."""
    sure = [p for p in predict(reference.plan, target, reference.options) if p.rule.id == form.rule.id and not p.doubt]
    return [p for p in sure if not form.case or p.rule is form.rule]


def errors(reference, target):
    return [p for p in predict(reference.plan, target, reference.options) if p.finding.severity == "error"]


@pytest.mark.parametrize("loaded", all_rules().values(), ids=all_rules())
def test_rule_is_well_formed(loaded):
    loaded.check()
    rule = loaded.rule
    assert loaded.file.path.parts[-2:] == (rule.runtime, f"{rule.id.partition('/')[2]}.yaml")
    if rule.scope != "built-in":
        assert all(form.source for form in rule.forms) or rule.runtime == "onnx"
        assert all(keys.examples for keys in rule.cases or [rule]) or rule.id == "tensorrt/plugin-not-checked"  # a flag


def test_terms_are_well_typed():
    for glossary in {loaded.glossary for loaded in all_rules().values()}:
        glossary.check()


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_rule_tells_its_examples_apart(form, examine):
    rule = form.rule
    with examine(rule, "bad") as bad, examine(rule, "good") as good:
        targets = [target for target in targets_of(rule) if firing(form, bad, target)]
        assert targets
        assert all(covers(rule.versions, target.version) for target in targets)
        assert not all(firing(form, good, target) for target in targets)
        # On some version the runtime can only fail for this cause. No operator that OpenCV has makes a sequence.
        if rule.runtime == "opencv" and rule.id != "opencv/sequence-values":
            assert any(all(p.rule.id == rule.id for p in errors(bad, target)) for target in targets)


def test_runtime_agrees_with_the_examples(form, release, examine, pool, request):
    """The runtime fails as declared where the rule fires, and passes wherever no rule does."""
    rule = form.rule
    if rule.runtime == "tensorrt-rtx":
        request.getfixturevalue("rtx")
    if rule.id.endswith("/int8-saturation"):
        request.getfixturevalue("saturating_processor")
    for which in ("bad", "good"):
        with examine(rule, which) as reference:
            observer = observer_for(reference, release, pool)
            outcome = observer.observe_whole()
            if firing(form, reference, release):
                specimen, attempts = whole_model(reference), range(ATTEMPTS_AT_A_RACE * rule.intermittent)
                outcome = observer.observe_with(specimen, []) if rule.workaround else outcome
                outcomes = chain([outcome], (observer.observe(specimen) for _ in attempts))
                failure = next((outcome for outcome in outcomes if isinstance(outcome, Failed)), None)
                assert failure, f"the {which} example works"
                # An example that has a second fault on this version may fail for that one.
                causes = firing(form, reference, release) + errors(reference, release)
                assert rule.workaround or any(explains(p, failure) for p in causes), (failure.effect, failure.message)
            elif not errors(reference, release):
                assert not isinstance(outcome, Failed) or outcome.needs_a_guess, f"the {which} example fails"
