"""Applies a runtime's rules to a model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from packaging.version import Version

from compatlint.budget import checkpoint
from compatlint.input_specs import ValueRange
from compatlint.model.graph import Node
from compatlint.model.identity import node_ref
from compatlint.model.shapes.inference import Shapes
from compatlint.model.shapes.plan import SizePlan
from compatlint.predict.evaluation import FOLDED, Evaluation, FoldedNodes
from compatlint.predict.expression import StepBudget, Subject, TooMuchWorkError, UnknownError
from compatlint.predict.loaded import Form, LoadedRule
from compatlint.predict.rulebook import Rulebook
from compatlint.predict.schema import Rule, covers
from compatlint.predict.screening import NeedsNodeError, OperatorEvaluation, SignatureEvaluation
from compatlint.predict.terms import HAS_PLUGINS, PLUGINS, PRECISION, SUPPORTED, Definitions
from compatlint.predict.triggers import Reach, TriggerAnalysis
from compatlint.predict.watched_version import RangeSet, WatchedVersion
from compatlint.results import Effect, Finding


@dataclass(frozen=True, eq=False)
class Prediction:
    """A finding, with what a probe needs to test it.

    `rule` has the keys of the case that matched. `unknown_reason` is set when the condition could not be decided.
    `effects` are all the ways in which the cause can show on this version; the finding names one of them.
    `version_ranges` are those that the rule tested. The prediction holds on every version for which they give the
    same answers.
    """

    finding: Finding
    rule: Rule
    node: Node | None
    unknown_reason: str | None = None
    effects: frozenset[Effect] = frozenset()
    version_ranges: frozenset[str] | None = None

    @property
    def needs_its_trigger(self) -> bool:
        """Whether the fault shows only on particular values, which ordinary samples may not bring."""
        return self.rule.trigger is not None and self.finding.severity != "error"


class _Match(NamedTuple):
    form: Form
    unknown_reason: str | None


class _Applies(NamedTuple):
    """An answer of `may_apply`, and the version ranges that it depends on."""

    answer: bool
    consulted: RangeSet


class _Candidate(NamedTuple):
    """A rule, with those of its cases that cover one version and one operator."""

    loaded: LoadedRule
    cases: list[Form]

    def match(self, subject: Subject, is_reachable: Callable[[Form], bool]) -> _Match | None:
        """The first case that holds, or else the first that may. One whose trigger is ruled out does not hold."""
        shared = _test(self.loaded, subject)
        if not shared or not self.cases:
            return shared if shared and is_reachable(self.loaded) else None
        possible = None
        for case in self.cases:
            own = _test(case, subject)
            if own and not is_reachable(case):
                continue
            if own and not own.unknown_reason:
                return _Match(case, shared.unknown_reason)
            possible = possible or own
        return possible and _Match(possible.form, shared.unknown_reason or possible.unknown_reason)


def _test(form: Form, subject: Subject) -> _Match | None:
    try:
        return _Match(form, None) if form.condition(subject, {}) else None
    except (UnknownError, TooMuchWorkError) as unknown:
        return _Match(form, str(unknown))


class Predictor:
    """Applies one version's rules to a model, at each of its planned sizes or at those in `tried`."""

    def __init__(
        self,
        book: Rulebook,
        version: Version,
        plan: SizePlan,
        tried: Sequence[Shapes] = (),
        *,
        plugins: Sequence[str] = (),
        precision: str = "fp32",
        ranges: Mapping[str, ValueRange] | None = None,
    ) -> None:
        self._triggers = TriggerAnalysis(plan, ranges or {})
        self.book, self.version, self.plan = book, version, plan
        self._watched = WatchedVersion(version)
        terms: Definitions = book.terms | {
            SUPPORTED: (["name"], lambda _, given: self._supports(str(given["name"]))),
            HAS_PLUGINS: ([], lambda *_: bool(plugins)),
            PLUGINS: ([], lambda *_: list(plugins)),
            PRECISION: ([], lambda *_: precision),
        }
        folded: FoldedNodes = {}
        self._evaluations = [
            Evaluation(plan, shapes, self._watched, terms, book.missing_kernels, folded)
            for shapes in tried or plan.tried or [plan.declared]
        ]
        self._by_operator = OperatorEvaluation(plan, plan.first, self._watched, terms, book.missing_kernels)
        self._by_signature = SignatureEvaluation(self._evaluations[0])
        self._candidates: dict[str | None, list[_Candidate]] = {}  # under an operator
        self._by_class: dict[Hashable, list[_Candidate]] = {}
        self._applies: dict[tuple[str, Node | None], _Applies] = {}
        self._node_ref = cache(node_ref)  # a node often has several findings, and has them on several versions
        self._budgets: dict[str, StepBudget] = defaultdict(StepBudget)

    def _supports(self, op: str) -> bool:
        return self._watched.is_in_any(self.book.supported.get(op, []))

    def move_to(self, version: Version) -> None:
        """Switches to another version, keeping the answers that it cannot change."""
        self.version = version
        self._candidates.clear()
        self._by_class.clear()
        if changed := self._watched.move_to(version):
            self._applies = {key: kept for key, kept in self._applies.items() if not kept.consulted & changed}
            for evaluation in (*self._evaluations, self._by_operator, self._by_signature):
                evaluation.forget(changed)

    def predict(self) -> list[Prediction]:
        """Returns the findings for the model as a whole, and then those of each node."""
        return list(self)

    def __iter__(self) -> Iterator[Prediction]:
        """Yields what `predict` returns, for a caller that may need only the first few."""
        return chain.from_iterable(map(self.at, (None, *self.plan.model.nodes)))

    def at(self, node: Node | None) -> list[Prediction]:
        """Returns the findings at a node, or for None those of the model as a whole."""
        checkpoint()
        found = []
        for candidate in self._candidates_for(node):
            self._watched.consulted = 0
            if match := self._match(candidate, node):
                found.append(self._prediction(node, candidate.loaded, *match))
        if node and node in self.plan.first.violations:
            found.append(self._nonstandard(node))
        # If the runtime lacks the operator, its other faults do not matter.
        if len(found) > 1 and any(p.rule.category == "missing-operator" for p in found):
            return [p for p in found if p.rule.category == "missing-operator" or "policy" in p.effects]
        return found

    def _nonstandard(self, node: Node) -> Prediction:
        rule = next(each.rule for each in self.book.rules.values() if each.rule.category == "nonstandard")
        effects, shapes = rule.effects_on(self.version), self.plan.first
        message = shapes.violations[node]
        finding = rule.finding(severity="error", effect=effects[0], node=node_ref(node, shapes), message=message)
        return Prediction(finding, rule, node, None, frozenset(effects))

    def may_apply(self, rule_id: str, node: Node | None) -> bool:
        """Whether one rule holds at a node, or may hold. Much cheaper than `at`, which words every finding."""
        checkpoint()
        if (rule_id, node) not in self._applies:
            self._watched.consulted = 0
            answer = self._may_apply(rule_id, node)
            self._applies[rule_id, node] = _Applies(answer, self._watched.consulted)
        return self._applies[rule_id, node].answer

    def _may_apply(self, rule_id: str, node: Node | None) -> bool:
        # This avoids the cache of candidates, which would hide the version ranges that the answer depends on.
        rules = self._rules_for(node.op if node else None)
        named = (_Candidate(loaded, loaded.cases) for loaded in rules if loaded.rule.id == rule_id)
        if candidates := self._screened(named, node):
            self._by_signature.classes()  # which answers `folded` far faster than asking it node by node
        return any(
            self._match(candidate, node) and (candidate.loaded.rule.even_if_folded or not self._is_folded(node))
            for candidate in candidates
        )

    def _is_folded(self, node: Node | None) -> bool:
        evaluation = self._evaluations[0]
        evaluation.charge_to(self._budgets[FOLDED])
        try:
            return evaluation.is_folded(node)
        except TooMuchWorkError:
            return False

    def _candidates_for(self, node: Node | None) -> list[_Candidate]:
        """The rules and cases that are not ruled out by the node's operator, by its class, or by its being folded."""
        op = node.op if node else None
        if op not in self._candidates:
            rules = (_Candidate(loaded, loaded.cases) for loaded in self._rules_for(op))
            self._candidates[op] = self._screened(rules, node, self._by_operator)
        if not (candidates := self._candidates[op]) or not node:
            return candidates
        if (key := self._by_signature.classes().get(node)) is not None:
            if (screened := self._by_class.get(key)) is None:
                screened = self._by_class[key] = self._screened(candidates, node, self._by_signature)
            candidates = screened
        if candidates and self._is_folded(node):
            return [candidate for candidate in candidates if candidate.loaded.rule.even_if_folded]
        return candidates

    def _rules_for(self, op: str | None) -> list[LoadedRule]:
        return self.book.for_model if op is None else self.book.for_every_node + self.book.for_operator.get(op, [])

    def _screened(
        self, candidates: Iterable[_Candidate], node: Node | None, screen: Evaluation | None = None
    ) -> list[_Candidate]:
        """Keeps the rules and cases that cover this version and operator, and that `screen` does not rule out."""
        kept = []
        for loaded, cases in candidates:
            if self._is_possible(loaded, node, screen):
                possible = [case for case in cases if self._is_possible(case, node, screen)]
                if possible or not cases:
                    kept.append(_Candidate(loaded, possible))
        return kept

    def _is_possible(self, form: Form, node: Node | None, screen: Evaluation | None) -> bool:
        """Whether the form can hold, on this version, for any node that `screen` cannot tell from this one."""
        ops = form.rule.ops
        if (node and ops and node.op not in ops) or not self._watched.is_in_any(form.rule.versions):
            return False
        if screen is None:
            return True
        screen.charge_to(self._budgets[form.rule.id])
        try:
            return _test(form, screen.subject(node)) is not None
        except NeedsNodeError:
            return True

    def _match(self, candidate: _Candidate, node: Node | None) -> tuple[_Match, Evaluation] | None:
        possible = None
        for evaluation in self._evaluations:
            evaluation.charge_to(self._budgets[candidate.loaded.rule.id])
            evaluation.has_read_sizes = False
            if match := candidate.match(evaluation.subject(node), partial(self._is_reachable, node)):
                if not match.unknown_reason:
                    return match, evaluation
                possible = match
            if not evaluation.has_read_sizes and self.plan.ranks_agree:
                break
        return (possible, self._evaluations[0]) if possible else None

    def _is_reachable(self, node: Node | None, form: Form) -> bool:
        return self._reach(node, form.rule) != "never"

    def _reach(self, node: Node | None, rule: Rule) -> Reach:
        return self._triggers.reach(rule.trigger, node) if rule.trigger and node else "always"

    def _prediction(self, node: Node | None, loaded: LoadedRule, match: _Match, evaluation: Evaluation) -> Prediction:
        form, unknown_reason = match
        version_ranges = self._version_ranges(node, loaded, form)
        rule, subject = form.rule, evaluation.subject(node)
        evaluation.charge_to(self._budgets[rule.id])
        effects = rule.effects_on(self.version)
        severity = rule.severity or "error"
        if rule.trigger:
            severity = "error" if self._reach(node, rule) == "always" else rule.severity or "warning"
        message = f"{rule.title}; this may apply, but {unknown_reason}" if unknown_reason else form.message(subject)
        is_unverified = covers(rule.unverified, self.version)
        if is_unverified:
            message += " (known of older versions, not verified on this one)"
        if severity == "error" and (unknown_reason or is_unverified or "usage" in effects):
            severity = "warning"
        finding = rule.finding(
            severity=severity,
            # Of the ways in which a warning may come true, only wrong values would go unnoticed.
            effect="wrong" if severity == "warning" and "wrong" in effects else effects[0],
            node=self._node_ref(node, evaluation.shapes) if node else None,
            message=message,
            remedy=form.remedy(subject),
        )
        return Prediction(finding, rule, node, unknown_reason, frozenset(effects), version_ranges)

    def _version_ranges(self, node: Node | None, loaded: LoadedRule, form: Form) -> frozenset[str]:
        """The ranges that the match has just consulted, and those by which the rule became a candidate."""
        self._watched.is_in_any(loaded.rule.versions)
        self._watched.is_in_any(form.rule.versions)
        if not loaded.rule.even_if_folded:
            self._is_folded(node)
        return self._watched.specifiers(self._watched.consulted)
