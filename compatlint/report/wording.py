"""The sentences that all report formats share."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PureWindowsPath

from compatlint.input_specs import with_globs
from compatlint.naming import TargetName
from compatlint.plural import count
from compatlint.quoting import quote
from compatlint.report import cost, spans, summary
from compatlint.results import Fixed, Measured, NextStep, NodeRef, Result

_LIBRARY = re.compile(r".*[/\\](?:site|dist)-packages[/\\](.*?)(?:\.py)?")


def plain(text: str) -> str:
    """Makes text from a model safe to print: one line, with no control codes and no CI runner commands."""
    shown = "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") else c for c in text)
    shown = shown.replace("##[", "## [").replace("##vso[", "## vso[")
    return shown.replace("::", ": :", 1) if shown.lstrip().startswith("::") else shown


def truncate(text: str, limit: int) -> str:
    """Shortens text to at most `limit` characters, ending in "..." if anything was removed."""
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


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
    """Says where a node came from, if the exporter recorded it: the user's own line, or else the module's name."""
    if not node.source:
        return node.module or ""
    if library := _LIBRARY.fullmatch(node.source.file):
        place = f"{'.'.join(PureWindowsPath(library[1]).parts)}:{node.source.line}"
        return f"{node.module} ({place})" if node.module else f"{place} in {node.source.function}"
    own = f"{node.source.file}:{node.source.line} in {node.source.function}"
    return f"{own} (module {node.module})" if node.module else own


def describe_verdict(result: Result) -> str:
    """Describes the verdict. A pass by rules alone is not called compatible."""
    return "no known problems (not run)" if summary.display_verdict(result) == "not-run" else result.verdict


def describe_evidence(result: Result) -> str:
    """Describes what the verdict rests on, such as the runtime and device that ran the model."""
    if result.verdict == "invalid":
        return "on every runtime"
    if any(finding.category == "artifact" and finding.counts for finding in result.findings):
        return "stale"
    if result.runtime:
        return f"{result.evidence} on {result.runtime}, {result.device}"
    return "predicted by rules, not run" if result.verdict == "incompatible" else ""


def describe_shapes(result: Result) -> str:
    """Lists the sets of input shapes that were checked. Numbered inputs of one shape appear as one glob."""
    tried = (with_globs(sizes) for sizes in result.shapes)
    return "; ".join(" ".join(f"{name}:{'x'.join(map(str, shape))}" for name, shape in t.items()) for t in tried)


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
    """Describes the repaired model's error on the target, beside the original's if it ran."""
    before, after = result.measured, result.fixed and result.fixed.measured
    if not after or after.error is None:
        return ""
    earlier = f" (before: {before.error:.1e})" if before and before.error is not None else ""
    return f"on {result.runtime}, largest relative error {after.error:.1e}{earlier}"


def describe_outcome(fixed: Fixed) -> str:
    """Says in a few words what `--fix` achieved."""
    if not fixed.path:
        return f"{fixed.verdict}, and nothing was written"
    if fixed.verdict == "unknown" and fixed.changes:
        return "rewritten, but not known to work"
    if fixed.verdict != "compatible":
        return f"{'partly repaired' if fixed.changes else 'copied unchanged'}, and still {fixed.verdict}"
    return summary.describe_repair(fixed)


def describe_written(fixed: Fixed) -> str:
    """Names the file that `--fix` wrote, if it wrote one, with its distance from the original."""
    error = f", within {fixed.largest_error:.1e} of the original in ONNX Runtime" if fixed.largest_error else ""
    return fixed.path + error if fixed.path else ""


def remarks(result: Result) -> list[str]:
    """Returns what a page says about a result apart from its findings: first the repair, if there is one."""
    if not (fixed := result.fixed) or not fixed.path:
        lines = [f"Made from {spans.code(result.source)}." if result.source else "", result.error or ""]
        lines += [describe_measurement(result), *recipe(result.measured, result.model)]
        lines += ["The repair wrote nothing.", *fixed.notes] if fixed else []
        return [line for line in lines + without_fallback(result.notes, result) if line]
    lines = [f"{describe_outcome(fixed).capitalize()}: wrote {describe_written(fixed)}.", result.error or ""]
    lines += [f"{label.capitalize()}: {words}." for label, words in cost.labelled(fixed) if words]
    lines += [describe_fixed_measurement(result), *recipe(fixed.measured, fixed.path), *fixed.changes]
    return [line for line in lines + fixed.assumptions + without_fallback(fixed.notes, result) if line]


def without_fallback(notes: Sequence[str], result: Result) -> list[str]:
    """Leaves out the note that repeats the report's warning about a runtime that was unavailable."""
    return [note for note in notes if not (result.fallback and result.fallback.rstrip(". ") in note)]


def next_steps(results: Sequence[Result]) -> list[NextStep]:
    """Returns the steps of one model's results. Those that several targets share appear once."""
    steps = list(dict.fromkeys(step for result in results for step in result.next))
    # The files of several targets are declared together, since steps are alternatives.
    entries = [step for step in steps if step.kind == "artifact"]
    config = "\n".join(step.config for step in entries if step.config)
    return [replace(step, config=config) if step in entries else step for step in steps if step not in entries[1:]]


def steps_by_model(results: Sequence[Result]) -> list[tuple[str, list[NextStep]]]:
    """Returns the next steps of each model that has any, the worst model first. An artifact's are its source's."""
    same_source = by_source(summary.worst_first(results))
    return [(model, steps) for model, same in same_source.items() if (steps := next_steps(same))]


def by_source(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Groups results by model, with those of artifacts under their source."""
    grouped: dict[str, list[Result]] = {}
    for result in results:
        grouped.setdefault(result.source or result.model, []).append(result)
    return grouped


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
