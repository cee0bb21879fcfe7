"""Every bundled rule against its own examples, and those examples against the real runtime."""

import zlib

import pytest

from compatlint.options import Options
from compatlint.pipeline.agreement import firing, forms_of, opened_example, try_examples
from compatlint.pipeline.assessment import predict
from compatlint.predict.rulebook import all_rules
from compatlint.predict.schema import covers
from compatlint.progress import silent
from compatlint.runtimes import store
from compatlint.targets import Target, find_backend

USUAL_RANGE = {
    "opencv": ("4.5.4", "4.6.0", "4.8.0", "4.10.0", "5.1.0"),  # those that platforms ship, and the newest
    "tensorrt-rtx": ("1.4.0", "1.7.1"),  # the oldest and the newest
}
USUAL = {"onnxruntime": "1.16.3", "openvino": "2026.5.1", "ncnn": "20261020"}
ONE_IN = {"ncnn": 4, "openvino": 2}  # each of their loads takes up to a second
BEYOND_EXAMPLES = {"tensorrt/plugin-not-checked", "sentis/external-offset"}  # they need a flag, and a file with gaps
FORMS = forms_of(all_rules().values())


def targets_of(rule):
    backend = find_backend("opencv" if rule.runtime == "onnx" else rule.runtime)
    return [Target(backend, release.number, release) for release in backend.releases]


def usual_targets_of(rule):
    """The releases in USUAL_RANGE, and one more for a fault that none of them has. One release of the others."""
    targets = targets_of(rule)
    if rule.runtime in USUAL:
        return [t for t in targets if t.release.version == USUAL[rule.runtime]]
    usual = [t for t in targets if t.release.version in USUAL_RANGE.get(rule.runtime, [t.release.version])]
    faulty = [t for t in targets if rule.applies_to(t.version)]
    return usual if set(usual) & set(faulty) else usual + faulty[-1:]


def is_run_by_default(name):
    """Whether an example runs on its real runtime without --all-runtimes. For slow runtimes, a fixed sample does."""
    return zlib.crc32(name.encode()) % ONE_IN.get(name.partition("/")[0], 1) == 0


def pytest_generate_tests(metafunc):
    if "release" in metafunc.fixturenames:
        everything = metafunc.config.getoption("--all-runtimes")
        pairs = [
            pytest.param(form, target, id=f"{name}-{target.asked}")
            for name, form in FORMS.items()
            if everything or is_run_by_default(name)
            for rule in [form.rule]
            for target in (targets_of if everything else usual_targets_of)(rule)
            if target.backend.releases[-1].install
            and (rule.effect != "usage" or rule.workaround)
            and rule.runtime != "onnx"
        ]
        metafunc.parametrize(("form", "release"), pairs)


def fires(form, reference, target):
    return bool(firing(form, predict(reference.plan, target, reference.options)))


def errors(reference, target):
    return [p for p in predict(reference.plan, target, reference.options) if p.finding.severity == "error"]


@pytest.mark.parametrize("loaded", all_rules().values(), ids=all_rules())
def test_rule_is_well_formed(loaded):
    loaded.check()
    rule = loaded.rule
    assert loaded.file.path.parts[-2:] == (rule.runtime, f"{rule.id.partition('/')[2]}.yaml")
    if rule.scope != "built-in":
        assert all(form.source for form in rule.forms) or rule.runtime == "onnx"
        assert all(keys.examples for keys in rule.cases or [rule]) or rule.id in BEYOND_EXAMPLES


def test_terms_are_well_typed():
    for term_table in {loaded.term_table for loaded in all_rules().values()}:
        term_table.check()


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_rule_tells_its_examples_apart(form, pool):
    rule = form.rule
    with opened_example(form, "bad", Options(), pool) as bad, opened_example(form, "good", Options(), pool) as good:
        targets = [target for target in targets_of(rule) if fires(form, bad, target)]
        assert targets
        assert all(covers(rule.versions, target.version) for target in targets)
        assert not all(fires(form, good, target) for target in targets)
        # On some version the runtime can only fail for this cause. No operator that OpenCV has makes a sequence.
        if rule.runtime == "opencv" and rule.id != "opencv/sequence-values":
            assert any(all(p.rule.id == rule.id for p in errors(bad, target)) for target in targets)


def test_runtime_agrees_with_the_examples(form, release, pool, request):
    """The runtime fails as declared where the rule fires, and passes wherever no rule does."""
    rule = form.rule
    if rule.runtime == "tensorrt-rtx":
        request.getfixturevalue("rtx")  # skips the test unless the licence was accepted
        store.install(release.backend, release.release, silent)  # the pool never installs a licensed runtime
    if rule.id.endswith("/int8-saturation"):
        request.getfixturevalue("saturating_processor")
    trials = list(try_examples(form, release, Options(), pool))
    assert len(trials) == 2
    assert [trial for trial in trials if trial.standing in ("disagrees", "unsettled")] == []
