"""Checks and repairs graphs with compatlint, and has `crosscheck.py` test each pass and each verified repair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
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


@dataclass
class Audit:
    """What compatlint said of the graphs on one target, and a line on each answer that was contradicted."""

    counts: Counter[str] = field(default_factory=Counter)
    bugs: list[str] = field(default_factory=list)
    uncured: list[Result] = field(default_factory=list)

    def __str__(self) -> str:
        return ", ".join(f"{count} {name}" for name, count in self.counts.items())


def audit(graphs: Sequence[Path], target: Target, folder: Path, jobs: int) -> Audit:
    """Runs `--fix --probe always` on each graph, with the repairs in `folder`, and tests the answers."""
    folder.mkdir(parents=True, exist_ok=True)
    options = Options(targets=(target.name,), probe="always", timeout=20)
    work = [Job(str(graph), options, FixOptions(output=folder / graph.name)) for graph in graphs]
    for graph in graphs:
        (folder / graph.name).unlink(missing_ok=True)
    results = run_jobs(work, guard_for(work), parallel=jobs)
    python = install(target.backend, target.release or target.backend.releases[-1], silent)
    claims = [
        {"model": result.model, "shipped": shipped, "runtime": target.backend.name, "python": str(python)}
        for result in results
        if (shipped := _vouched_for(result))
    ]
    tested = contradictions(claims)
    failing = [result for result in results if result.verdict == "incompatible"]
    uncured = [result for result in failing if not (result.fixed and result.fixed.verified)]
    bugs = [f"{claim['shipped']}: {claim['contradiction']}" for claim in tested if claim["contradiction"]]
    counts = {
        "pairs": len(results),
        "failing": len(failing),
        "cured by safe fixes": len(failing) - len(uncured),
        "passes and repairs cross-checked": sum(claim["compared"] != "0" for claim in tested),
        "contradicted": len(bugs),
    }
    return Audit(Counter(counts), bugs, uncured)


def _vouched_for(result: Result) -> str | None:
    """Returns the file that compatlint says gives the right answers, with no warning about them."""
    if result.fixed and result.fixed.path:
        return result.fixed.path if result.fixed.verified and not _has_warning(result.fixed.remaining) else None
    is_pass = result.verdict == "compatible" and result.evidence == "executed"
    return result.model if is_pass and not _has_warning(result.findings) else None


def _has_warning(findings: list[Finding]) -> bool:
    return any(f.counts and f.severity == "warning" and f.effect != "usage" for f in findings)
