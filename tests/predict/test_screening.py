import itertools
from collections import defaultdict

from packaging.version import Version

from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.predict.builtin_terms import BUILT_IN
from compatlint.predict.expression import UnknownError
from compatlint.predict.screening import SIGNATURE_TERMS, NeedsNodeError, SignatureEvaluation, signature
from compatlint.predict.watched_version import WatchedVersion

SIMILAR = """(float[N,4] x, float[4] v, int64[2,4] i) => (a) <float[4] w> {
    k = Constant<value = float[4] {1,2,3,4}>()  l = Constant<value = int64[1] {1}>()  m = Constant<value_int = 1>()
    a = Add(x, v)  b = Add(x, w)  c = Add(x, k)  d = Add(x, x)  e = Add(i, i)  f = Add(a, b)
    g = Softmax<axis=0>(x)  h = Softmax<axis=-1>(x)  j = Softmax(x)  n = Clip(x, , w)  o = Clip(x, w) }"""


def test_nodes_with_one_signature_answer_its_terms_alike(model):
    plan = plan_sizes(load(model(SIMILAR)), Options(), {})
    screen = SignatureEvaluation(plan, plan.first, WatchedVersion(Version("4.10")), {}, {})
    answers = defaultdict(set)
    for node, name, given in itertools.product(
        plan.model.nodes, SIGNATURE_TERMS - {"since", "before"}, [(), (0,), (1,), ("axis",), ("value",)]
    ):
        if len(given) in BUILT_IN[name]:
            try:
                answer = repr(screen.subject(node).term(name, given))
            except (UnknownError, NeedsNodeError) as error:
                answer = type(error)
            answers[signature(node, plan.first), name, given].add(answer)
    assert len({key for key, _, _ in answers}) == len(plan.model.nodes) - 2  # k and l share one, and so do d and f
    assert [key for key, found in answers.items() if len(found) > 1] == []
