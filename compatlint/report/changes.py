"""Describes what changed since a base model, as the labelled lines that all formats share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from compatlint.input_specs import with_globs
from compatlint.report.causes import groups
from compatlint.report.spans import code
from compatlint.results import Change, Changes, OutputMovement, Result

Line = tuple[str, str]
_LISTED = 12


def by_model(results: Sequence[Result]) -> list[tuple[Changes, list[Line]]]:
    """Returns the changes of each model that has a base, with the lines that describe them on all its targets."""
    same_model: dict[str, list[tuple[str, Changes]]] = {}
    for result in results:
        if result.changes:
            same_model.setdefault(result.changes.model, []).append((result.target, result.changes))
    return [(rows[0][1], list(_lines(rows))) for rows in same_model.values()]


def _lines(rows: list[tuple[str, Changes]]) -> Iterator[Line]:
    changes = rows[0][1]
    if changes.identical:
        yield "files", "identical"
        return
    structure = list(_structure(changes))
    notes = dict.fromkeys(note for _, each in rows for note in each.notes)
    if not structure and not notes:
        structure = [("graph", "the interface, the operators and the number of parameters are the same")]
    yield from structure
    if size := changes.file_size:
        yield "file size", _amount(size, " bytes")
    yield from _capped([("moved", _movement(output)) for output in changes.moved])
    for target, each in rows:
        for label, findings in (("new", each.new_findings), ("gone", each.gone_findings)):
            causes = groups(findings, verbose=True, by_remedy=False)
            yield from _capped(
                [(label, f"{g.first.severity}[{g.first.rule}] on {target}: {g.first.message}") for g in causes]
            )
    yield from (("note", note) for note in notes)


def _structure(changes: Changes) -> Iterator[Line]:
    yield from _capped([("input", text) for text in _interface(changes.inputs)])
    yield from _capped([("output", text) for text in _interface(changes.outputs)])
    if changes.opsets:
        yield "opset", _listed(changes.opsets, lambda c: f"{code(c.name)} {c.before or 'none'} -> {c.after or 'none'}")
    if changes.operators:
        # An operator that is new matters most, since a target may lack it.
        ordered = sorted(changes.operators, key=lambda change: (bool(change.before), bool(change.after)))
        yield "operators", _listed(ordered, lambda c: f"{code(c.name)} {c.before or 0} -> {c.after or 0}")
    if changes.parameters:
        yield "parameters", _amount(changes.parameters)


def _interface(changes: Sequence[Change]) -> Iterator[str]:
    alike = with_globs({change.name: (change.renamed_from, change.before, change.after) for change in changes})
    for name, (earlier_name, before, after) in alike.items():
        if before is None or after is None:
            yield f"{code(name)} is {'new' if before is None else 'gone'}: {code(str(after or before))}"
            continue
        what = [f"was renamed from {code(earlier_name)}"] if earlier_name else []
        if before != after:
            what.append(f"changed from {code(str(before))} to {code(str(after))}")
        yield f"{code(name)} {', and '.join(what)}"


def _amount(change: Change, unit: str = "") -> str:
    before, after = int(change.before or 0), int(change.after or 0)
    return f"{before:,} -> {after:,}{unit}" + (f" ({after / before - 1:+.1%})" if before else "")


def _movement(output: OutputMovement) -> str:
    if output.relative is None or output.absolute is None:
        return f"{code(output.name)} " + (
            "is the same" if output.within_tolerance else "has another shape, other text or other NaNs"
        )
    if not output.absolute:
        return f"{code(output.name)} is the same"
    side = "within" if output.within_tolerance else "beyond"
    return f"{code(output.name)} by up to {output.absolute:.2g} ({output.relative:.1e} relative), {side} the tolerance"


def _listed(changes: Sequence[Change], describe: Callable[[Change], str]) -> str:
    more = f", and {len(changes) - _LISTED} more" if len(changes) > _LISTED else ""
    return ", ".join(map(describe, changes[:_LISTED])) + more


def _capped(lines: list[Line]) -> list[Line]:
    if len(lines) <= _LISTED:
        return lines
    return [*lines[:_LISTED], (lines[0][0], f"and {len(lines) - _LISTED} more, which `--format json` lists")]
