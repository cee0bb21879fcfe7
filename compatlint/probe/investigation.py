"""The whole probe of one model on one runtime: run it, test each prediction, then search what is left."""

from __future__ import annotations

import re
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from compatlint.model.graph import Node
from compatlint.model.identity import node_ref
from compatlint.predict.engine import Prediction
from compatlint.predict.rulebook import Rulebook
from compatlint.probe.bench import Bench, Outcome
from compatlint.probe.cut import Cutter, Specimen, whole_model
from compatlint.probe.repro import write_repro
from compatlint.probe.search import Culprit, Search
from compatlint.probe.storage import embeddable_parts, failure_from_storage
from compatlint.progress import Progress
from compatlint.results import Evidence, Finding
from compatlint.runtimes.worker import Failure
from compatlint.targets import Target

_MAX_TESTS_PER_RULE = 100
_MAX_SEARCHES = 40
_PARALLEL_BYTES = 1 << 30  # a larger model is not held in two processes at once
_VERBS = {
    "load": "does not load",
    "run": "fails to run",
    "wrong": "gives wrong values",
    "crash": "crashes the runtime",
    "timeout": "hangs the runtime",
}


class Investigation:
    """Updates the predictions' findings in place, and collects new ones in `discovered`."""

    def __init__(
        self, bench: Bench, target: Target, book: Rulebook, predictions: list[Prediction], progress: Progress
    ) -> None:
        self.bench, self.reference, self.target, self.book = bench, bench.reference, target, book
        self.progress = progress
        self.advice = [p for p in predictions if p.finding.effect == "usage"]
        self.faults = [p for p in predictions if p.finding.effect != "usage" and p.finding.severity != "note"]
        self.discovered: list[Finding] = []
        self.notes: list[str] = []
        self.undecided: str | None = None
        self.whole = Outcome()

    @property
    def evidence(self) -> Evidence:
        return "executed" if self.bench.executes and not self.reference.problem else "built"

    def run(self) -> None:
        self.whole = self._run_whole()
        failure = self.whole.failure
        if self.reference.bad_inputs and not (failure and failure.stage == "load"):
            self.undecided = f"{self.reference.problem}; give sizes with --shape, or real inputs with --inputs"
        elif not failure:
            self._settle_passing()
        else:
            self._explain(failure)
        if self.reference.problem and self.bench.executes and not self.undecided and not failure:
            self.notes.append(f"Values were not compared: {self.reference.problem}.")

    def _run_whole(self) -> Outcome:
        self.progress("status", "running the model")
        if not self.bench.executes:
            return self.bench.attempt(whole_model(self.reference))
        specimen, first = whole_model(self.reference), None
        feeds = list(specimen.feeds)
        if self.reference.model.size < _PARALLEL_BYTES:
            # The target runs meanwhile, on the bet that the reference accepts the first inputs.
            threads = ThreadPoolExecutor(1)
            pending = threads.submit(self.bench.ask, specimen, None)
            threads.shutdown(wait=False)
            self.reference.run()
            first = pending.result()
        self.reference.run()
        specimen = whole_model(self.reference)
        return self.bench.attempt(specimen, first if specimen.feeds == feeds else None)

    def _settle_passing(self) -> None:
        for prediction in self.faults:
            self._refute(prediction)
        specimen = whole_model(self.reference)
        needed = {}
        for aid in self.whole.aids:
            without = self.bench.attempt_with(specimen, [other for other in self.whole.aids if other != aid])
            if without.failure:
                needed[aid] = self.bench.words(without.failure)
        predicted = {prediction.rule.workaround for prediction in self.advice}
        for prediction in self.advice:
            if prediction.rule.workaround and (self.evidence == "executed" or prediction.rule.workaround in needed):
                prediction.finding.observed = needed.get(prediction.rule.workaround)
                prediction.finding.status = "confirmed" if prediction.finding.observed else "refuted"
        for loaded in self.book.rules.values():
            rule = loaded.rule
            if rule.workaround in needed and rule.workaround not in predicted:
                self.discovered.append(
                    Finding(rule=rule.id, severity="warning", effect="usage", status="confirmed", title=rule.title,
                            message=rule.title, remedy=rule.remedy.strip(), observed=needed[rule.workaround])
                )  # fmt: skip

    def _refute(self, prediction: Prediction) -> None:
        finding = prediction.finding
        is_untested = self.evidence != "executed" if finding.effect == "wrong" else not self.reference.trials
        if finding.status != "predicted" or (is_untested and finding.effect != "load"):
            return
        if prediction.rule.intermittent:
            finding.severity = "warning"
            finding.message += "; this run was right, but the fault comes and goes"
        else:
            finding.status = "refuted"

    def _explain(self, failure: Failure) -> None:
        self.reference.run()
        self.search = Search(self.bench, Cutter(self.reference))
        is_storage_fault = self._test_storage()
        # Every cut must then embed its weights, or it fails for the same reason.
        parts = embeddable_parts(self.search.cutter) if is_storage_fault else [self.search.scope]
        self._set_aside(set(self.search.scope).difference(*parts))
        self._test_each_prediction()
        has_changed = is_storage_fault or bool(self.search.cutter.removed)
        is_clear = True
        for part in parts:
            self.search.scope = part
            is_clear &= self._search_the_rest(None if has_changed else self.whole)
        for prediction in self.faults if is_clear else ():
            is_removed = prediction.node and prediction.node.top in self.search.cutter.removed
            if not is_removed and prediction.rule.scope != "storage":  # cuts embed their weights
                self._refute(prediction)
        findings = [p.finding for p in self.faults] + self.discovered
        if any(f.status == "confirmed" and f.severity == "error" for f in findings):
            return
        if is_clear and self.notes:  # rounding was all there was
            self.whole = Outcome(None, self.whole.aids)
            return
        suspects = [p for p in self.faults if p.finding.status == "predicted" and _matches(p, failure)]
        if suspect := next((p for p in suspects if not p.node), None):
            self._confirm(suspect, failure)
        else:
            self._discover(None, [], failure)

    def _test_storage(self) -> bool:
        stored = next((p for p in self.faults if p.rule.scope == "storage"), None)
        failure = failure_from_storage(self.search, self.whole) if stored else None
        if stored and failure:
            self._confirm(stored, failure, whole_model(self.reference))
        return failure is not None

    def _set_aside(self, oversized: set[Node]) -> None:
        self.search.cutter.removed |= oversized
        for node in sorted(oversized, key=lambda node: node.order):
            self.notes.append(f"{node.op} node {node.name or node.path!r} was not run: its weights are too large.")

    def _test_each_prediction(self) -> None:
        by_node: dict[Node, list[Prediction]] = defaultdict(list)
        for prediction in self.faults:
            if prediction.node and prediction.node.top not in self.search.cutter.removed:
                by_node[prediction.node.top].append(prediction)
        confirmed: Counter[str] = Counter()
        for count, (node, predictions) in enumerate(by_node.items(), 1):
            self.progress("status", f"testing finding {count} of {len(by_node)}")
            if all(confirmed[p.rule.id] >= _MAX_TESTS_PER_RULE for p in predictions):
                self.search.cutter.removed.add(node)
                continue
            specimen = self.search.cutter.cut([node])
            failure = self.bench.attempt(specimen).failure if specimen else None
            # A node that fails on its own in another way than predicted may only be failing for being cut out.
            shown = [p for p in predictions if failure and _matches(p, failure) and not p.doubt]
            if failure and shown:
                prediction = min(shown, key=lambda p: (not p.rule.error_pattern, p.node is not node))
                self._confirm(prediction, failure, specimen)
                confirmed[prediction.rule.id] += 1
                self.search.cutter.removed.add(node)

    def _search_the_rest(self, outcome: Outcome | None) -> bool:
        """True once the model passes without the nodes that are known to fail."""
        deadline = time.monotonic() + 2 * self.bench.options.timeout
        for _ in range(_MAX_SEARCHES):
            if not self.search.remaining():
                return True
            outcome = outcome or self.search.test(self.search.remaining())
            if outcome is None or (self.reference.problem and outcome.failure and outcome.failure.stage != "load"):
                return False
            if not outcome.failure:
                return True
            if time.monotonic() > deadline:
                break
            self.progress("status", f"searching for the node that {_VERBS[outcome.failure.effect]}")
            culprit = self.search.locate(outcome)
            if culprit is None:
                return False
            self._record(culprit)
            for lookalike in self.search.lookalikes(culprit):
                self._record(lookalike)
                if time.monotonic() > deadline:
                    break
            outcome = None
        self.notes.append("The search for further faults stopped early; fix these and check again.")
        return False

    def _record(self, culprit: Culprit) -> None:
        failure, cutter = culprit.outcome.failure, self.search.cutter
        assert failure
        suspects = [
            p for p in self.faults if p.node and p.node.top in culprit.window and p.finding.status == "predicted"
        ]
        suspects.sort(key=lambda p: (not _matches(p, failure), p.node is not culprit.node))
        specimen = cutter.cut(culprit.window) if self.bench.options.repro else None
        blamed = culprit.node
        if culprit.is_rounding:
            blamed = culprit.window[-1]
            self.notes.append(f"{blamed.op} node {blamed.name or blamed.path!r} differs only by rounding or in ties.")
        elif suspects and suspects[0].node and (len(culprit.window) < 8 or _matches(suspects[0], failure)):
            blamed = suspects[0].node.top
            self._confirm(suspects[0], failure, specimen)
        elif general := [
            p for p in self.faults if p.rule.scope == "model" and p.rule.error_pattern and _matches(p, failure)
        ]:
            self._confirm(general[0], failure, specimen)
        elif not self._may_follow_from_cutting(culprit):
            self._discover(culprit.node, culprit.window, failure, specimen)
        cutter.removed.add(blamed)

    def _may_follow_from_cutting(self, culprit: Culprit) -> bool:
        """Runtimes treat a model's inputs differently from inner values, unless they are plain float tensors."""
        cutter, plan = self.search.cutter, self.reference.plan
        read = (value for node in cutter.with_constants(culprit.window) for value in node.reads)
        for value in (value for value in read if value.producer in cutter.removed):
            known = plan.first.type(value)
            if (
                value in cutter.static
                or known.dtype != 1
                or len(known.shape or ()) < 2
                or any(plan.dynamic_axes(value) or ())
            ):
                return True
        return False

    def _confirm(self, prediction: Prediction, failure: Failure, specimen: Specimen | None = None) -> None:
        finding = prediction.finding
        finding.status, finding.severity, finding.effect = "confirmed", "error", failure.effect
        finding.observed = self.bench.words(failure)
        if prediction.doubt:
            finding.message = finding.title
        if failure.trial:
            finding.message += f" ({finding.observed.partition(': ')[0].replace(', but at', ', not at')})"
        self._keep_repro(finding, specimen)

    def _discover(
        self, node: Node | None, window: list[Node], failure: Failure, specimen: Specimen | None = None
    ) -> None:
        rule = self.book.rules[f"{self.target.backend.name}/unpredicted"].rule
        shapes = self.reference.plan.first
        together = [other for other in window if other is not node] if len(window) < 8 else []
        subject = node.op if node else "The model"
        if together:
            subject += f" next to {', '.join(other.op for other in together)}"
        finding = Finding(
            rule=rule.id,
            severity="error",
            effect=failure.effect,
            status="confirmed",
            node=node_ref(node, shapes) if node else None,
            message=f"{subject} {_VERBS[failure.effect]}",
            title=rule.title,
            remedy=rule.remedy.strip(),
            observed=self.bench.words(failure),
            related=[node_ref(other, shapes) for other in together],
        )
        self.discovered.append(finding)
        self._keep_repro(finding, specimen if node else whole_model(self.reference))

    def _keep_repro(self, finding: Finding, specimen: Specimen | None) -> None:
        if self.bench.options.repro and specimen:
            finding.repro = str(write_repro(self.bench.options.repro, self.reference, self.target, finding, specimen))


def _matches(prediction: Prediction, failure: Failure) -> bool:
    if prediction.rule.error_pattern:
        return re.search(prediction.rule.error_pattern, failure.words) is not None
    return (prediction.finding.effect == "load") == (failure.effect == "load")
