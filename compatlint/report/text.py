"""The terminal report. It always carries colour codes; the caller strips them where they are not wanted."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from click import style

from compatlint.plural import count
from compatlint.report import summary, wording
from compatlint.report.wording import Group, plain
from compatlint.results import Result

_COLOURS = {
    "compatible": "green", "incompatible": "red", "invalid": "red", "unknown": "yellow", "not-run": None,
    "error": "red", "warning": "yellow", "note": "cyan",
}  # fmt: skip
_LISTED_NODES = 4
_LABEL_WIDTH = 10
_MAX_WIDTH = 120


def render(results: Sequence[Result], verbose: bool) -> str:
    """Returns the results as coloured text, with findings grouped by cause."""
    blocks: list[str] = []
    printed_notes: set[str] = set()
    for model, same_model in wording.by_model(results):
        if summaries := summary.version_summaries(same_model):
            blocks += _across_versions(model, same_model, summaries, verbose, printed_notes)
        else:
            blocks += [block for result in same_model for block in _result(result, verbose, printed_notes)]
        blocks += _fixes(same_model, verbose)
    warning = style("warning", fg="yellow", bold=True)
    blocks += [f"{warning}: {summary.fallback_warning(target)}" for target in summary.fallbacks(results)]
    if len(results) != 1 or results[0].fixed:
        blocks.append(style(f"Checked {wording.tally(results)}.", bold=True))
    return "\n\n".join(blocks) + "\n"


def _verdict(result: Result) -> str:
    evidence = wording.describe_evidence(result)
    verdict = style(wording.describe_verdict(result), fg=_COLOURS[summary.display_verdict(result)], bold=True)
    return verdict + (style(f" ({plain(evidence)})", dim=True) if evidence else "")


def _result(result: Result, verbose: bool, printed_notes: set[str]) -> Iterator[str]:
    lines = [f"{style(plain(result.model), bold=True)} on {result.target}: {_verdict(result)}"]
    if len(result.shapes) > 1 or (verbose and result.shapes):
        lines += _labelled("sizes", wording.describe_shapes(result))
    if measured := wording.describe_measurement(result):
        lines += _labelled("measured", measured)
    lines += [line for step in wording.recipe(result.measured, result.model) for line in _labelled("run as", step)]
    yield "\n".join(lines + _remarks(result, verbose, printed_notes))
    yield from (_group(group, verbose) for group in wording.groups(result.findings, verbose))


def _remarks(result: Result, verbose: bool, printed_notes: set[str]) -> list[str]:
    """Returns a result's error and notes. A note that applies to several models is printed only once."""
    lines = _labelled("error", result.error) if result.error else []
    lines += [line for note in result.notes if note not in printed_notes for line in _labelled("note", note)]
    printed_notes.update(result.notes)
    if not verbose and (accepted := sum(f.status != "refuted" and not f.counts for f in result.findings)):
        lines += _labelled("accepted", f"{count(accepted, 'finding')}, by the config or the baseline; -v lists them")
    return lines


def _across_versions(
    model: str, results: list[Result], summaries: list[str], verbose: bool, printed_notes: set[str]
) -> Iterator[str]:
    width = max(len(result.target) for result in results)
    lines = [style(plain(model), bold=True)]
    seen: dict[object, tuple[Group, list[str]]] = {}
    for result in results:
        causes = count(len(wording.groups(result.errors)), "fault") if result.errors else ""
        lines.append(f"  {result.target:{width}}  {causes:>9}  {_verdict(result)}")
        lines += _remarks(result, verbose, printed_notes)
        for group in wording.groups(result.findings, verbose):
            key = group.first.rule, group.first.severity, group.first.counts, tuple(n.path for n in group.nodes[:1])
            seen[key] = group, [*seen.get(key, (None, []))[1], result.target]
    yield "\n".join(lines + [style(f"  {line}", bold=True) for line in summaries])
    for group, targets in seen.values():
        yield "\n".join([_group(group, verbose), *_labelled("targets", wording.version_ranges(targets, results))])


def _group(group: Group, verbose: bool) -> str:
    first, nodes = group.first, group.nodes
    heading = style(f"{first.severity}[{first.rule}]", fg=_COLOURS[first.severity], bold=True, dim=not first.counts)
    lines = [f"{heading}: {style(plain(first.message), bold=True)}"]
    for node in nodes if verbose else nodes[:1]:
        lines.append(f"{style('-->'.rjust(_LABEL_WIDTH + 1), fg='blue', bold=True)} {plain(wording.node_label(node))}")
        lines += _labelled("shapes", node.signature) if node.signature else []
    if len(nodes) > 1 and not verbose:
        lines += _labelled("also at", f"{len(nodes) - 1} more: {wording.node_list(nodes[1:], _LISTED_NODES)}")
    return "\n".join(lines + [line for label, text in group.details for line in _labelled(label, text)])


def _fixes(results: list[Result], verbose: bool) -> Iterator[str]:
    for index, (result, fixed) in enumerate((result, result.fixed) for result in results if result.fixed):
        is_settled = fixed.path and (fixed.verified or fixed.verdict != "compatible")
        colour = _COLOURS[fixed.verdict] if is_settled else "yellow"
        lines = [f"{style(f'fix for {result.target}', fg=colour, bold=True)}: {plain(wording.describe_fixed(fixed))}"]
        lines += _labelled("measured", measures) if (measures := wording.describe_fixed_measurement(result)) else []
        lines += [line for step in wording.recipe(fixed.measured, fixed.path) for line in _labelled("run as", step)]
        lines += [line for change in fixed.changes if not index for line in _labelled("changed", change)]
        lines += [line for claim in fixed.assumptions if not index for line in _labelled("assumed", claim)]
        lines += [line for note in fixed.notes for line in _labelled("note", note)]
        for group in wording.groups(fixed.remaining, verbose):
            lines += _labelled("left", wording.describe_remaining(group, _LISTED_NODES))
        yield "\n".join(lines)


def _labelled(label: str, text: str) -> list[str]:
    """Formats "label: text" as wrapped lines. Text with a command is not wrapped, so that it can be copied."""
    width = min(shutil.get_terminal_size((_MAX_WIDTH, 0)).columns, _MAX_WIDTH) - _LABEL_WIDTH - 2
    lines = [plain(text)]
    if "`" not in text:
        lines = textwrap.wrap(lines[0], max(width, 40), break_long_words=False, break_on_hyphens=False) or [""]
    head = style(f"{label:>{_LABEL_WIDTH}}:", fg="blue", bold=True)
    return [f"{head} {lines[0]}", *(" " * (_LABEL_WIDTH + 2) + plain(line) for line in lines[1:])]
