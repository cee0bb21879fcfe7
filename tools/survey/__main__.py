"""Measures runtimes and scores the rules against them: `python -m tools.survey --help`."""

from __future__ import annotations

import os
from pathlib import Path

import click

from compatlint.targets import parse_targets
from tools.survey import cases
from tools.survey.draws import draws
from tools.survey.measure import measure, thinned
from tools.survey.operators import with_earlier_patches, write_table
from tools.survey.patterns import patterns
from tools.survey.score import LEGEND, score
from tools.survey.sweeps import sweeps

_WRITERS = {
    "conformance": cases.write_conformance,
    "sweeps": lambda folder: cases.write_models(folder, sweeps()),
    "patterns": lambda folder: cases.write_models(folder, patterns()),
    "draws": lambda folder: cases.write_models(folder, draws(held_out=False)),
    "draws-held-out": lambda folder: cases.write_models(folder, draws(held_out=True)),
}


@click.command(epilog=f"Marks: {LEGEND}.")
@click.argument("targets", nargs=-1, required=True)
@click.option("--suite", "suites", multiple=True, default=list(_WRITERS), help="A suite, or any subfolder of models.")
@click.option(
    "--folder", type=click.Path(path_type=Path), default="build/survey", help="Where cases and outcomes are kept."
)
@click.option("--show", metavar="REGEX", help="List the disagreements on the cases whose names match.")
@click.option("--thin", type=int, metavar="N", help="Measure N cases of each operator, for a runtime that is slow.")
@click.option("--jobs", default=os.cpu_count())
@click.option("--write-operators", is_flag=True, help="Rewrite the runtime's operator table from these outcomes.")
def main(
    targets: tuple[str, ...],
    suites: tuple[str, ...],
    folder: Path,
    show: str | None,
    thin: int | None,
    jobs: int,
    write_operators: bool,
) -> None:
    """Run each suite on TARGETS, such as opencv@all, and compare the outcomes with the rules."""
    chosen = with_earlier_patches(parse_targets(targets)) if write_operators else parse_targets(targets)
    names = [target.name for target in chosen]
    for suite in suites:
        if not (folder / suite).exists():
            if suite not in _WRITERS:
                raise click.UsageError(f"{folder / suite} does not exist")
            partial = folder / f"{suite}.partial"
            partial.mkdir(parents=True, exist_ok=True)
            _WRITERS[suite](partial)
            partial.rename(folder / suite)
        models = sorted((folder / suite).glob("*.onnx"))
        measure(thinned(models, thin) if thin else models, names, jobs)
    if write_operators:
        print(write_table([folder / suite for suite in suites], chosen))
    for suite in suites:
        print(score(folder / suite, names, show))


if __name__ == "__main__":
    main()
