import itertools
from collections import defaultdict

import pytest
from packaging.version import Version

from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.predict.builtin_terms import BUILT_IN
from compatlint.predict.engine import Predictor
from compatlint.predict.evaluation import Evaluation
from compatlint.predict.expression import UnknownError
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.screening import SIGNATURE_TERMS, NeedsNodeError, SignatureEvaluation, signature
from compatlint.predict.watched_version import WatchedVersion

SIMILAR = """(float[N,4] x, float[4] v, int64[2,4] i) => (a) <float[4] w> {
    k = Constant<value = float[4] {1,2,3,4}>()  l = Constant<value = float[1] {1}>()  m = Constant<value_int = 1>()
    a = Add(x, v)  b = Add(x, w)  c = Add(x, k)  d = Add(x, x)  e = Add(i, i)  f = Add(a, b)
    g = Softmax<axis=0>(x)  h = Softmax<axis=-1>(x)  j = Softmax(x)  n = Clip(x, , w)  o = Clip(x, w) }"""


def test_nodes_with_one_signature_answer_its_terms_alike(model):
    plan = plan_sizes(load(model(SIMILAR)), Options(), {})
    screen = SignatureEvaluation(Evaluation(plan, plan.first, WatchedVersion(Version("4.10")), {}, {}))
    answers = defaultdict(set)
    for node, name, given in itertools.product(
        plan.model.nodes, {*SIGNATURE_TERMS, "parent"} - {"since", "before"}, [(), (0,), (1,), ("axis",), ("value",)]
    ):
        if len(given) in BUILT_IN[name]:
            try:
                answer = repr(screen.subject(node).term(name, given))
            except (UnknownError, NeedsNodeError) as error:
                answer = type(error)
            answers[signature(node, plan.first), name, given].add(answer)
    assert len({key for key, _, _ in answers}) == len(plan.model.nodes) - 2  # k and l share one, and so do d and f
    assert [key for key, found in answers.items() if len(found) > 1] == []


# Each pair of Neg or Relu has one signature, and differs in what is folded, in being an output, or in its parent.
FOLDED_IN_PART = """(float[N,4] x, float[1] v, bool c) => (y, z) <float[1] w, int64[1] first = {0}> {
    a = Relu(v)  b = Relu(w)  d = Abs(w)  e = Abs(v)  f = Neg(d)  g = Neg(e)  h = Relu(f)  i = Relu(g)
    s = Shape(x)  n = Gather(s, first)  m = Cast<to=1>(n)  j = Add(m, h)  k = Add(a, i)  l = Add(j, b)
    o = If(c) <then_branch = t () => (float[1] p) { p = Neg(d) }, else_branch = u () => (float[1] q) { q = Neg(e) }>
    r = Sum(k, l, o)  y = Add(x, r)  z = Neg(d) }"""


@pytest.mark.parametrize("target", ["opencv@4.6", "opencv@4.10", "barracuda@3.0"])
def test_screening_changes_no_finding(model, monkeypatch, target):
    runtime, version = target.split("@")
    plan, book = plan_sizes(load(model(FOLDED_IN_PART)), Options(), {}), load_rulebook(runtime)
    screened = [prediction.finding for prediction in Predictor(book, Version(version), plan)]
    monkeypatch.setattr(SignatureEvaluation, "classes", lambda _: {})
    assert screened == [prediction.finding for prediction in Predictor(book, Version(version), plan)]
    assert screened


@pytest.mark.parametrize("folded", ['op == "Abs" and all_const', 'op == "Abs" and literal(0) and size(0) == 1'])
def test_nodes_with_one_signature_are_told_apart_by_their_folded_inputs(model, tmp_path, folded):
    """Only the first of the two definitions can be answered for a whole class."""
    (tmp_path / "terms.yaml").write_text(f"runtime: onnxruntime\nterms: {{folded: {{doc: D, is: '{folded}'}}}}")
    rule = "id: onnxruntime/ours\ntitle: T\nops: [Neg]\nwhen: not const(0)\neffect: load\nwhy: W\nremedy: R\n"
    (tmp_path / "rule.yaml").write_text(rule)
    plan = plan_sizes(load(model(FOLDED_IN_PART)), Options(), {})
    predictor = Predictor(load_rulebook("onnxruntime", (tmp_path,)), Version("1.20"), plan)
    assert [p.node.writes[0].name for p in predictor if p.rule.id == "onnxruntime/ours"] == ["g", "q"]


def test_no_answer_is_shared_where_the_sizes_decide_what_is_folded(model, tmp_path):
    (tmp_path / "terms.yaml").write_text(
        "runtime: onnxruntime\nterms: {folded: {doc: D, is: 'op == \"Abs\" and shape(0)[0] == 1'}}"
    )
    rule = "id: onnxruntime/ours\ntitle: T\nops: [Neg]\nwhen: not const(0)\neffect: load\nwhy: W\nremedy: R\n"
    (tmp_path / "rule.yaml").write_text(rule)
    plan = plan_sizes(load(model("(float[N,4] x) => (y) { a = Abs(x)  y = Neg(a) }")), Options(), {})
    (prediction,) = Predictor(load_rulebook("onnxruntime", (tmp_path,)), Version("1.20"), plan)
    assert prediction.finding.node.signature == "float32[2,4] -> float32[2,4]"
