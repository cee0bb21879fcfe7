"""Runs the examples of a runtime's rules on that runtime, and says where the two disagree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from compatlint.budget import OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.input_specs import parse_shape
from compatlint.options import Options
from compatlint.pipeline.assessment import predict
from compatlint.pipeline.direct import opened, runner_for
from compatlint.pipeline.examples import build_example, save_example
from compatlint.predict.engine import Prediction
from compatlint.predict.loaded import Form, LoadedRule
from compatlint.probe.attribution import explains
from compatlint.probe.observations import Failed, Inconclusive, Passed
from compatlint.probe.run import TargetRunner
from compatlint.probe.triggers import feed_trigger
from compatlint.reference.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.scratch import Scratch
from compatlint.targets import Target

_ATTEMPTS_AT_A_RACE = 20
Which = Literal["bad", "good"]
# `untestable` is so by the nature of the example, and `unsettled` because of the set-up or the time.
Standing = Literal["agrees", "disagrees", "untestable", "unsettled"]


@dataclass(frozen=True)
class ExampleResult:
    """The outcome of one example, with an explanation unless it agrees."""

    which: Which
    standing: Standing
    words: str = ""


def forms_of(rules: Iterable[LoadedRule]) -> dict[str, Form]:
    """Returns each rule or case that has examples, by its name. That of a case is `RULE#NUMBER`."""
    forms: dict[str, Form] = {}
    for loaded in rules:
        is_namesake = any(form.rule.id == loaded.rule.id for form in forms.values())
        name = f"{loaded.rule.id} (yours)" if is_namesake else loaded.rule.id
        forms |= {name: loaded} if loaded.rule.examples else {}
        forms |= {f"{name}#{k}": f for k, f in enumerate(loaded.cases, 1) if f.case and f.case.examples}
    return forms


@contextmanager
def opened_example(form: Form, which: Which, options: Options, pool: Pool) -> Iterator[Reference]:
    """Builds one example as a model, and opens it."""
    examples = form.rule.examples
    assert examples
    with closing(Scratch()) as scratch:
        path = save_example(
            build_example(getattr(examples, which), examples.opset),
            scratch.folder / f"{which}.onnx",
            external_weights=examples.external_weights,
            sparse_weights=examples.sparse_weights,
        )
        shapes = {name: parse_shape(shape) for name, shape in examples.shapes.items()}
        with opened(path, replace(options, shapes=shapes), pool) as reference:
            yield reference


def firing(form: Form, predictions: Iterable[Prediction]) -> list[Prediction]:
    """Returns the certain predictions of this case, or for a whole rule those of any of its cases."""
    sure = [p for p in predictions if p.rule.id == form.rule.id and not p.unknown_reason]
    return [p for p in sure if not form.case or p.rule is form.rule]


def try_examples(form: Form, target: Target, options: Options, pool: Pool) -> Iterator[ExampleResult]:
    """Runs both examples. The runtime should fail as declared where the rule fires, and pass where no rule does."""
    for which in ("bad", "good"):
        with opened_example(form, which, options, pool) as reference:
            if form.rule.effect == "policy":
                yield _policy_example(form, which, predict(reference.plan, target, reference.options))
                continue
            runner = runner_for(reference, target, pool)
            try:
                standing, words = _judged(
                    form, which, runner, predict(reference.plan, runner.target, reference.options)
                )
            except (OutOfTimeError, RuntimeUnavailableError) as error:
                standing, words = "unsettled", str(error)
        yield ExampleResult(which, standing, words)


def _policy_example(form: Form, which: Which, predictions: list[Prediction]) -> ExampleResult:
    """No runtime can confirm a policy, so all that is tested is that it fires on its bad example alone."""
    if bool(firing(form, predictions)) == (which == "bad"):
        return ExampleResult(which, "agrees")
    return ExampleResult(which, "disagrees", "the rule does not fire" if which == "bad" else "the rule fires")


def _judged(form: Form, which: Which, runner: TargetRunner, predictions: list[Prediction]) -> tuple[Standing, str]:
    rule, own = form.rule, firing(form, predictions)
    errors = [p for p in predictions if p.finding.severity == "error" and p.finding.effect != "policy"]
    if not own and errors:
        return "untestable", f"{errors[0].rule.id} expects it to fail"
    if own and rule.effect == "usage" and not rule.workaround:
        return "untestable", "the rule is about how the runtime is called"
    outcome = runner.run_whole()
    is_quiet = isinstance(outcome, Passed) or outcome.needs_a_guess
    awaits_trigger = own[0].needs_its_trigger if own else not any(p.rule.trigger for p in predictions)
    if rule.trigger and is_quiet and awaits_trigger and (fed := _with_trigger(form, which, own, runner)):
        return fed
    if not own:
        if isinstance(outcome, Failed) and not outcome.needs_a_guess:
            return "disagrees", f"no rule expects a fault, but {_seen(outcome)}"
        return "agrees", ""
    if not (failure := _failure(form, runner, outcome)):
        is_compared = isinstance(outcome, Passed) and outcome.compared
        if not is_compared and any("wrong" in p.effects for p in own):
            return "untestable", "its values cannot be compared"
        return "disagrees", f"the rule expects a fault, but it {'works' if runner.executes else 'builds'}"
    # An example that has a second fault on this version may fail for that one.
    if rule.workaround or any(explains(p, failure) for p in own + errors):
        return "agrees", ""
    return "disagrees", f"it fails, but not as the rule says: {_seen(failure)}"


def _with_trigger(form: Form, which: Which, own: list[Prediction], runner: TargetRunner) -> tuple[Standing, str] | None:
    """Feeds the bad example its trigger. That must fail where the rule fires, and pass on the other versions."""
    nodes = [p.node for p in own] or [node for node in runner.reference.model.nodes if node.op in form.rule.ops]
    if which == "good" and not own:
        return None
    assert form.rule.trigger and nodes[0]
    outcome = feed_trigger(nodes[0], form.rule.trigger, runner)
    if isinstance(outcome, Inconclusive):
        return ("unsettled", outcome.reason) if own else None
    if not own:
        return ("disagrees", f"no rule expects a fault, but {_seen(outcome)}") if isinstance(outcome, Failed) else None
    if isinstance(outcome, Passed):
        return "disagrees", "the rule expects a fault, but the node works on its trigger"
    return ("agrees", "") if explains(own[0], outcome) else ("disagrees", f"it fails otherwise: {_seen(outcome)}")


def _failure(form: Form, runner: TargetRunner, first: Passed | Failed) -> Failed | None:
    case = runner.whole_model()
    first = runner.run_with(case, []) if form.rule.workaround else first
    again = (runner.run(case) for _ in range(_ATTEMPTS_AT_A_RACE if form.rule.intermittent else 0))
    return next((outcome for outcome in chain([first], again) if isinstance(outcome, Failed)), None)


def _seen(failure: Failed) -> str:
    return failure.message if failure.effect == "wrong" else f"the {failure.stage} ends with: {failure.message}"
