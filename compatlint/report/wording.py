"""The grouping and the sentences that all formats share."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from compatlint.naming import TargetName
from compatlint.plural import count as count  # cli.agreement imports it from here
from compatlint.quoting import quote
from compatlint.report import spans, summary
from compatlint.results import SEVERITIES, Finding, Fixed, Measured, NodeRef, Result

LITERAL = ("observed", "source", "gone in", "repro")  # the details that are not our own sentences
_MAX_OBSERVED = 600
_EFFECTS = {
    "load": "the model does not load",
    "run": "the model fails when run",
    "wrong": "wrong values, with no error",
    "crash": "the process crashes",
    "timeout": "the runtime hangs",
    "usage": "the calling code must allow for it",
}


def plain(text: str) -> str:
    """Text from a model, made safe to print: one line, no control codes, and no command for a CI runner."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)
    shown = shown.replace("##[", "## [").replace("##vso[", "## vso[")
    return shown.replace("::", ": :", 1) if shown.lstrip().startswith("::") else shown


def truncate(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


@dataclass(frozen=True)
class Group:
    """The findings that share one cause."""

    findings: list[Finding]

    @cached_property
    def first(self) -> Finding:
        return next((f for f in self.findings if f.status == "confirmed"), self.findings[0])

    @property
    def nodes(self) -> list[NodeRef]:
        return [f.node for f in sorted(self.findings, key=lambda f: f is not self.first) if f.node]

    @property
    def details(self) -> list[tuple[str, str]]:
        """The evidence and the advice, as labelled lines."""
        first = self.first
        confirmed = sum(f.status == "confirmed" for f in self.findings)
        status = first.status if confirmed in (0, len(self.findings)) else f"confirmed at {count(confirmed, 'node')}"
        outcome = "the runtime handles this model" if status == "refuted" else _EFFECTS[first.effect]
        if first.category == "coverage":
            outcome = "wrong values here would have gone unnoticed"
        lines = [
            (
                "effect" if first.category in ("model", "coverage", "precision") and status == "predicted" else status,
                outcome,
            ),
            ("observed", truncate(first.observed or "", _MAX_OBSERVED)),
            ("together", "with " + ", ".join(map(node_label, first.related)) if first.related else ""),
            ("source", source_line(first.node) if first.node else ""),
            ("help", first.remedy if status != "refuted" else ""),
            ("fix", _suggestion(first)),
            _obstacle(first),
            ("gone in", first.fixed_in or ""),
            ("repro", first.repro or ""),
            ("accepted", first.suppressed or ""),
        ]
        return [(label, text) for label, text in lines if text]


def _suggestion(finding: Finding) -> str:
    if not finding.command:
        return ""
    caveat = "; the fault is only predicted" if finding.status == "predicted" else ""
    action = finding.fix or ("pins the sizes" if finding.unfixed else "tries the rewrites of this node")
    return f"{spans.code(finding.command)} ({action}{caveat})"


def _obstacle(finding: Finding) -> tuple[str, str]:
    """That no rewrite is known goes without saying, until `--fix` has been asked for one."""
    unfixed = finding.unfixed
    if not unfixed or unfixed.reason == "no-rewrite" or finding.status == "refuted":
        return "", ""
    return "caveat" if unfixed.flags else "no fix", unfixed.message


def left_words(group: Group, listed_nodes: int) -> str:
    """For findings that `--fix` has left."""
    first, where = group.first, f" at {node_list(group.nodes, listed_nodes)}" if group.nodes else ""
    reason = f". {first.unfixed.message}" if first.unfixed else ""
    return f"{first.severity}[{first.rule}] {first.message}{where}{reason}"


def groups(findings: Iterable[Finding], verbose: bool = False) -> list[Group]:
    """Worst first. Refuted and accepted findings are left out unless `verbose`."""
    grouped: dict[object, list[Finding]] = {}
    for finding in findings:
        if finding.counts or verbose:
            is_catch_all = finding.category in ("unpredicted", "missing-operator") or not finding.node
            kind = finding.rule, finding.severity, finding.effect, finding.counts, finding.fixed_in
            key = *kind, is_catch_all and finding.message
            grouped.setdefault((key, finding.unfixed and finding.unfixed.reason), []).append(finding)
    return sorted(map(Group, grouped.values()), key=lambda g: (not g.first.counts, SEVERITIES.index(g.first.severity)))


def node_label(node: NodeRef) -> str:
    return f"{truncate(node.name, 120)} ({node.op}, node {node.path})" if node.name else f"{node.op} (node {node.path})"


def node_list(nodes: Sequence[NodeRef], limit: int) -> str:
    names = [truncate(node.name, 60) or f"node {node.path}" for node in nodes[:limit]]
    return ", ".join(names + ["..."] * (len(nodes) > limit))


def source_line(node: NodeRef) -> str:
    lines = (line for line in (node.origin, node.source) if line)
    return ", called from ".join(f"{line.file}:{line.line} in {line.function}" for line in lines)


def verdict_words(result: Result) -> str:
    return "no known problems (not run)" if summary.standing(result) == "not-run" else result.verdict


def evidence_words(result: Result) -> str:
    if result.verdict == "invalid":
        return "on every runtime"
    if result.runtime:
        return f"{result.evidence} on {result.runtime}, {result.device}"
    return "predicted by rules, not run" if result.verdict == "incompatible" else ""


def sizes_words(result: Result) -> str:
    trials = (" ".join(f"{name}:{'x'.join(map(str, shape))}" for name, shape in t.items()) for t in result.shapes)
    return "; ".join(trials)


def recipe(measured: Measured | None, path: str | None) -> list[str]:
    """The converter's command that worked, and how to feed what it writes."""
    if not measured or not path:
        return []
    parts = {"{model}": path, "{folder}": str(Path(path).parent), "{file}": Path(path).name}
    return [re.sub("|".join(map(re.escape, parts)), lambda m: quote(parts[m[0]]), line) for line in measured.recipe]


def measured_words(result: Result) -> str:
    """What a pass rests on."""
    if not result.measured or result.measured.error is None or result.verdict != "compatible":
        return ""
    return f"largest relative error {result.measured.error:.1e}, on {'; '.join(result.measured.inputs)}"


def fixed_measures(result: Result) -> str:
    """The target's own error and its time for one run, with those of the original where that ran too."""
    before, after = result.measured or Measured(inputs=[]), result.fixed and result.fixed.measured
    if not after:
        return ""
    parts = []
    if after.error is not None:
        parts.append(f"largest relative error {after.error:.1e}" + _was(before.error, "{:.1e}"))
    if after.seconds is not None:
        parts.append(f"one run takes {1000 * after.seconds:,.1f} ms" + _was(before.seconds, "{:,.1f} ms", 1000))
    return f"on {result.runtime}, {' and '.join(parts)}" if parts else ""


def _was(number: float | None, form: str, factor: float = 1) -> str:
    return "" if number is None else f" (before: {form.format(factor * number)})"


def fixed_words(fixed: Fixed) -> str:
    if not fixed.path:
        return "nothing was written"
    cured = "compatible" if fixed.verified else "no known problems"
    state = cured if fixed.verdict == "compatible" else f"a partial repair, still {fixed.verdict}"
    error = f", within {fixed.largest_error:.1e} of the original in ONNX Runtime" if fixed.largest_error else ""
    return f"wrote {fixed.path}: {state}, {'verified' if fixed.verified else 'not verified'}{error}"


def by_model(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    return [(model, list(same)) for model, same in groupby(results, lambda result: result.model)]


def target_spans(names: Sequence[str], results: Sequence[Result]) -> str:
    """Shortens three or more neighbouring versions to `opencv@4.5 to 4.14`."""
    runs = groupby((r.target for r in results), lambda name: name in names and TargetName.split(name).family)
    series = [list(run) for runtime, run in runs if runtime]
    return ", ".join(f"{s[0]} to {s[-1].partition('@')[2]}" if len(s) > 2 else ", ".join(s) for s in series)


def tally(results: Sequence[Result]) -> str:
    models, targets = len({r.model for r in results}), len({r.target for r in results})
    return f"{count(models, 'model')} on {count(targets, 'target')}: {summary.counts(results) or 'nothing to check'}"


def repository_path(path: str) -> str:
    """The path as a CI system wants it: from the root of the checkout, with symlinks resolved."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()).resolve()
    resolved = Path(os.path.realpath(path))
    return (resolved.relative_to(root) if resolved.is_relative_to(root) else Path(path)).as_posix()


def source_in_repository(node: NodeRef | None) -> tuple[str, int] | None:
    """The recorded path is the exporting machine's, so this looks for its longest tail in the checkout."""
    if not node or not node.source:
        return None
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    parts = [part for part in node.source.file.replace("\\", "/").split("/") if part]
    if ".." in parts or "site-packages" in parts or "\0" in node.source.file:
        return None
    tails = ("/".join(parts[start:]) for start in range(len(parts)))
    return next(((tail, max(node.source.line, 1)) for tail in tails if os.path.isfile(root / tail)), None)  # noqa: PTH113
