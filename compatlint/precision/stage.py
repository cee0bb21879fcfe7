"""The FP16 stage of the pipeline: simulates a model for one target, and returns predictions and notes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from compatlint.budget import OutOfTimeError
from compatlint.errors import RuntimeUnavailableError
from compatlint.inputs.distributions import GIVEN
from compatlint.model import operators
from compatlint.model.graph import Node
from compatlint.model.identity import node_ref
from compatlint.model.shapes.plan import SizePlan
from compatlint.numerics import tolerances
from compatlint.precision.advice import advice, controls_of
from compatlint.precision.diagnosis import Diagnosis, diagnose
from compatlint.precision.half import LARGEST, OVERFLOWS_AT, Layers
from compatlint.precision.layernorm import layernorm_around
from compatlint.precision.measures import describe_failure, describe_outputs, describe_reading
from compatlint.precision.simulation import NotSimulatedError, Simulator
from compatlint.precision.suspects import Suspect, find_in_constants
from compatlint.predict.engine import Prediction
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import covers
from compatlint.reference.reference import Reference
from compatlint.results import Severity
from compatlint.targets import Target

_PRODUCTS = operators.PRODUCTS | {"Mul"}  # infinity times zero is NaN
_RULES = {"constant": "constant", "input": "overflow", "overflow": "overflow", "epsilon": "epsilon"}
_MESSAGES = {
    "constant": "A constant of magnitude {:.3g} is infinite in FP16, which ends at 65504",
    "input": "This {op} reads values of up to {:.3g}, and FP16 ends at 65504",
    "overflow": "This {op} gives values of up to {:.3g}, and FP16 ends at 65504",
    "epsilon": "An epsilon of {:.3g} is zero in FP16",
}
# Targets share a simulation, unless they differ in whether they obey the model's types.
_diagnoses: WeakKeyDictionary[Reference, dict[bool, Diagnosis]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Simulated:
    """What the simulation found. `unfinished` says why a simulation that was wanted could not be run."""

    predictions: list[Prediction]
    notes: list[str] = field(default_factory=list)
    unfinished: str | None = None


def simulate(plan: SizePlan, target: Target, reference: Reference | None) -> Simulated:
    """Simulates FP16 for one target. Without a reference, only the constants are checked."""
    writer = _Writer(Layers(plan.first, obeys_types=controls_of(target).obeys_types), target)
    suspects = find_in_constants(writer.layers)
    if not reference:
        note = "FP16 was not simulated, since nothing may be run: only the constants were checked."
        return Simulated(list(writer.unsimulated(suspects)), [note])
    try:
        diagnosis = _diagnosis(reference, writer, suspects)
    except (NotSimulatedError, RuntimeUnavailableError, OutOfTimeError) as error:
        reason = f"FP16 could not be simulated: {str(error) or 'the time budget ran out'}"
        warning = writer.prediction("not-simulated", "warning", None, f"{reason}. Only the constants were checked")
        return Simulated([*writer.unsimulated(suspects), warning], unfinished=reason)
    return Simulated(list(writer.predictions(diagnosis)), list(writer.notes(diagnosis)))


def _diagnosis(reference: Reference, writer: _Writer, suspects: list[Suspect]) -> Diagnosis:
    known, key = _diagnoses.setdefault(reference, {}), controls_of(writer.target).obeys_types
    if key not in known:
        if reference.problem:
            raise NotSimulatedError(reference.problem.reason)
        simulator = Simulator(reference, writer.layers, reference.options.tolerance or tolerances.FP16_RELATIVE_L2)
        known[key] = diagnose(simulator, suspects)
    return known[key]


@dataclass(frozen=True)
class _Writer:
    """Turns a diagnosis into findings and notes for one target."""

    layers: Layers
    target: Target

    def prediction(
        self, name: str, severity: Severity, node: Node | None, message: str, remedy: str = ""
    ) -> Prediction:
        rule = load_rulebook(self.target.backend.name).rules[f"onnx/fp16-{name}"].rule
        finding = rule.finding(
            severity=severity, effect=rule.effects_on(self.target.version)[0], message=message,
            node=node_ref(node, self.layers.shapes) if node else None,
            remedy=remedy or rule.remedy.strip(),
        )  # fmt: skip
        return Prediction(finding, rule, node)

    def unsimulated(self, suspects: list[Suspect]) -> Iterator[Prediction]:
        for suspect in suspects:
            yield self._of(suspect, suspect.kind == "constant" and suspect.node.op in _PRODUCTS, "")

    def predictions(self, diagnosis: Diagnosis) -> Iterator[Prediction]:
        for suspect in diagnosis.suspects:
            if suspect in diagnosis.harmful:
                yield self._of(suspect, True, "; the simulated outputs are wrong")
            elif suspect.node in self.layers.once:
                yield self._of(suspect, False, "; the simulated outputs were no worse for it")
            else:  # its branch may not have run
                yield from self.unsimulated([suspect])
        if drift := diagnosis.drift:
            message = f"In the simulation, FP16's error starts to grow here. {describe_failure(*drift.run.worst)}"
            if drift.is_doubtful:
                message += "; --inputs shows whether real data does that too"
            yield self.prediction("drift", "warning" if drift.is_doubtful else "error", drift.node, message)
        if cure := diagnosis.cure:
            left = describe_reading(cure.worst)
            message = (
                f"With {len(cure.layers)} of {len(self.layers.all)} layers in FP32, {left}; "
                f"{'this set is minimal' if cure.is_minimal else 'a smaller set may work'}"
            )
            flags = advice(cure.layers, self.layers, controls_of(self.target))
            yield self.prediction("keep-in-fp32", "note", None, message, flags)

    def notes(self, diagnosis: Diagnosis) -> Iterator[str]:
        inputs = "the given inputs" if diagnosis.runs[0].sample.distribution is GIVEN else "generated inputs"
        yield f"FP16 was not run: this is a simulation, on {inputs}."
        yield from describe_outputs(diagnosis.runs)
        peaks = [(peak, value) for run in diagnosis.runs for value, peak in run.peaks.items() if peak < OVERFLOWS_AT]
        peaks = [
            (peak, value)
            for peak, value in peaks
            if not value.producer or value.producer.op not in operators.DATA_MOVEMENT
        ]
        peak, value = max(peaks, key=lambda pair: pair[0], default=(0, None))
        if value and peak > 0 and not any(suspect.kind in ("input", "overflow") for suspect in diagnosis.harmful):
            room = f"{LARGEST / peak:,.{int(peak > LARGEST / 10)}f}"
            yield f"FP16 headroom: {room} times. The largest value that fits is {peak:.5g}, in {value.name!r}."
        if diagnosis.on_a_guess:
            sample, first = diagnosis.on_a_guess
            yield (
                f"If the model is meant for {sample.distribution.name}, it overflows: {first.size:.3g} at "
                f"{first.node.op} node {first.node.name or first.node.path!r}. --inputs shows whether it is."
            )

    def _of(self, suspect: Suspect, is_error: bool, outcome: str) -> Prediction:
        node, name = suspect.node, _RULES[suspect.kind]
        has_layernorm = covers(
            load_rulebook(self.target.backend.name).supported.get("LayerNormalization", []), self.target.version
        )
        if has_layernorm and layernorm_around(node, self.layers.shapes):
            name = "unfused-layernorm"
        message = _MESSAGES[suspect.kind].format(suspect.size, op=node.op) + outcome
        return self.prediction(name, "error" if is_error else "warning", node, message)
