"""One self-contained page, with no script: a matrix of verdicts, then each finding beside a drawing of its graph."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence
from pathlib import Path

from compatlint.errors import CompatlintError
from compatlint.model.graph import InvalidModelError
from compatlint.model.load import load
from compatlint.model.shapes import Shapes
from compatlint.report import wording
from compatlint.report.drawing import draw
from compatlint.report.wording import Group
from compatlint.results import Result

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(results: Sequence[Result], verbose: bool) -> str:
    anchors = {(result.model, result.target): f"result-{index}" for index, result in enumerate(results)}
    sections = []
    for _, same_model in wording.by_model(results):
        shapes = _shapes_of(same_model[0]) if any(result.findings for result in same_model) else None
        sections += ["".join(_section(r, anchors[r.model, r.target], shapes, verbose)) for r in same_model]
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><title>compatlint report</title>',
        f"<style>{Path(__file__).with_name('page.css').read_text(encoding='utf-8')}</style></head>",
        f"<body><main><h1>compatlint</h1><p>Checked {wording.tally(results)}.</p>",
        *_matrix(results, anchors),
        *sections,
        "</main></body></html>\n",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()


def _text(words: str) -> str:
    return html.escape(wording.plain(words))


def _shapes_of(result: Result) -> Shapes | None:
    try:
        return Shapes(load(Path(result.model)), result.shapes[0] if result.shapes else None)
    except (CompatlintError, InvalidModelError):
        return None


def _matrix(results: Sequence[Result], anchors: dict[tuple[str, str], str]) -> Iterator[str]:
    targets = list(dict.fromkeys(result.target for result in results))
    yield '<div class="matrix"><table><thead><tr><th scope="col">Model</th>'
    yield "".join(f'<th scope="col">{_text(target)}</th>' for target in targets) + "</tr></thead><tbody>"
    for model, same_model in wording.by_model(results):
        cells = {
            r.target: f'<a class="{r.verdict}" href="#{anchors[model, r.target]}">{wording.verdict_words(r)}</a>'
            f"<small>{r.evidence}</small>"
            for r in same_model
        }
        summaries = "".join(f"<br><small>{_text(line)}</small>" for line in wording.version_summaries(same_model))
        yield f'<tr><th scope="row">{_text(model)}{summaries}</th>'
        yield "".join(f"<td>{cells.get(target, '')}</td>" for target in targets) + "</tr>"
    yield "</tbody></table></div>"


def _section(result: Result, anchor: str, shapes: Shapes | None, verbose: bool) -> Iterator[str]:
    yield f'<section id="{anchor}"><h2>{_text(result.model)} on {_text(result.target)}: '
    yield f'<span class="{result.verdict}">{wording.verdict_words(result)}</span></h2>'
    sizes = wording.sizes_words(result)
    remarks = [wording.evidence_words(result), sizes and f"checked at {sizes}", result.error, *result.notes]
    if result.fixed:
        remarks += [f"Fix: {wording.fixed_words(result.fixed)}", *result.fixed.changes, *result.fixed.notes]
    yield from (f'<p class="faint">{_text(remark)}</p>' for remark in remarks if remark)
    for group in wording.groups(result.findings, verbose):
        yield from _article(group, shapes)
    yield "</section>"


def _article(group: Group, shapes: Shapes | None) -> Iterator[str]:
    first = group.first
    yield f'<article><div><h3><span class="{first.severity}">{first.severity}</span> {_text(first.message)}</h3><dl>'
    yield f"<dt>rule</dt><dd><code>{_text(first.rule)}</code></dd>"
    if group.nodes:
        head, *rest = [f"{_text(wording.node_label(n))} <code>{_text(n.signature)}</code>" for n in group.nodes]
        more = f"<details><summary>{len(rest)} more</summary>{'<br>'.join(rest)}</details>" if rest else ""
        yield f"<dt>node</dt><dd>{head}{more}</dd>"
    yield from (f"<dt>{label}</dt><dd>{_text(text)}</dd>" for label, text in group.details)
    yield "</dl></div>"
    # After --fix --in-place the file holds another graph, which is not drawn.
    if shapes and (place := first.node):
        for centre in (node for node in shapes.model.nodes if (node.path, node.name) == (place.path, place.name)):
            yield draw(centre, {node.path for node in (*group.nodes, *first.related)}, shapes)
    yield "</article>"
