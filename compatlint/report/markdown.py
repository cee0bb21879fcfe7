"""Markdown for job summaries and pull request comments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from compatlint.report import changes, spans, summary, wording
from compatlint.report.causes import LITERAL, Group, groups
from compatlint.report.wording import plain
from compatlint.results import Result

_MAX_BYTES = 1_000_000  # GitHub drops a step's whole summary beyond 1 MiB
_LISTED_NODES = 10
_WORD = re.compile(r"""([^\s("'](?:\S*[^\s.,;:)"'])?)""")  # without the punctuation around it
_LINKED = re.compile(r"@|#|://|www\.")  # GitHub turns these into mentions and links


def render(results: Sequence[Result], verbose: bool) -> str:
    """Returns the results as Markdown, truncated to fit a GitHub job summary."""
    blocks, size = [], 0
    for block in _blocks(results, verbose):
        size += len(block.encode())
        if size > _MAX_BYTES:
            blocks.append("\nThe rest does not fit in a summary; `--format json` has all of it.\n")
            break
        blocks.append(block)
    return "".join(blocks)


def _code(text: str) -> str:
    """Wraps text in a code span, so that it cannot become markup, a link or a mention."""
    return spans.code(plain(text))


def _prose(sentence: str, names: Sequence[str] = ()) -> str:
    """Escapes a sentence that may contain text from a model. Copying the rendered text gives the original."""
    runs = groupby((piece for piece in _pieces(plain(sentence), names) if piece[0]), lambda piece: piece[1])
    # Neighbouring spans are joined, or their fences would run together.
    return "".join((spans.code if is_code else _escaped)("".join(text for text, _ in run)) for is_code, run in runs)


def _pieces(sentence: str, names: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Splits like `spans.split`, and also marks as code any word that GitHub would turn into a link."""
    for text, is_code in spans.split(sentence, names):
        yield from [(text, True)] if is_code else ((word, bool(_LINKED.search(word))) for word in _WORD.split(text))


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$!]", r"\\\g<0>", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _blocks(results: Sequence[Result], verbose: bool) -> Iterator[str]:
    yield f"## compatlint\n\nChecked {wording.tally(results)}.\n\n"
    for target, reason in summary.fallbacks(results).items():
        yield f"> [!WARNING]\n> {_prose(summary.fallback_warning(target, reason))}\n\n"
    if results:
        yield "| Model | Target | Verdict | Evidence |\n| --- | --- | --- | --- |\n"
    for result in summary.worst_first(results):
        verdict = wording.describe_verdict(result) if result.verdict == "compatible" else f"**{result.verdict}**"
        if result.fixed and result.fixed.path:
            verdict = wording.describe_outcome(result.fixed)
        model = _code(result.model).replace("|", "\\|")  # a bar ends the cell, even inside a span
        yield f"| {model} | `{result.target}` | {verdict} | {_prose(wording.describe_evidence(result))} |\n"
    for model, same_model in wording.by_model(results):
        yield from (f"\n{_code(model)} on {line}.\n" for line in summary.version_summaries(same_model))
    names = spans.names_with_backticks(results)
    yield from _next_steps(results, names)
    for each, lines in changes.by_model(results):
        yield f"\n### Changes in {_code(each.model)}\n\n"
        yield "".join(f"- {label}: {_prose(text)}\n" for label, text in lines)
    for result in summary.worst_first(results):
        yield from _details(result, verbose, names)


def _next_steps(results: Sequence[Result], names: Sequence[str]) -> Iterator[str]:
    for model, steps in wording.steps_by_model(results):
        yield f"\n### Next steps for {_code(model)}\n\n"
        for number, step in enumerate(steps, 1):
            yield f"{number}. {_prose(step.text, names)}\n"
            indent = " " * len(f"{number}. ")
            yield _fenced(step.config.split("\n"), "toml", indent) if step.config else ""
            yield _fenced([step.command], "sh", indent) if step.command else ""


def _fenced(lines: Sequence[str], language: str, indent: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "\n".join(lines))), default=0))
    return "".join(f"{indent}{line}\n" for line in (fence + language, *map(plain, lines), fence))


def _details(result: Result, verbose: bool, names: Sequence[str]) -> Iterator[str]:
    causes = groups(result.fixed.remaining if result.fixed else result.findings, verbose)
    remarks = [_prose(remark, names) for remark in wording.remarks(result)]
    minor = [] if verbose else [group for group in causes if group.is_minor]
    remarks += [f"note `{group.first.rule}`: {_prose(group.summary, names)}" for group in minor]
    if causes or remarks:
        yield f"\n### {_code(result.model)} on `{result.target}`\n\n"
        yield "".join(f"- {remark}\n" for remark in remarks)
    yield from (_cause(group, verbose, names) for group in causes if verbose or not group.is_minor)


def _cause(group: Group, verbose: bool, names: Sequence[str]) -> str:
    first, nodes = group.first, group.nodes
    lines = [f"\n**{first.severity}** `{first.rule}`: {_prose(first.message, names)}\n"]
    if nodes:
        lines.append(f"- at {_code(wording.node_label(nodes[0]))} {_code(nodes[0].signature)}")
    if len(nodes) > 1:
        lines.append(f"- also at {len(nodes) - 1} more: {_code(wording.node_list(nodes[1:], _LISTED_NODES))}")
    for label, text in group.details(verbose=verbose):
        lines.append(f"- {label}: {_code(text) if label in LITERAL else _prose(text, names)}")
    return "\n".join(lines) + "\n"
