"""Chooses a rewrite for each finding of one round, and applies them to a draft."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from compatlint.model.graph import Node
from compatlint.predict.rulebook import load_rulebook
from compatlint.repair.editor.graph_editor import GraphEditor, is_in_function
from compatlint.repair.rewrite import (
    NeedsAssumptionError,
    NeedsSizesError,
    NotApplicableError,
    Rewrite,
    find_rewrite,
    unforeseen_forms,
    with_alternatives,
)
from compatlint.resources import rewrite_names
from compatlint.results import Finding

# Tried first, in this order, on a fault that no rule has a cure for: they change the least.
_GENTLEST = (
    "inline-functions",
    "fold-constants",
    "constant-reshape",
    "explicit-attributes",
    "regroup-product",
    "align-ranks",
)
_REPEATABLE = ("fold-constants", "decompose", "constant-reshape", "lower-opset", "lower-ir-version")
MAX_GENERATIONS = 5
_NAMED_PLACES = 3


@dataclass(frozen=True)
class Step:
    """One rewrite at one place: the name of a node's first output, or nothing for the whole model."""

    rewrite: str
    place: str
    op: str
    assumptions: tuple[str, ...] = field(default=(), compare=False)  # each completes "assumes that"


Lineage = dict[str, tuple[Step, ...]]  # for each value that a rewrite made, the steps that led to it


def is_repeat(name: str, earlier: Sequence[str]) -> bool:
    """Whether the rewrite would work on its own result, to no purpose."""
    return name not in _REPEATABLE and name in earlier


def place_of(node: Node | None) -> str:
    return str(node.writes[0].name) if node and node.writes else ""


def describe_assumptions(steps: Sequence[Step]) -> list[str]:
    """A sentence for each thing that the steps took on trust, with the tensors at which they did."""
    places: dict[tuple[str, str, str], list[str]] = {}
    for step in steps:
        for claim in step.assumptions:
            places.setdefault((step.rewrite, step.op, claim), []).append(repr(step.place))
    return [
        f"{name} assumes of the {op} that gives {', '.join(found[:_NAMED_PLACES])}"
        + f" and {len(found) - _NAMED_PLACES} more" * (len(found) > _NAMED_PLACES)
        + f" that {claim}."
        for (name, op, claim), found in places.items()
    ]


@dataclass
class Round:
    editor: GraphEditor
    lineage: Lineage
    banned: set[Step]
    allow_unsafe: bool
    steps: list[Step] = field(default_factory=list)
    needs_sizes: bool = False
    needs_unsafe: bool = False

    def treat(self, findings: list[Finding]) -> Lineage:
        """Returns the lineage of the draft."""
        lineage = dict(self.lineage)
        for finding in findings:
            self._treat(finding, lineage)
            if self.steps and find_rewrite(self.steps[-1].rewrite).whole_model:
                break  # the view of the model no longer matches the draft
        return lineage

    def _treat(self, finding: Finding, lineage: Lineage) -> None:
        nodes = self.editor.model.by_path
        node = nodes[finding.node.path] if finding.node else None
        if node in self.editor.gone:
            return  # gone with an earlier rewrite of this round
        history = self.lineage.get(place_of(node), ())
        if len(history) >= MAX_GENERATIONS:
            return
        earlier = [step.rewrite for step in history]
        for name, site, may_assume in self._attempts(finding, node):
            rewrite = find_rewrite(name)
            step = Step(name, place_of(site), site.op) if site and not rewrite.whole_model else Step(name, "", "")
            if step in self.banned or is_repeat(name, earlier) or not rewrite.suits(site, self.editor.static):
                continue
            if rewrite.unsafe and not may_assume:
                self.needs_unsafe = not self.allow_unsafe
                continue
            if rewrite.whole_model and self.steps:
                return  # it gets a round of its own
            if self._applies(rewrite, site, may_assume):
                self.steps.append(replace(step, assumptions=tuple(dict.fromkeys(self.editor.assumed))))
                lineage.update(dict.fromkeys([place_of(node), *self.editor.made], (*history, step)))
                return

    def _applies(self, rewrite: Rewrite, site: Node | None, may_assume: bool) -> bool:
        self.editor.may_assume = may_assume
        self.editor.made.clear()
        self.editor.assumed.clear()
        try:
            with unforeseen_forms():
                rewrite.apply(self.editor, site)
        except NotApplicableError as error:
            self.needs_sizes |= isinstance(error, NeedsSizesError)
            self.needs_unsafe |= isinstance(error, NeedsAssumptionError) and not self.allow_unsafe
            return False
        return True

    def _attempts(self, finding: Finding, node: Node | None) -> Iterator[tuple[str, Node | None, bool]]:
        """Each rewrite with its site, and whether it may assume. What is exact comes first, even if more is allowed."""
        if node and is_in_function(node):
            yield "inline-functions", node, False
            return
        levels, named = (False, True)[: 1 + self.allow_unsafe], self._named_for(finding)
        yield from ((name, node, may_assume) for may_assume in levels for name in named)
        if finding.status != "confirmed" or not node:
            return
        # The runtime will judge each attempt, so any rewrite of the nodes involved is worth trying.
        others = [name for name in rewrite_names() if name not in _GENTLEST and not find_rewrite(name).whole_model]
        # A barrier applies anywhere, and helps only where nodes fail together.
        others.sort(key=lambda name: (name == "break-fusion") != bool(finding.related))
        sites = [node, *(self.editor.model.by_path[related.path] for related in finding.related)]
        yield from ((name, site, level) for level in levels for name in (*_GENTLEST, *others) for site in sites)

    def _named_for(self, finding: Finding) -> list[str]:
        """A finding does not say which of its rule's cases it is, but its `fix` comes from that one."""
        rule = load_rulebook(finding.rule.partition("/")[0], self.editor.options.rule_folders).rules[finding.rule].rule
        own = [finding.fix] if finding.fix and finding.fix not in with_alternatives(rule.fixes) else []
        listed = own + rule.fixes + [name for form in rule.forms for name in form.fixes]
        return list(dict.fromkeys(with_alternatives(listed)))
