"""What a check returns. Every report format is a view of these classes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from onnx import ModelProto

Verdict = Literal["compatible", "incompatible", "invalid", "unknown"]
Evidence = Literal["executed", "built", "rules"]
Severity = Literal["error", "warning", "note"]
Effect = Literal["load", "run", "wrong", "crash", "timeout", "usage", "policy"]
Category = Literal[
    "runtime", "missing-operator", "unpredicted", "model", "nonstandard", "coverage", "precision", "artifact"
]
Status = Literal["confirmed", "predicted", "refuted"]
Reason = Literal["no-rewrite", "needs-sizes", "needs-unsafe", "not-applicable", "needs-operator", "rolled-back"]
StepKind = Literal["fix", "artifact", "separate", "upgrade", "export", "cut", "manual"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True, kw_only=True)
class SourceLine:
    """A line of code that an exporter recorded for a node."""

    file: str
    line: int
    function: str


@dataclass(frozen=True, kw_only=True)
class NodeRef:
    """Identifies a node. Its `path` counts nodes from 0 and enters subgraphs by name: `5/then_branch/2`.

    `source` is the line that created the node, in the user's own code where possible. `origin` is the library line,
    called from there, that did the work. `module` is the path of the PyTorch module that it came from.
    """

    name: str
    op: str
    path: str
    signature: str = ""
    source: SourceLine | None = None
    origin: SourceLine | None = None
    module: str | None = None


@dataclass(frozen=True, kw_only=True)
class Unfixed:
    """Why plain `--fix` leaves a finding. `flags` are the extra flags that would allow a fix."""

    reason: Reason
    message: str
    flags: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class Finding:
    """One fault at one node, or in the model as a whole when `node` is None.

    `fix` names a rewrite that is available: its preconditions hold. Only `--fix` shows whether it works.
    """

    rule: str
    severity: Severity
    effect: Effect
    status: Status = "predicted"
    node: NodeRef | None = None
    message: str
    fingerprint: str = ""
    fix: str | None = None
    command: str | None = None
    title: str = ""
    remedy: str = ""
    observed: str | None = None
    fixed_in: str | None = None
    related: list[NodeRef] = field(default_factory=list)
    suppressed: str | None = None
    repro: str | None = None
    unfixed: Unfixed | None = None
    category: Category = "runtime"

    @property
    def counts(self) -> bool:
        """Whether the finding can fail the run: false if a probe refuted it or the user accepted it."""
        return self.status != "refuted" and self.suppressed is None


@dataclass(frozen=True, kw_only=True)
class Measured:
    """Measurements of the whole model on the target: the kinds of input, the largest error, and one run's time.

    `recipe` says how the model was converted and fed, for a runtime that needs a converter. In it, `{model}` stands for
    the path, and `{folder}` and `{file}` for its two parts.
    """

    inputs: list[str]
    error: float | None = None
    seconds: float | None = field(default=None, compare=False)
    recipe: list[str] = field(default_factory=list)
    repeats: list[float] = field(default_factory=list, compare=False)  # the times of runs after a warm-up


@dataclass(frozen=True)
class Latency:
    """The median time of repeated runs after a warm-up. `spread` is their interquartile range over that median."""

    seconds: float
    spread: float
    runs: int
    is_noisy: bool


@dataclass(frozen=True)
class Cost:
    """A model's size in bytes with its external weights, its nodes, and its latency on the target if it was timed."""

    size: int
    nodes: int
    latency: Latency | None = field(default=None, compare=False)


@dataclass(kw_only=True)
class Fixed:
    """The outcome of `--fix`. `path` is None when nothing was written."""

    path: str | None
    verdict: Verdict
    verified: bool
    changes: list[str] = field(default_factory=list)
    remaining: list[Finding] = field(default_factory=list)
    largest_error: float | None = None
    measured: Measured | None = None
    assumptions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)  # as in `Result`, for the check of the repair
    cost_before: Cost | None = None
    cost_after: Cost | None = None

    def __post_init__(self) -> None:
        self.model: ModelProto | None = None  # the repair, if it was asked for in memory; no part of a report


@dataclass(frozen=True, kw_only=True)
class NextStep:
    """One recommended step. `config` is TOML to add to the config file, before `command` is run."""

    kind: StepKind
    text: str
    command: str | None = None
    config: str | None = None


@dataclass(frozen=True, kw_only=True)
class Change:
    """One thing that differs from the base model. `before` is None if it is new, and `after` if it is gone."""

    name: str
    before: str | int | None
    after: str | int | None
    renamed_from: str | None = None


@dataclass(frozen=True, kw_only=True)
class OutputMovement:
    """How far one output moved from the base model's. The errors are None if its shape or its NaNs changed."""

    name: str
    relative: float | None
    absolute: float | None
    within_tolerance: bool


@dataclass(frozen=True, kw_only=True)
class Changes:
    """How `model` differs from `base`, an earlier version of it. Whatever did not change is left out."""

    model: str
    base: str
    identical: bool = False
    inputs: list[Change] = field(default_factory=list)
    outputs: list[Change] = field(default_factory=list)
    opsets: list[Change] = field(default_factory=list)
    operators: list[Change] = field(default_factory=list)
    parameters: Change | None = None
    file_size: Change | None = None
    moved: list[OutputMovement] = field(default_factory=list)
    new_findings: list[Finding] = field(default_factory=list)
    gone_findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what could not be compared, and why


@dataclass(kw_only=True)
class Result:
    """The answer for one model on one target. It always describes the original model.

    `ok` is true when the command line would exit 0 for this result. Unlike the verdict, it allows for accepted
    findings, for `fail-on`, and for a repair that was written.
    """

    model: str
    target: str
    runtime: str | None = None
    device: str | None = None
    verdict: Verdict = "unknown"
    evidence: Evidence = "rules"
    error: str | None = None
    shapes: list[dict[str, list[int]]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fixed: Fixed | None = None
    measured: Measured | None = None
    fallback: str | None = None  # why only the rules were used, although a probe was requested
    not_run: str | None = None  # why a runtime that builds models cannot run any
    unfinished: list[str] = field(default_factory=list)  # why each step that was requested did not complete
    source: str | None = None  # for an artifact, the model that it is made from
    rewrites: dict[str, int] = field(default_factory=dict)  # as recorded in the artifact, or in the written repair
    changes: Changes | None = None
    next: list[NextStep] = field(default_factory=list)
    ok: bool = False

    @property
    def errors(self) -> list[Finding]:
        """The findings of severity `error` that were not refuted, including those that the user accepted."""
        return [f for f in self.findings if f.severity == "error" and f.status != "refuted"]

    @property
    def outstanding(self) -> list[Finding]:
        """The findings of the model that the user now has: the repair if one was written, or else the original."""
        return self.fixed.remaining if self.fixed and self.fixed.path else self.findings
