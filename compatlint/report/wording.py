"""The grouping of findings, and the sentences, that all report formats share."""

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
from compatlint.plural import count  # cli.agreement imports it from here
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
    "policy": "it breaks a rule of this project",
}


def plain(text: str) -> str:
    """Makes text from a model safe to print: one line, with no control codes and no CI runner commands."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)
    shown = shown.replace("##[", "## [").replace("##vso[", "## vso[")
    return shown.replace("::", ": :", 1) if shown.lstrip().startswith("::") else shown


def truncate(text: str, limit: int) -> str:
    """Shortens text to at most `limit` characters, ending in "..." if anything was removed."""
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


@dataclass(frozen=True)
class Group:
    """The findings that share one cause."""

    findings: list[Finding]

    @cached_property
    def first(self) -> Finding:
        """The finding that represents the group: the first confirmed one, if there is any."""
        return next((f for f in self.findings if f.status == "confirmed"), self.findings[0])

    @property
    def nodes(self) -> list[NodeRef]:
        """The affected nodes, starting with that of the representative finding."""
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
            ("fix", _fix_command(first)),
            _obstacle(first),
            ("gone in", first.fixed_in or ""),
            ("repro", first.repro or ""),
            ("accepted", first.suppressed or ""),
        ]
        return [(label, text) for label, text in lines if text]


def _fix_command(finding: Finding) -> str:
    """Describes the command that attempts a repair. A fix is only available here; `--fix` finds out if it works."""
    if not finding.command:
        return ""
    caveat = "; the fault is only predicted" if finding.status == "predicted" else ""
    if finding.fix:
        action = f"{finding.fix} is available"
    else:
        action = "pins the sizes" if finding.unfixed else "tries the rewrites for this node"
    return f"{spans.code(finding.command)} ({action}{caveat})"


def _obstacle(finding: Finding) -> tuple[str, str]:
    """Returns the label and text that say why plain `--fix` would leave a finding.

    "No rewrite is known" is omitted here. It is reported only after `--fix` has been run.
    """
    unfixed = finding.unfixed
    if not unfixed or unfixed.reason == "no-rewrite" or finding.status == "refuted":
        return "", ""
    return "caveat" if unfixed.flags else "no fix", unfixed.message


def describe_remaining(group: Group, listed_nodes: int) -> str:
    """Describes a group of findings that remain after `--fix`."""
    first, where = group.first, f" at {node_list(group.nodes, listed_nodes)}" if group.nodes else ""
    reason = f". {first.unfixed.message}" if first.unfixed else ""
    return f"{first.severity}[{first.rule}] {first.message}{where}{reason}"


def groups(findings: Iterable[Finding], verbose: bool = False) -> list[Group]:
    """Groups findings by cause, worst first. Refuted and accepted findings are omitted unless `verbose`."""
    grouped: dict[object, list[Finding]] = {}
    for finding in findings:
        if finding.counts or verbose:
            is_catch_all = finding.category in ("unpredicted", "missing-operator") or not finding.node
            kind = finding.rule, finding.severity, finding.effect, finding.counts, finding.fixed_in
            key = *kind, is_catch_all and finding.message
            grouped.setdefault((key, finding.unfixed and finding.unfixed.reason), []).append(finding)
    return sorted(map(Group, grouped.values()), key=lambda g: (not g.first.counts, SEVERITIES.index(g.first.severity)))


def node_label(node: NodeRef) -> str:
    """Identifies a node by its name, operator and path."""
    return f"{truncate(node.name, 120)} ({node.op}, node {node.path})" if node.name else f"{node.op} (node {node.path})"


def node_list(nodes: Sequence[NodeRef], limit: int) -> str:
    """Lists the names of the first `limit` nodes, followed by "..." if there are more."""
    names = [truncate(node.name, 60) or f"node {node.path}" for node in nodes[:limit]]
    if len(nodes) > limit:
        names.append("...")
    return ", ".join(names)


def source_line(node: NodeRef) -> str:
    """Says which line of Python created a node, if the exporter recorded it."""
    lines = (line for line in (node.origin, node.source) if line)
    return ", called from ".join(f"{line.file}:{line.line} in {line.function}" for line in lines)


def describe_verdict(result: Result) -> str:
    """Describes the verdict. A pass by rules alone is not called compatible."""
    return "no known problems (not run)" if summary.display_verdict(result) == "not-run" else result.verdict


def describe_evidence(result: Result) -> str:
    """Describes what the verdict rests on, such as the runtime and device that ran the model."""
    if result.verdict == "invalid":
        return "on every runtime"
    if result.runtime:
        return f"{result.evidence} on {result.runtime}, {result.device}"
    return "predicted by rules, not run" if result.verdict == "incompatible" else ""


def describe_shapes(result: Result) -> str:
    """Lists the sets of input shapes that were checked."""
    trials = (" ".join(f"{name}:{'x'.join(map(str, shape))}" for name, shape in t.items()) for t in result.shapes)
    return "; ".join(trials)


def recipe(measured: Measured | None, path: str | None) -> list[str]:
    """Returns the converter command that worked, and how to feed the converted model, with `path` filled in."""
    if not measured or not path:
        return []
    parts = {"{model}": path, "{folder}": str(Path(path).parent), "{file}": Path(path).name}
    return [re.sub("|".join(map(re.escape, parts)), lambda m: quote(parts[m[0]]), line) for line in measured.recipe]


def describe_measurement(result: Result) -> str:
    """Describes the largest error and the inputs behind a compatible verdict."""
    if not result.measured or result.measured.error is None or result.verdict != "compatible":
        return ""
    return f"largest relative error {result.measured.error:.1e}, on {'; '.join(result.measured.inputs)}"


def describe_fixed_measurement(result: Result) -> str:
    """Describes the repaired model's error and run time on the target, beside the original's if it ran."""
    before, after = result.measured or Measured(inputs=[]), result.fixed and result.fixed.measured
    if not after:
        return ""
    parts = []
    if after.error is not None:
        parts.append(f"largest relative error {after.error:.1e}" + _before(before.error, "{:.1e}"))
    if after.seconds is not None:
        parts.append(f"one run takes {1000 * after.seconds:,.1f} ms" + _before(before.seconds, "{:,.1f} ms", 1000))
    return f"on {result.runtime}, {' and '.join(parts)}" if parts else ""


def _before(number: float | None, form: str, factor: float = 1) -> str:
    return "" if number is None else f" (before: {form.format(factor * number)})"


def describe_fixed(fixed: Fixed) -> str:
    """Says what `--fix` wrote, and whether it was verified."""
    if not fixed.path:
        return "nothing was written"
    cured = "compatible" if fixed.verified else "no known problems"
    state = cured if fixed.verdict == "compatible" else f"a partial repair, still {fixed.verdict}"
    error = f", within {fixed.largest_error:.1e} of the original in ONNX Runtime" if fixed.largest_error else ""
    return f"wrote {fixed.path}: {state}, {'verified' if fixed.verified else 'not verified'}{error}"


def by_model(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    """Groups consecutive results by model."""
    return [(model, list(same)) for model, same in groupby(results, lambda result: result.model)]


def version_ranges(names: Sequence[str], results: Sequence[Result]) -> str:
    """Shortens three or more neighbouring versions to `opencv@4.5 to 4.14`."""
    runs = groupby((r.target for r in results), lambda name: name in names and TargetName.split(name).family)
    series = [list(run) for runtime, run in runs if runtime]
    return ", ".join(f"{s[0]} to {s[-1].partition('@')[2]}" if len(s) > 2 else ", ".join(s) for s in series)


def tally(results: Sequence[Result]) -> str:
    """Counts the models, targets and verdicts, for the last line of a report."""
    models, targets = len({r.model for r in results}), len({r.target for r in results})
    return f"{count(models, 'model')} on {count(targets, 'target')}: {summary.counts(results) or 'nothing to check'}"


def repository_path(path: str) -> str:
    """Returns a path in the form CI systems expect: relative to the checkout, with symlinks resolved."""
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd()).resolve()
    resolved = Path(os.path.realpath(path))
    return (resolved.relative_to(root) if resolved.is_relative_to(root) else Path(path)).as_posix()


def source_in_repository(node: NodeRef | None) -> tuple[str, int] | None:
    """Returns the file and line in the checkout that created a node, if they can be found.

    The recorded path belongs to the exporting machine, so this looks for its longest suffix that exists here.
    """
    if not node or not node.source:
        return None
    root = Path(os.environ.get("GITHUB_WORKSPACE") or Path.cwd())
    parts = [part for part in node.source.file.replace("\\", "/").split("/") if part]
    if ".." in parts or "site-packages" in parts or "\0" in node.source.file:
        return None
    tails = ("/".join(parts[start:]) for start in range(len(parts)))
    return next(((tail, max(node.source.line, 1)) for tail in tails if os.path.isfile(root / tail)), None)  # noqa: PTH113
