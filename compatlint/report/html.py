"""One self-contained page, with no script: a matrix of verdicts, the next steps, then each finding with a drawing."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from pathlib import Path

from compatlint.report import changes, spans, summary, wording
from compatlint.report.causes import LITERAL, Group, groups
from compatlint.report.context import Diagram, ReportContext
from compatlint.report.drawing import draw
from compatlint.results import Result

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(results: Sequence[Result], verbose: bool, context: ReportContext) -> str:
    """Returns the results as one HTML page."""
    anchors = {(result.model, result.target): f"result-{index}" for index, result in enumerate(results)}
    names = spans.names_with_backticks(results)
    sections = (_section(r, anchors[r.model, r.target], context, verbose, names) for r in summary.worst_first(results))
    warnings = (summary.fallback_warning(target, reason) for target, reason in summary.fallbacks(results).items())
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><title>compatlint report</title>',
        f"<style>{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style></head>",
        f"<body><main><h1>compatlint</h1><p>Checked {wording.tally(results)}.</p>",
        *(f'<p class="fallback">{_prose(warning)}</p>' for warning in warnings),
        *_matrix(results, anchors),
        *_next_steps(results, names),
        *_changes(results),
        *map("".join, sections),
        "</main></body></html>\n",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()


def _text(words: str) -> str:
    return html.escape(wording.plain(words))


def _code(words: str) -> str:
    return f"<code>{_text(words)}</code>"


def _prose(sentence: str, names: Sequence[str] = ()) -> str:
    return "".join(_code(text) if is_code else _text(text) for text, is_code in spans.split(sentence, names))


def _matrix(results: Sequence[Result], anchors: dict[tuple[str, str], str]) -> Iterator[str]:
    targets = list(dict.fromkeys(result.target for result in results))
    yield '<div class="matrix"><table><thead><tr><th scope="col">Model</th>'
    yield "".join(f'<th scope="col">{_text(target)}</th>' for target in targets) + "</tr></thead><tbody>"
    by_model = dict(wording.by_model(results))
    for model in dict.fromkeys(result.model for result in summary.worst_first(results)):
        cells = {
            r.target: f'<a class="{summary.display_verdict(r)}" href="#{anchors[model, r.target]}">'
            f"{wording.describe_verdict(r)}</a><small>{_caption(r)}</small>"
            for r in by_model[model]
        }
        summaries = "".join(f"<br><small>{_text(line)}</small>" for line in summary.version_summaries(by_model[model]))
        yield f'<tr><th scope="row">{_text(model)}{summaries}</th>'
        yield "".join(f"<td>{cells.get(target, '')}</td>" for target in targets) + "</tr>"
    yield "</tbody></table></div>"


def _caption(result: Result) -> str:
    return wording.describe_outcome(result.fixed) if result.fixed and result.fixed.path else result.evidence


def _next_steps(results: Sequence[Result], names: Sequence[str]) -> Iterator[str]:
    for model, steps in wording.steps_by_model(results):
        yield f'<section class="next"><h2>Next steps for {_text(model)}</h2><ol>'
        for step in steps:
            listings = [step.config.split("\n")] if step.config else []
            listings += [[step.command]] if step.command else []
            shown = ("\n".join(map(_text, lines)) for lines in listings)
            yield f"<li>{_prose(step.text, names)}{''.join(f'<pre><code>{each}</code></pre>' for each in shown)}</li>"
        yield "</ol></section>"


def _changes(results: Sequence[Result]) -> Iterator[str]:
    for each, lines in changes.by_model(results):
        rows = "".join(f"<dt>{label}</dt><dd>{_prose(text)}</dd>" for label, text in lines)
        yield f"<section><h2>Changes in {_text(each.model)}</h2><dl>{rows}</dl></section>"


def _section(result: Result, anchor: str, context: ReportContext, verbose: bool, names: Sequence[str]) -> Iterator[str]:
    yield f'<section id="{anchor}"><h2>{_text(result.model)} on {_text(result.target)}: '
    yield f'<span class="{summary.display_verdict(result)}">{wording.describe_verdict(result)}</span></h2>'
    sizes = wording.describe_shapes(result)
    remarks = [wording.describe_evidence(result), sizes and f"checked at {sizes}", *wording.remarks(result)]
    causes = groups(result.fixed.remaining if result.fixed else result.findings, verbose)
    remarks += [f"note `{group.first.rule}`: {group.summary}" for group in causes if group.is_minor and not verbose]
    yield from (f'<p class="faint">{_prose(remark, names)}</p>' for remark in remarks if remark)
    for group in (group for group in causes if verbose or not group.is_minor):
        centre = group.first.node  # a drawing is of the original, so a node of a repair may have none
        yield from _article(group, context.diagrams.get((result.model, centre)) if centre else None, verbose, names)
    yield "</section>"


def _article(group: Group, diagram: Diagram | None, verbose: bool, names: Sequence[str]) -> Iterator[str]:
    first = group.first
    yield f'<article><div><h3><span class="{first.severity}">{first.severity}</span> '
    yield f"{_prose(first.message, names)}</h3><dl>"
    yield f"<dt>rule</dt><dd>{_code(first.rule)}</dd>"
    if group.nodes:
        head, *rest = [f"{_code(wording.node_label(n))}<br><small>{_code(n.signature)}</small>" for n in group.nodes]
        more = f"<details><summary>{len(rest)} more</summary>{'<br>'.join(rest)}</details>" if rest else ""
        yield f"<dt>node</dt><dd>{head}{more}</dd>"
    for label, text in group.details(verbose=verbose):
        yield f"<dt>{label}</dt><dd>{_code(text) if label in LITERAL else _prose(text, names)}</dd>"
    yield "</dl></div>"
    if diagram:
        yield draw(diagram, {node.path for node in (*group.nodes, *first.related)})
    yield "</article>"
