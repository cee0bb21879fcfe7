"""Runs cases on real runtimes, and keeps the outcomes as one table for each release."""

from __future__ import annotations

import csv
import sys
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from compatlint.errors import RuntimeUnavailableError, UnreadableModelError, UsageError
from compatlint.model.graph import InvalidModelError
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.pipeline.direct import opened, runner_for
from compatlint.probe.attribution import observed
from compatlint.probe.observations import Failed
from compatlint.progress import silent
from compatlint.runtimes.pool import Pool
from compatlint.targets import parse_targets

NO_REFERENCE = "noref"
Outcomes = dict[str, tuple[str, str]]  # case -> its effect, or "ok", and the runtime's words
_CHUNK = 100


def options_for(model: Path) -> Options:
    """Returns the options for one case, with its own inputs if it has any."""
    inputs = model.with_suffix(".npz")
    return Options(inputs=inputs if inputs.exists() else None, timeout=20)


def read_outcomes(folder: Path, target: str) -> Outcomes:
    """Reads what has been measured of one target so far."""
    table = folder / f"{target}.tsv"
    if not table.exists():
        return {}
    with table.open(newline="", encoding="utf-8") as rows:
        return {case: (effect, words) for case, effect, words in csv.reader(rows, delimiter="\t")}


def thinned(models: list[Path], count: int) -> list[Path]:
    """At most `count` cases for each run of operators, spread evenly over its cases."""
    groups = defaultdict(list)
    for model in models:
        groups[tuple(node.op for node in load(model).nodes if node.op != "Constant")].append(model)
    kept = (group[k * len(group) // count] for group in groups.values() for k in range(count))
    return sorted(set(kept))


def measure(models: list[Path], targets: Sequence[str], jobs: int) -> None:
    """Measures what the tables beside the models lack, so an interrupted survey carries on."""
    folder = models[0].parent
    known = {target: read_outcomes(folder, target) for target in targets}
    todo = [(m, missing) for m in models if (missing := [t for t in targets if m.stem not in known[t]])]
    with ProcessPoolExecutor(jobs) as processes:
        chunks = [todo[start : start + _CHUNK] for start in range(0, len(todo), _CHUNK)]
        for done, rows in enumerate(processes.map(_measure_chunk, chunks), 1):
            for target, *row in rows:
                with (folder / f"{target}.tsv").open("a", newline="", encoding="utf-8") as table:
                    csv.writer(table, delimiter="\t").writerow(row)
            print(f"{folder.name}: {done} of {len(chunks)} chunks", file=sys.stderr)


def _measure_chunk(cases: list[tuple[Path, list[str]]]) -> list[list[str]]:
    pool, rows = Pool(silent), []
    try:
        for model, targets in cases:
            outcomes = _measure_case(model, targets, pool)
            rows += [[target, model.stem, *outcomes.get(target, (NO_REFERENCE, ""))] for target in targets]
    finally:
        pool.close()
    return rows


def _measure_case(model: Path, targets: list[str], pool: Pool) -> Outcomes:
    """A fault that needs a guessed range counts as a pass, since it changes no verdict."""
    outcomes = {}
    with (
        suppress(InvalidModelError, UnreadableModelError, UsageError),
        opened(model, options_for(model), pool) as reference,
    ):
        for target in () if reference.problem else parse_targets(targets):
            runner = runner_for(reference, target, pool)
            try:
                seen = runner.run_whole()
            except RuntimeUnavailableError:  # for this case only, such as one that takes a GPU to build
                continue
            outcomes[target.name] = ("ok", "")
            if isinstance(seen, Failed) and not seen.needs_a_guess:
                # However a converter fails, the runtime has not seen the operator.
                outcomes[target.name] = "load" if seen.stage == "convert" else seen.effect, observed(seen)[:400]
    return outcomes
