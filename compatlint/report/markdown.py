"""Markdown for job summaries and pull request comments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from compatlint.report import wording
from compatlint.report.wording import plain
from compatlint.results import Result

_MAX_BYTES = 1_000_000  # GitHub drops a step's whole summary beyond 1 MiB
_LISTED_NODES = 10


def render(results: Sequence[Result], verbose: bool) -> str:
    blocks, size = [], 0
    for block in _blocks(results, verbose):
        size += len(block.encode())
        if size > _MAX_BYTES:
            blocks.append("\nThe rest does not fit in a summary; `--format json` has all of it.\n")
            break
        blocks.append(block)
    return "".join(blocks)


def _code(text: str) -> str:
    """A code span, in which nothing is markup, a link or a mention."""
    text = plain(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text or not text.strip() else f"`{text}`"


def _escaped(text: str) -> str:
    """Prose that may quote a model. The word joiner stops GitHub from linking addresses, mentions and issues."""
    text = re.sub(r"[\\`*_\[\]|~$!]", r"\\\g<0>", plain(text))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"@|#|:(?=//)|www(?=\.)", r"\g<0>&#8288;", text)


def _blocks(results: Sequence[Result], verbose: bool) -> Iterator[str]:
    yield f"## compatlint\n\nChecked {wording.tally(results)}.\n\n"
    if results:
        yield "| Model | Target | Verdict | Evidence |\n| --- | --- | --- | --- |\n"
    for result in results:
        verdict = wording.verdict_words(result) if result.verdict == "compatible" else f"**{result.verdict}**"
        cells = _escaped(result.model), f"`{result.target}`", verdict, _escaped(wording.evidence_words(result))
        yield f"| {' | '.join(cells)} |\n"
    for model, same_model in wording.by_model(results):
        yield from (f"\n{_code(model)} on {summary}.\n" for summary in wording.version_summaries(same_model))
    for result in results:
        yield from _details(result, verbose)


def _details(result: Result, verbose: bool) -> Iterator[str]:
    groups = wording.groups(result.findings, verbose)
    remarks = [result.error, *result.notes]
    if result.fixed:
        remarks += [f"Fix: {wording.fixed_words(result.fixed)}", *result.fixed.changes, *result.fixed.notes]
    if groups or any(remarks):
        yield f"\n### {_code(result.model)} on `{result.target}`\n\n"
        yield "".join(f"- {_escaped(remark)}\n" for remark in remarks if remark)
    for group in groups:
        first, nodes = group.first, group.nodes
        lines = [f"\n**{first.severity}** `{first.rule}`: {_escaped(first.message)}\n"]
        if nodes:
            lines.append(f"- at {_code(wording.node_label(nodes[0]))} {_code(nodes[0].signature)}")
        if len(nodes) > 1:
            lines.append(f"- also at {len(nodes) - 1} more: {_code(wording.node_list(nodes[1:], _LISTED_NODES))}")
        lines += [f"- {k}: {_code(text) if k == 'observed' else _escaped(text)}" for k, text in group.details]
        yield "\n".join(lines) + "\n"
