"""Checks and repairs graphs with compatlint, and has `crosscheck.py` test each pass and each verified repair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from compatlint.options import FixOptions, Options
from compatlint.pipeline.batch import guard_for, run_jobs
from compatlint.pipeline.job import Job
from compatlint.progress import silent
from compatlint.results import Finding, Result
from compatlint.runtimes.store import install
from compatlint.targets import Target
from tools.fuzz.crosscheck import contradictions

_BATCH = 50


@dataclass
class Audit:
    """What compatlint said of the graphs on one target, and a line on each answer that was contradicted."""

    counts: Counter[str] = field(default_factory=Counter)
    bugs: list[str] = field(default_factory=list)
    uncured: list[Result] = field(default_factory=list)

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in self.counts.items())


def audit(graphs: Sequence[Path], target: Target, folder: Path, jobs: int) -> Iterator[Audit]:
    """Runs `--fix --probe always` on each graph, with the repairs in `folder`, and tests the answers.

    Yields the totals after each batch, so that an interrupted run still says what it found.
    """
    folder.mkdir(parents=True, exist_ok=True)
    options, totals = Options(targets=(target.name,), probe="always"), Audit()
    python = install(target.backend, target.release or target.backend.releases[-1], silent)
    for start in range(0, len(graphs), _BATCH):
        batch = graphs[start : start + _BATCH]
        for graph in batch:
            (folder / graph.name).unlink(missing_ok=True)
        work = [Job(str(graph), options, FixOptions(output=folder / graph.name)) for graph in batch]
        results = run_jobs(work, guard_for(work), parallel=jobs)
        claims = [
            {"model": result.model, "shipped": shipped, "runtime": target.backend.name, "python": str(python)}
            for result in results
            if (shipped := _vouched_for(result))
        ]
        _add(totals, results, contradictions(claims))
        yield totals


def _add(totals: Audit, results: list[Result], tested: list[dict[str, str]]) -> None:
    contradicted = {claim["model"]: claim for claim in tested if claim["contradiction"]}
    failing = [result for result in results if result.verdict == "incompatible"]
    uncured = [result for result in failing if not _is_repaired(result) or result.model in contradicted]
    totals.uncured += uncured
    totals.bugs += [f"{claim['shipped']}: {claim['contradiction']}" for claim in contradicted.values()]
    counts = {
        "pairs": len(results),
        "failing": len(failing),
        "cured by safe fixes": len(failing) - len(uncured),
        "verified": sum(bool(result.fixed and result.fixed.verified) for result in failing),
        "passes and repairs cross-checked": sum(claim["compared"] != "0" for claim in tested),
        "contradicted": len(contradicted),
    }
    totals.counts.update(counts)


def _is_repaired(result: Result) -> bool:
    return bool(result.fixed and result.fixed.path and result.fixed.verdict == "compatible")


def _vouched_for(result: Result) -> str | None:
    """Returns the file that compatlint calls compatible, unless it warns of wrong answers."""
    if result.fixed and _is_repaired(result):
        return None if _has_warning(result.fixed.remaining) else result.fixed.path
    is_pass = result.verdict == "compatible" and result.evidence == "executed"
    return result.model if is_pass and not _has_warning(result.findings) else None


def _has_warning(findings: list[Finding]) -> bool:
    """An output that stayed constant is no excuse: random graphs are full of `x - x`."""
    warnings = (f for f in findings if f.counts and f.severity == "warning")
    return any(f.effect != "usage" and f.rule != "onnx/unseen-output" for f in warnings)
