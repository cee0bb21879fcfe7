"""The terminal report: for each model the verdict, the causes and the next steps.

It always carries colour codes; the caller strips them where they are not wanted.
"""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from click import style

from compatlint.plural import count
from compatlint.report import blockers, changes, cost, spans, summary, wording
from compatlint.report.causes import Group, groups
from compatlint.report.wording import plain
from compatlint.results import Finding, Fixed, Result

_COLOURS = {
    "compatible": "green", "incompatible": "red", "invalid": "red", "unknown": "yellow", "not-run": None,
    "error": "red", "warning": "yellow", "note": "cyan",
}  # fmt: skip
_MAX_BLOCKS = 3  # more causes than this get one line each
_LISTED_NODES, _LISTED_CHANGES, _LISTED_CAUSES, _LISTED_MINOR_NOTES = 4, 6, 20, 3
_LABEL_WIDTH = 10
_MAX_WIDTH = 120
_MAX_TEXT = 800  # characters under one label, without -v
_UNBROKEN = "\0"  # stands for a space inside a command while a line is wrapped; `plain` lets no real one through


def render(results: Sequence[Result], verbose: bool) -> str:
    """Returns the results as coloured text, with findings grouped by cause."""
    writer = _Writer(verbose, spans.names_with_backticks(results))
    blocks = [block for same in wording.by_source(results).values() for block in writer.source(same)]
    warning = style("warning", fg="yellow", bold=True)
    for target, reason in summary.fallbacks(results).items():
        blocks.append("\n".join(writer.wrapped(f"{warning}: ", 9, summary.fallback_warning(target, reason))))
    if len(results) != 1 or results[0].fixed:
        blocks.append(style(f"Checked {wording.tally(results)}.", bold=True))
    return "\n\n".join(blocks) + "\n"


class _Writer:
    """Writes the blocks of one report. A note that applies to several models is printed only once."""

    def __init__(self, verbose: bool, names: Sequence[str]) -> None:
        self.verbose, self.names = verbose, names
        self.width = max(min(shutil.get_terminal_size((_MAX_WIDTH, 0)).columns, _MAX_WIDTH), 52)
        self._printed_notes: set[str] = set()
        self._described_repairs: set[str | None] = set()

    def source(self, results: list[Result]) -> Iterator[str]:
        """The blocks of one model, or of all the artifacts of one source."""
        for model, same in wording.by_model(results):
            yield from self._model(model, same)
        for each, lines in changes.by_model(results):
            heading = style(plain(f"Changes in {each.model} since {each.base}"), bold=True)
            yield "\n".join([heading, *self._all_labelled(lines)])
        yield from self._next_steps(results)

    def _model(self, model: str, results: list[Result]) -> Iterator[str]:
        checked = [result for result in results if not result.fixed]
        yield from (block for result in results if result.fixed for block in self._repair(result, result.fixed))
        if summaries := summary.version_summaries(checked):
            yield from self._across_versions(model, checked, summaries)
        else:
            yield from (block for result in checked for block in self._result(result))

    def _result(self, result: Result) -> Iterator[str]:
        facts = [("made from", result.source or "")]
        if len(result.shapes) > 1 or self.verbose:
            facts.append(("sizes", wording.describe_shapes(result)))
        facts.append(("measured", wording.describe_measurement(result)))
        facts += [("run as", step) for step in wording.recipe(result.measured, result.model)]
        remarks = self._remarks(result, result.notes, result.findings)
        yield "\n".join([f"{_subject(result)}: {_verdict(result)}", *self._all_labelled(facts), *remarks])
        yield from self._causes(result.findings)

    def _repair(self, result: Result, fixed: Fixed) -> Iterator[str]:
        """The outcome, and what is left. What was cured is shown only with -v."""
        is_settled = fixed.verified or fixed.verdict != "compatible"
        colour = _COLOURS[fixed.verdict] if is_settled else "yellow"
        heading = f"{_subject(result)}: {style(wording.describe_outcome(fixed), fg=colour, bold=True)}"
        facts = blockers.labelled(result)
        facts += [("wrote", wording.describe_written(fixed)), ("measured", wording.describe_fixed_measurement(result))]
        facts += cost.labelled(fixed)
        facts += [("run as", step) for step in wording.recipe(fixed.measured, fixed.path)]
        if fixed.path not in self._described_repairs:
            self._described_repairs.add(fixed.path)
            facts += [("changed", change) for change in self._first(fixed.changes, _LISTED_CHANGES)]
            facts += [("assumed", claim) for claim in fixed.assumptions]
        notes = fixed.notes if fixed.path else [*fixed.notes, *result.notes]
        yield "\n".join([heading, *self._all_labelled(facts), *self._remarks(result, notes, fixed.remaining)])
        yield from self._causes(fixed.remaining)
        if self.verbose and fixed.path:
            yield style("Before the repair:", bold=True)
            yield from self._result(result)

    def _first(self, lines: list[str], limit: int) -> list[str]:
        if self.verbose or len(lines) <= limit + 1:
            return lines
        return [*lines[:limit], f"and {len(lines) - limit} more; -v lists them"]

    def _remarks(self, result: Result, notes: Sequence[str], findings: Sequence[Finding]) -> list[str]:
        fresh = [note for note in wording.without_fallback(notes, result) if note not in self._printed_notes]
        self._printed_notes.update(notes)
        facts = [("error", result.error or ""), *(("note", note) for note in fresh)]
        if not self.verbose and (accepted := sum(f.status != "refuted" and not f.counts for f in findings)):
            facts.append(("accepted", f"{count(accepted, 'finding')}, by the config or the baseline; -v lists them"))
        return self._all_labelled(facts)

    def _causes(self, findings: Sequence[Finding]) -> Iterator[str]:
        """A few causes get a block each, and many get a line each. Errors keep their blocks for longest."""
        detailed = groups(findings, self.verbose)
        if not self.verbose:
            major = [group for group in detailed if not group.is_minor]
            errors = [group for group in major if group.first.severity == "error"]
            detailed = next((each for each in (major, errors) if len(each) <= _MAX_BLOCKS), [])
        yield from map(self._block, detailed)
        shown = {id(finding) for group in detailed for finding in group.findings}
        rest = groups((finding for finding in findings if id(finding) not in shown), by_remedy=False)
        has_errors = any(finding.counts and finding.severity == "error" for finding in findings)
        listed = [group for group in rest if not group.is_minor][:_LISTED_CAUSES]
        if not has_errors:
            listed += [group for group in rest if group.is_minor][:_LISTED_MINOR_NOTES]
        if rest:
            lines = [f"{_heading(group.first)}: {plain(group.summary)}" for group in listed]
            yield "\n".join([*lines, style(_pointer_to_more(rest, listed), dim=True)])

    def _block(self, group: Group) -> str:
        first, nodes = group.first, group.nodes
        lines = [f"{_heading(first)}: {style(plain(self._bounded(first.message)), bold=True)}"]
        arrow = style("-->".rjust(_LABEL_WIDTH + 1), fg="blue", bold=True)
        for node in nodes if self.verbose else nodes[:1]:
            lines += [f"{arrow} {plain(wording.node_label(node))}", *self._all_labelled([("shapes", node.signature)])]
        more = f"{len(nodes) - 1} more: {wording.node_list(nodes[1:], _LISTED_NODES)}"
        others = [("also at", more)] if len(nodes) > 1 and not self.verbose else []
        return "\n".join(lines + self._all_labelled(others + group.details(verbose=self.verbose)))

    def _across_versions(self, model: str, results: list[Result], summaries: list[str]) -> Iterator[str]:
        width = max(len(result.target) for result in results)
        lines = [style(plain(model), bold=True)]
        seen: dict[object, tuple[Group, list[str]]] = {}
        for result in results:
            faults = count(len(groups(result.errors, by_remedy=False)), "fault") if result.errors else ""
            lines.append(f"  {result.target:{width}}  {faults:>9}  {_verdict(result)}")
            lines += self._remarks(result, result.notes, result.findings)
            for group in groups(result.findings, self.verbose, by_remedy=self.verbose):
                first = group.first
                key = first.rule, first.severity, first.counts, tuple(node.path for node in group.nodes[:1])
                if self.verbose or not group.is_minor:
                    seen[key] = group, [*seen.get(key, (None, []))[1], result.target]
        yield "\n".join(lines + [style(f"  {line}", bold=True) for line in summaries])
        causes = [(group, wording.version_ranges(targets, results)) for group, targets in seen.values()]
        if self.verbose or len(causes) <= _MAX_BLOCKS:
            yield from ("\n".join([self._block(g), *self._all_labelled([("targets", on)])]) for g, on in causes)
        else:
            lines = [f"{_heading(g.first)}: {plain(self._bounded(g.first.message))} ({on})" for g, on in causes]
            yield "\n".join([*lines, style("-v shows each cause in full.", dim=True)])

    def _next_steps(self, results: Sequence[Result]) -> Iterator[str]:
        lines = [style("Next steps", bold=True)]
        for number, step in enumerate(wording.next_steps(results), 1):
            lines += self.wrapped(f"  {number}. ", 5, step.text)
            lines += [f"       {plain(line)}" for line in step.config.split("\n")] if step.config else []
            lines += [f"       {style(plain(step.command), fg='cyan')}"] if step.command else []
        if len(lines) > 1:
            yield "\n".join(lines)

    def _bounded(self, text: str) -> str:
        return (
            text if self.verbose or len(text) <= _MAX_TEXT else f"{wording.truncate(text, _MAX_TEXT)} (-v has it all)"
        )

    def _all_labelled(self, facts: Iterable[tuple[str, str]]) -> list[str]:
        """Formats each "label: text" that has text."""
        heads = ((style(f"{label:>{_LABEL_WIDTH}}:", fg="blue", bold=True), text) for label, text in facts if text)
        return [
            line for head, text in heads for line in self.wrapped(f"{head} ", _LABEL_WIDTH + 2, self._bounded(text))
        ]

    def wrapped(self, head: str, indent: int, text: str) -> list[str]:
        """Wraps text after a head that is `indent` wide. A command stays on one line, so that it can be copied."""
        pieces = spans.split(plain(text), self.names)
        text = "".join(spans.code(each).replace(" ", _UNBROKEN) if is_code else each for each, is_code in pieces)
        lines = textwrap.wrap(text, self.width - indent, break_long_words=False, break_on_hyphens=False) or [""]
        first, *others = (plain(line.replace(_UNBROKEN, " ")) for line in lines)
        return [head + first, *(" " * indent + line for line in others)]


def _subject(result: Result) -> str:
    return f"{style(plain(result.model), bold=True)} on {result.target}"


def _verdict(result: Result) -> str:
    evidence = wording.describe_evidence(result)
    verdict = style(wording.describe_verdict(result), fg=_COLOURS[summary.display_verdict(result)], bold=True)
    return verdict + (style(f" ({plain(evidence)})", dim=True) if evidence else "")


def _heading(finding: Finding) -> str:
    return style(
        f"{finding.severity}[{finding.rule}]", fg=_COLOURS[finding.severity], bold=True, dim=not finding.counts
    )


def _pointer_to_more(causes: Sequence[Group], listed: Sequence[Group]) -> str:
    in_full = f"-v shows {'this' if len(listed) == 1 else 'these'} in full"
    if not (hidden := len(causes) - len(listed)):
        return f"{in_full}."
    noun = "note" if sum(not g.is_minor for g in causes) <= _LISTED_CAUSES else "cause"
    return f"{in_full}, and {count(hidden, f'more {noun}')}." if listed else f"-v also shows {count(hidden, noun)}."
