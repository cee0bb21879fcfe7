"""Chooses a rewrite for each finding of one round, and applies them in a graph editor."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from compatlint.model.graph import Graph, Node
from compatlint.naming import TargetName
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import Rule
from compatlint.repair.editor.graph_editor import GraphEditor, is_in_function
from compatlint.repair.errors import declining_on_error
from compatlint.repair.rewrite import (
    NeedsAssumptionError,
    NeedsSizesError,
    NotApplicableError,
    Rewrite,
    find_rewrite,
    with_alternatives,
)
from compatlint.resources import rewrite_names
from compatlint.results import Finding
from compatlint.targets import find_backend

# Tried first, in this order, on a fault that no rule has a fix for: they change the least.
_LEAST_INVASIVE = (
    "inline-functions",
    "fold-constants",
    "constant-reshape",
    "explicit-attributes",
    "regroup-product",
    "align-ranks",
)
_REPEATABLE = ("fold-constants", "decompose", "constant-reshape", "lower-opset", "lower-ir-version")
_NO_OP, _SHARING = "drop-no-op", "share-constants"
_MAX_GENERATIONS = 5
_NAMED_PLACES = 3


@dataclass(frozen=True)
class Step:
    """One rewrite at one place: the name of a node's first output, or nothing for the whole model."""

    rewrite: str
    place: str
    op: str
    assumptions: tuple[str, ...] = field(default=(), compare=False)  # each completes "assumes that"
    is_guess: bool = field(default=False, compare=False)  # no rule named it, so only the probe can tell if it helps


Lineage = dict[str, tuple[Step, ...]]  # for each value that a rewrite made, the steps that led to it


def _is_repeat(name: str, earlier: Sequence[str]) -> bool:
    """Whether the rewrite would work on its own result, to no purpose."""
    return name not in _REPEATABLE and name in earlier


def place_of(node: Node | None) -> str:
    """Returns the name of the node's first output, which identifies it from one round to the next."""
    return str(node.writes[0].name) if node and node.writes else ""


def describe_assumptions(steps: Sequence[Step]) -> list[str]:
    """Returns a sentence for each assumption that the steps made, with the tensors at which they made it."""
    places: dict[tuple[str, str, str], list[str]] = {}
    for step in steps:
        for claim in step.assumptions:
            places.setdefault((step.rewrite, step.op, claim), []).append(repr(step.place))
    return [
        f"{name} assumes of the {op} that gives {_listed(found)} that {claim}."
        for (name, op, claim), found in places.items()
    ]


def _listed(places: list[str]) -> str:
    named, rest = ", ".join(places[:_NAMED_PLACES]), len(places) - _NAMED_PLACES
    return f"{named} and {rest} more" if rest > 0 else named


class RuleFixes:
    """Looks up the rewrites that the rules of some targets name for a finding."""

    def __init__(self, targets: Iterable[str], rule_folders: tuple[Path, ...]) -> None:
        backends = [find_backend(TargetName.split(target).runtime) for target in targets]
        runtimes = dict.fromkeys(
            name for backend in backends for name in (backend.name, backend.second_opinion) if name
        )
        self._rules: dict[str, list[Rule]] = {}
        for runtime in runtimes:
            for loaded in load_rulebook(runtime, rule_folders).rules.values():
                self._rules.setdefault(loaded.rule.id, []).append(loaded.rule)

    def named_for(self, finding: Finding) -> list[str]:
        """Returns the rewrites to try, in order."""
        # A user's rule can have the id of a bundled one. The finding's own `fix` tells them apart.
        namesakes = [with_alternatives(rule.fixes) for rule in self._rules.get(finding.rule, ())]
        if matching := [names for names in namesakes if finding.fix in names]:
            namesakes = matching
        elif finding.fix:  # it comes from another finding at the same node
            namesakes.insert(0, with_alternatives([finding.fix]))
        return list(dict.fromkeys(name for names in namesakes for name in names))


@dataclass(frozen=True)
class Refusal:
    """A rewrite that a rule names, and the error with which it declined the node."""

    rewrite: str
    error: NotApplicableError


class _Attempt(NamedTuple):
    rewrite: str
    site: Node | None
    may_assume: bool = False
    is_guess: bool = False


@dataclass
class Round:
    """One pass over the findings, which applies at most one rewrite for each."""

    editor: GraphEditor
    fixes: RuleFixes
    lineage: Lineage
    banned: set[Step]
    allow_unsafe: bool
    guesses: Collection[str] | None = None  # the rewrites to try where no rule names one; None for all
    steps: list[Step] = field(default_factory=list)
    refusals: dict[tuple[str, str], list[Refusal]] = field(default_factory=dict)  # by rule and place
    needs_sizes: bool = False
    needs_unsafe: bool = False

    def treat(self, findings: list[Finding]) -> Lineage:
        """Applies rewrites for the findings, and returns the lineage of the edited model."""
        lineage = dict(self.lineage)
        for finding in findings:
            self._treat(finding, lineage)
            if self.steps and find_rewrite(self.steps[-1].rewrite).whole_model:
                break  # the view of the model no longer matches the edited copy
        return lineage

    def tidy(self, original: Graph) -> Lineage:
        """Removes what earlier rounds have made useless, at the nodes that they wrote and at their readers."""
        lineage = dict(self.lineage)
        for node in self.editor.model.nodes:
            names = [value.name for value in (*node.reads, *node.writes)]
            is_new = any(value.tensor is not None and value.name not in original.values for value in node.reads)
            if not self.editor.is_editable(node) or not (is_new or any(name in self.lineage for name in names)):
                continue
            # Only a new constant is worth reading to look for its equal.
            for name in (_NO_OP, _SHARING) if is_new and not node.graph.owner else (_NO_OP,):
                rewrite, step = find_rewrite(name), Step(name, place_of(node), node.op)
                if step not in self.banned and rewrite.suits(node, self.editor.static):
                    with suppress(NotApplicableError):
                        self._apply(rewrite, node, may_assume=False)
                        self._record(step, node, lineage)
                        break
        return lineage

    def _record(self, step: Step, node: Node | None, lineage: Lineage) -> None:
        self.steps.append(replace(step, assumptions=tuple(dict.fromkeys(self.editor.assumed))))
        history = self.lineage.get(place_of(node), ())
        lineage.update(dict.fromkeys([place_of(node), *self.editor.made], (*history, step)))

    def _treat(self, finding: Finding, lineage: Lineage) -> None:
        nodes = self.editor.model.by_path
        node = nodes[finding.node.path] if finding.node else None
        if node in self.editor.gone:
            return  # gone with an earlier rewrite of this round
        history = self.lineage.get(place_of(node), ())
        if len(history) >= _MAX_GENERATIONS:
            return
        earlier = [step.rewrite for step in history]
        named = self.fixes.named_for(finding)
        refusals = self.refusals.setdefault((finding.rule, place_of(node)), [])
        for name, site, may_assume, is_guess in self._attempts(finding, node, named):
            rewrite = find_rewrite(name)
            step = Step(name, place_of(site), site.op) if site and not rewrite.whole_model else Step(name, "", "")
            if step in self.banned or _is_repeat(name, earlier) or not rewrite.suits(site, self.editor.static):
                continue
            if rewrite.whole_model and self.steps and (may_assume or not rewrite.unsafe):
                return  # it gets a round of its own
            try:
                self._apply(rewrite, site, may_assume)
            except NotApplicableError as error:
                self.needs_sizes |= isinstance(error, NeedsSizesError)
                self.needs_unsafe |= isinstance(error, NeedsAssumptionError) and not self.allow_unsafe
                if name in named and site is node:
                    refusals.append(Refusal(name, error.with_traceback(None)))
                continue
            self._record(replace(step, is_guess=is_guess), node, lineage)
            return

    def _apply(self, rewrite: Rewrite, site: Node | None, may_assume: bool) -> None:
        self.editor.may_assume = may_assume
        self.editor.made.clear()
        self.editor.assumed.clear()
        with declining_on_error():
            if rewrite.unsafe and not may_assume:
                rewrite.check(self.editor, site)
                raise NeedsAssumptionError
            rewrite.apply(self.editor, site)

    def _attempts(self, finding: Finding, node: Node | None, named: list[str]) -> Iterator[_Attempt]:
        """Yields the rewrites to try. Safe attempts always come first, and among them the cheapest."""
        if node and is_in_function(node):
            yield _Attempt("inline-functions", node)
            return
        yield _Attempt(_NO_OP, node)
        levels = (False, True) if self.allow_unsafe else (False,)
        cheapest_first = [each for name in named for each in (find_rewrite(name).cheaper, name) if each]
        yield from (_Attempt(name, node, may_assume) for may_assume in levels for name in cheapest_first)
        if finding.status != "confirmed" or not node:
            return
        if named and finding.severity != "error":
            return  # each guess costs a probe, which a warning with a known cause is not worth
        # The runtime will judge each attempt, so any rewrite of the nodes involved is worth trying.
        others = [
            name for name in rewrite_names() if name not in _LEAST_INVASIVE and not find_rewrite(name).whole_model
        ]
        # A barrier applies anywhere, and helps only where nodes fail together.
        others.sort(key=lambda name: (name == "break-fusion") != bool(finding.related))
        sites = [node, *(self.editor.model.by_path[related.path] for related in finding.related)]
        names = [name for name in (*_LEAST_INVASIVE, *others) if self.guesses is None or name in self.guesses]
        yield from (_Attempt(name, site, level, True) for level in levels for name in names for site in sites)
