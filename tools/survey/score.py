"""Compares what the rules predict with what the runtimes did."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from compatlint.pipeline.assessment import predict
from compatlint.pipeline.direct import opened
from compatlint.predict.engine import Prediction
from compatlint.progress import silent
from compatlint.reference.reference import Reference
from compatlint.runtimes.pool import Pool
from compatlint.targets import Target, parse_targets
from tools.survey.measure import NO_REFERENCE, options_for, read_outcomes

LEGEND = "'.' right, '#' predicted failure, '+' false alarm; missed: L load, R run, W wrong, C crash, T timeout"


def score(folder: Path, names: Sequence[str], show: str | None) -> str:
    """Lists the disagreements on cases that match `show`, one mark for each target, then the totals."""
    targets, pool = parse_targets(list(names)), Pool(silent)
    tables = [read_outcomes(folder, target.name) for target in targets]
    marks: Counter[str] = Counter()
    lines = []
    for case in sorted(case for case in tables[0] if all(table[case][0] != NO_REFERENCE for table in tables)):
        if show and not re.search(show, case):
            continue
        model = folder / f"{case}.onnx"
        row, rules, words = "", set(), ""
        with opened(model, options_for(model), pool) as reference:
            for target, table in zip(targets, tables, strict=True):
                effect, said = table[case]
                predicted = {p.rule.id.partition("/")[2] for p in predicted_errors(reference, target)}
                if predicted:
                    row += "+" if effect == "ok" else "#"
                    rules |= predicted if effect == "ok" else set()
                else:
                    row += "." if effect == "ok" else effect[0].upper()
                    words = said or words
        marks.update(row)
        if show is not None and row.strip(".#"):
            lines.append(f"{row} {case} {' '.join(sorted(rules))} {gist(words)}".rstrip())
    caught, missed = marks["#"], marks.total() - marks["#"] - marks["."] - marks["+"]
    return "\n".join([*lines, f"{folder.name}: {totals(marks.total(), caught, missed, marks['+'])}"])


def totals(pairs: int, caught: int, missed: int, false_alarms: int) -> str:
    """Returns a line with the recall and the precision that these counts give."""
    failing, flagged = caught + missed, caught + false_alarms
    recall, precision = (f"{caught / whole:.1%}" if whole else "n/a" for whole in (failing, flagged))
    return f"{pairs} pairs, {failing} failing, recall {recall}, precision {precision}"


def predicted_errors(reference: Reference, target: Target) -> list[Prediction]:
    """Returns the predictions that make the rules call a model incompatible."""
    return [p for p in predict(reference.plan, target, reference.options) if p.finding.severity == "error"]


def gist(words: str) -> str:
    """Shortens a runtime's message to the part that tells one cause from another."""
    words = re.sub(r"^.*parse error: |\(-\d+:[^)]*\) |\w+\.[ch]pp:\d+: |in function .*", "", words)
    return re.sub(r"^right at .*?: ", "later size: ", words)[:70]
