"""Applies a runtime's rules to a model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from packaging.version import Version

from compatlint.model.graph import Node
from compatlint.model.identity import node_ref
from compatlint.model.sizes import SizePlan
from compatlint.predict.evaluation import Evaluation
from compatlint.predict.expression import UnknownError
from compatlint.predict.rulebook import HAS_PLUGINS, SUPPORTED, LoadedRule, Rulebook
from compatlint.predict.schema import Rule, covers
from compatlint.repair.rewrite import find_rewrite
from compatlint.results import Finding


@dataclass(eq=False)
class Prediction:
    """A finding, with what a probe needs to test it. `doubt` is set when the condition could not be decided."""

    finding: Finding
    rule: Rule
    node: Node | None
    doubt: str | None = None


class Predictor:
    """The rules of one version, applied to one model."""

    def __init__(self, book: Rulebook, version: Version, plan: SizePlan, *, has_plugins: bool = False) -> None:
        self.book, self.version, self.plan = book, version, plan
        terms = book.terms | {
            SUPPORTED: (["name"], lambda _, given: covers(book.supported.get(str(given["name"]), []), version)),
            HAS_PLUGINS: ([], lambda *_: has_plugins),
        }
        self._evaluations = [Evaluation(plan, shapes, version, terms) for shapes in plan.tried or [plan.declared]]
        self._by_op: dict[str | None, list[LoadedRule]] = defaultdict(list)
        self._for_model: list[LoadedRule] = []
        for loaded in book.rules.values():
            if loaded.rule.scope == "built-in" or not covers(loaded.rule.versions, version):
                continue
            if loaded.rule.scope != "node":
                self._for_model.append(loaded)
                continue
            for op in loaded.rule.ops or [None]:  # type: ignore[list-item]
                self._by_op[op].append(loaded)

    def predict(self) -> list[Prediction]:
        return [found for node in (None, *self.plan.model.nodes) for found in self.at(node)]

    def at(self, node: Node | None) -> list[Prediction]:
        """The findings at a node, or for None those of the model as a whole."""
        if node is None:
            return list(self._apply(self._for_model, None))
        rules = self._by_op[None] + self._by_op.get(node.op, [])
        if self._evaluations[0].is_folded(node):
            rules = [loaded for loaded in rules if loaded.rule.even_if_folded]
        found = list(self._apply(rules, node))
        # What else is wrong with an operator that the runtime lacks is beside the point.
        return [p for p in found if p.rule.id.endswith("/unsupported-operator")] or found

    def _apply(self, rules: Iterable[LoadedRule], node: Node | None) -> Iterator[Prediction]:
        for loaded in rules:
            doubt = None
            for evaluation in self._evaluations:
                try:
                    if loaded.condition(evaluation.subject(node), {}):
                        yield self._prediction(loaded, node, evaluation, None)
                        break
                except UnknownError as unknown:
                    doubt = str(unknown)
            else:
                if doubt:
                    yield self._prediction(loaded, node, self._evaluations[0], doubt)

    def _prediction(
        self, loaded: LoadedRule, node: Node | None, evaluation: Evaluation, doubt: str | None
    ) -> Prediction:
        rule, subject = loaded.rule, evaluation.subject(node)
        effect = rule.effect_on(self.version)
        severity = rule.severity or "error"
        message = f"{rule.title}; this may apply, but {doubt}" if doubt else loaded.message(subject)
        is_unverified = covers(rule.unverified, self.version)
        if is_unverified:
            message += " (known of older versions, not verified on this one)"
        if severity == "error" and (doubt or is_unverified or effect == "usage"):
            severity = "warning"
        finding = Finding(
            rule=rule.id,
            severity=severity,
            effect=effect,
            node=node_ref(node, evaluation.shapes) if node else None,
            message=message,
            fix=next((name for name in rule.fixes if _is_on_offer(name, node, evaluation)), None),
            title=rule.title,
            remedy=loaded.remedy(subject),
        )
        return Prediction(finding, rule, node, doubt)


def _is_on_offer(name: str, node: Node | None, evaluation: Evaluation) -> bool:
    rewrite = find_rewrite(name)
    return rewrite.suits(node, evaluation.static_values) and rewrite.suits_model(evaluation.model)
