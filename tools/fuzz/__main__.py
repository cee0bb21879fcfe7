"""Searches for faults of a runtime that no rule predicts: `python -m tools.fuzz --help`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
import onnx

from compatlint.progress import silent
from compatlint.results import Finding
from compatlint.runtimes.pool import Pool
from compatlint.targets import Target, parse_targets
from tools.fuzz.audit import audit
from tools.fuzz.causes import Cause, draft_rule, group
from tools.fuzz.crosscheck import RUNTIMES
from tools.fuzz.generate import GENERATORS, generate
from tools.fuzz.triage import triage
from tools.survey.measure import measure, read_outcomes


def _seeds(context: click.Context, parameter: click.Parameter, text: str) -> range:
    if not (ends := re.fullmatch(r"(\d+)\.\.(\d+)", text)) or int(ends[1]) > int(ends[2]):
        raise click.BadParameter(f"expected FIRST..LAST, such as 0..299, not {text!r}")
    return range(int(ends[1]), int(ends[2]) + 1)


@click.command()
@click.argument("names", metavar="TARGETS...", nargs=-1, required=True)
@click.option("--generator", type=click.Choice(GENERATORS), default="chains", show_default=True)
@click.option("--seeds", metavar="FIRST..LAST", default="0..99", show_default=True, callback=_seeds)
@click.option(
    "--models", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Use this folder's models instead."
)
@click.option(
    "--folder", type=click.Path(path_type=Path), default="build/fuzz", help="Where graphs and outcomes are kept."
)
@click.option("--nnsmith-python", metavar="PATH", default=sys.executable, help="An interpreter that has NNSmith.")
@click.option("--score-only", is_flag=True, help="Print recall and precision, and show no graph: for held-out seeds.")
@click.option("--audit", "audits", is_flag=True, help="Test compatlint's own passes and repairs instead of the rules.")
@click.option("--jobs", default=os.cpu_count())
def main(
    names: tuple[str, ...],
    generator: str,
    seeds: range,
    models: Path | None,
    folder: Path,
    nnsmith_python: str,
    score_only: bool,
    audits: bool,
    jobs: int,
) -> None:
    """Run random graphs on TARGETS, which are releases of one runtime, and draft a rule for each unpredicted fault."""
    targets = parse_targets(names)
    if len({target.backend.name for target in targets}) > 1 or not targets[0].backend.probe:
        raise click.UsageError("the targets must be releases of one runtime that has a probe")
    graphs = sorted(models.glob("*.onnx")) if models else generate(generator, seeds, folder / generator, nnsmith_python)
    if not graphs:
        raise click.UsageError("there are no graphs to run")
    if not audits:
        _fuzz(graphs, targets, jobs, score_only=score_only)
    elif targets[0].backend.name not in RUNTIMES:
        raise click.UsageError(f"--audit works on {', '.join(RUNTIMES)}")
    elif _audit(graphs, targets, folder / "repaired" / graphs[0].parent.name, jobs, score_only=score_only):
        sys.exit(1)


def _audit(graphs: list[Path], targets: Sequence[Target], folder: Path, jobs: int, *, score_only: bool) -> bool:
    """Prints each target's audit, and returns whether any answer was contradicted."""
    has_bugs = False
    for target in targets:
        for found in audit(graphs, target, folder / target.name, jobs):
            print(f"{target.name} so far: {found}", *found.bugs, sep="\n  ", file=sys.stderr)
        for result in () if score_only else found.uncured:
            left = result.fixed.remaining if result.fixed and result.fixed.remaining else result.errors
            causes = dict.fromkeys(_describe(f) for f in left if f.severity == "error" and f.counts)
            print(f"not cured: {target.name} {Path(result.model).name} {'; '.join(causes)}")
        for bug in found.bugs:
            print(f"contradicted: {target.name} {bug}")
        print(f"{target.name}: {found}", flush=True)
        has_bugs |= bool(found.bugs)
    return has_bugs


def _describe(finding: Finding) -> str:
    return f"{finding.rule} {finding.node.signature}" if finding.node else finding.rule


def _fuzz(graphs: list[Path], targets: Sequence[Target], jobs: int, *, score_only: bool) -> None:
    measure(graphs, [target.name for target in targets], jobs)
    with closing(Pool(silent)) as pool:
        results = triage(graphs, targets, pool, reduces=not score_only)
    if not score_only:
        if reduced := sorted({graph for result in results.values() for graph in result.missed.values()}):
            measure(reduced, [target.name for target in targets], jobs)
        for cause in group(reduced, targets):
            print(draft_rule(cause, targets, _passing_example(cause, graphs, targets)))
        for name, result in results.items():
            for graph, findings in result.false_alarms.items():
                for finding in findings:
                    print(f"# false alarm: {name} {graph.name} {_describe(finding)}")
    for name, result in results.items():
        print(f"# {name}: {result}")


def _passing_example(cause: Cause, graphs: list[Path], targets: Sequence[Target]) -> Path | None:
    """Returns the smallest graph that has the operator, and passes on the targets with the fault."""
    tables = [read_outcomes(graphs[0].parent, name) for name in cause.failing or [targets[0].name]]
    passing = (graph for graph in graphs if all(table[graph.stem][0] == "ok" for table in tables))
    ops = {graph: [node.op_type for node in onnx.load(graph).graph.node] for graph in passing}
    return min((graph for graph in ops if cause.op in ops[graph]), key=lambda graph: len(ops[graph]), default=None)


if __name__ == "__main__":
    main()
