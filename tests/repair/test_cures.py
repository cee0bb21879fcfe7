"""Each fix that a check offers for a rule's bad example cures that example: on the real runtime, if one runs here."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from onnx.helper import tensor_dtype_to_np_dtype

from compatlint.guard import OutputGuard
from compatlint.input_specs import parse_shape
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.inputs.triggers import with_trigger
from compatlint.model.io.load import load
from compatlint.options import FixOptions, Options
from compatlint.pipeline.agreement import firing
from compatlint.pipeline.assessment import predict
from compatlint.pipeline.examples import build_example, save_example
from compatlint.pipeline.single import check_model
from compatlint.targets import find_backend
from tests.rules.test_examples import FORMS, is_run_by_default, targets_of, usual_targets_of

WITH_A_FIX = {
    name: form
    for name, form in FORMS.items()
    if form.rule.fixes and form.rule.effect != "usage" and form.rule.runtime != "onnx"
}


def bad_example(form):
    """Saves the example, and returns its path, its options and one release that has the fault."""
    rule, given = form.rule, form.rule.examples
    storage = {"external_weights": given.external_weights, "sparse_weights": given.sparse_weights}
    path = save_example(build_example(given.bad, given.opset), Path("bad.onnx"), **storage)
    options = Options(probe="never", shapes={name: parse_shape(shape) for name, shape in given.shapes.items()})
    plan = plan_sizes(load(path), options, {})
    releases = [*reversed(usual_targets_of(rule)), *reversed(targets_of(rule))]  # other tests install the usual ones
    return path, options, next(target for target in releases if firing(form, predict(plan, target, options)))


def with_flags(options, flags):
    pins = (flag.removeprefix("--shape=").split(":") for flag in flags - {"--unsafe-fixes"})
    pinned = replace(options, shapes=options.shapes | {name: parse_shape(shape) for name, shape in pins})
    return pinned, FixOptions(unsafe="--unsafe-fixes" in flags)


def triggering_inputs(path, trigger):
    """Inputs that bring the trigger to the node of a bad example. Negative scores leave its filter no rows."""
    rng, arrays = np.random.default_rng(0), {}
    for value in load(path).graph.inputs:
        dtype = tensor_dtype_to_np_dtype(value.declared.dtype)
        ordinary = rng.uniform(1, 2, [dim if isinstance(dim, int) else 4 for dim in value.declared.shape]).astype(dtype)
        arrays[value.name] = -ordinary if trigger.values == "empty" else with_trigger(trigger, ordinary)
    return arrays


def assert_cured_or_declined(form, pool, probe):
    path, options, target = bad_example(form)

    def run(path, options, fix=None):
        options = replace(options, targets=(target.name,))
        return check_model(str(path), options, fix, [pool.resolve(target, options)], pool, OutputGuard())[0]

    def own(findings):
        return [finding for finding in findings if finding.rule == form.rule.id and finding.status != "refuted"]

    predicted = own(run(path, options).findings)
    if declined := [finding for finding in predicted if not finding.command]:
        assert all(f.severity == "note" or f.unfixed.reason in ("no-rewrite", "not-applicable") for f in declined)
        return
    options, fix = with_flags(options, {flag for f in predicted if f.unfixed for flag in f.unfixed.flags})
    result = run(path, replace(options, probe=probe), fix)
    if not own(result.findings):  # a fault of some processors only; the tests of the rules see to the rest
        return
    fixed = result.fixed
    assert not [(f.rule, f.unfixed) for f in fixed.remaining if f.severity == "error" or own([f])]
    assert (fixed.verdict, bool(fixed.path)) == ("compatible", True), fixed.notes
    assert bool(result.runtime) == (probe == "always")
    if form.rule.trigger and probe == "always":
        fed = replace(options, probe=probe, use_rules=False, arrays=(triggering_inputs(path, form.rule.trigger),))
        assert [run(each, fed).verdict for each in (path, fixed.path)] == ["incompatible", "compatible"]
    again = run(fixed.path, options, fix).fixed
    assert not (again and again.path), f"a second repair changes it again: {again.changes}"


def runs_here(form):
    backend = find_backend(form.rule.runtime)
    return bool(backend.releases[-1].install) and not backend.licence


@pytest.mark.parametrize("name", WITH_A_FIX)
def test_an_available_fix_cures_the_example(name, pool, request):
    is_wanted = request.config.getoption("--all-runtimes") or is_run_by_default(name)
    assert_cured_or_declined(WITH_A_FIX[name], pool, "always" if is_wanted and runs_here(WITH_A_FIX[name]) else "never")


@pytest.mark.parametrize("name", [name for name in WITH_A_FIX if name.startswith("tensorrt-rtx/")])
def test_an_available_fix_cures_the_example_on_tensorrt_rtx(name, pool, rtx):
    assert_cured_or_declined(WITH_A_FIX[name], pool, "always")


def test_a_fix_is_available_for_nearly_every_example(pool):
    """Preconditions that declined everything would pass the test above."""
    available = 0
    sample = list(WITH_A_FIX.values())[::5]
    for form in sample:
        path, options, target = bad_example(form)
        options = replace(options, targets=(target.name,))
        (result,) = check_model(str(path), options, None, [pool.resolve(target, options)], pool, OutputGuard())
        available += any(finding.command for finding in result.findings if finding.rule == form.rule.id)
    assert available >= 0.85 * len(sample)
