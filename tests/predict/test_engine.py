import contextlib
import itertools

import pytest
from packaging.version import Version

import compatlint
from compatlint import UsageError
from compatlint.inputs.sizes.choose import plan_sizes
from compatlint.model.io.load import load
from compatlint.options import Options
from compatlint.predict.builtin_terms import BUILT_IN
from compatlint.predict.engine import Predictor
from compatlint.predict.evaluation import Evaluation
from compatlint.predict.expression import UnknownError
from compatlint.predict.rulebook import load_rulebook
from compatlint.predict.schema import covers
from compatlint.predict.watched_version import WatchedVersion
from compatlint.targets import find_backend

RULE = """\
id: opencv/no-big-relu
title: Relu is tröp large
versions: ">=4.8"
ops: [Relu]
when: size(0) > 10
effect: wrong
message: "Relu has {size(0)} elements"
why: It is our policy.
remedy: Make it smaller.
"""
RELU = "(float[4,6] x) => (y) { [act] y = Relu(x) }"


@pytest.fixture
def lint(tmp_path, model):
    def run(rule, graph=RELU, target="opencv@4.10"):
        (tmp_path / "mine").mkdir(exist_ok=True)
        (tmp_path / "mine" / "rule.yaml").write_bytes(rule.encode())
        return compatlint.check(model(graph), target, probe="never", rules=["mine"])[0]

    return run


@pytest.mark.parametrize("saved", [RULE, "\ufeff" + RULE.replace("\n", "  \r\n")], ids=["clean", "windows"])
def test_a_users_rule_applies_within_its_versions(saved, lint):
    (finding,) = lint(saved).findings
    assert (finding.rule, finding.message, finding.node.name) == ("opencv/no-big-relu", "Relu has 24 elements", "act")
    assert lint(saved, target="opencv@4.7").findings == []


@pytest.mark.parametrize(
    ("before", "after", "complaint"),
    [
        ("when:", "whne:", r"rule.yaml:5: .*Did you mean 'when'"),
        ("size(0) > 10", "sise(0) > 10", r"rule.yaml:5: .*Did you mean 'size'"),
        ("effect: wrong", "effect: bad", r"rule.yaml:6: effect"),
        ('">=4.8"', "after 4.8", r"rule.yaml:3: .*not a range"),
        ("[Relu]", "[relu]", r"rule.yaml:4: .*Did you mean 'Relu'"),
        ("[Relu]", "[Relu", r"rule.yaml:\d: "),
        ("why:", "fix: fold-constant\nwhy:", r"rule.yaml:8: .*'fold-constants'"),
        ("opencv/", "opnecv/", r"rule.yaml:1: .*Did you mean 'opencv'"),
        ("title:", "format: 2\ntitle:", r"rule.yaml:2: .*upgrade"),
    ],
)
def test_a_mistake_in_a_rule_names_the_line(before, after, complaint, lint):
    with pytest.raises(UsageError, match=complaint):
        lint(RULE.replace(before, after))


def test_an_undecidable_rule_warns_and_says_what_is_unknown(lint):
    result = lint(
        RULE, "(float[4,6] x) => (float[A,B] y) { n = NonZero(x) f = Cast<to=1>(n) y = Relu(f) }", "opencv@5.1"
    )
    (finding,) = result.findings
    assert (result.verdict, finding.severity) == ("compatible", "warning")
    assert "the size of 'f' is unknown" in finding.message


def test_rules_see_into_subgraphs(lint):
    graph = """(float[4,6] x, bool c) => (float[4,6] y) {
        y = If(c) <then_branch = a () => (p) { n = Neg(x) p = Relu(n) }, else_branch = b () => (q) { q = Neg(x) }> }"""
    assert [f.node.path for f in lint(RULE, graph, "opencv@5.1").findings] == ["0/then_branch/1"]


def test_what_the_importer_folds_is_no_fault_however_long_the_chain(model, check):
    chain = " ".join(f"c{k + 1} = Add(c{k}, zero)" for k in range(3000))
    constants = "int64[2] c0 = {6,4}, int64[2] zero = {0,0}"
    graph = f"(float[4,6] x) => (float[A,B] y) <{constants}> {{ {chain} y = Reshape(x, c3000) }}"
    assert check(model(graph), probe="never").findings == []


def test_a_finding_says_where_it_goes_away(example, model, check):
    assert check(example("dynamic-batch"), probe="never").findings[0].fixed_in == "opencv@5.0"
    split = model("(float[4,6] x) => (a, b) { a, b = Split(x) }")
    assert check(split, "barracuda@3.0", probe="auto").errors[0].fixed_in == "sentis@2.6"


def test_a_fingerprint_survives_retraining_and_renumbering(model, check):
    pool = "MaxPool<kernel_shape=[2,2], dilations=[2,2]>"
    before = model(f"(float[1,4,8,8] x) => (y) {{ [node_1] y = {pool}(x) }}", "before.onnx")
    after = model(f"(float[1,4,8,8] x) => (y) <float w> {{ m = Mul(x, w) [node_2] y = {pool}(m) }}", "after.onnx")
    assert len({check(path, probe="never").findings[0].fingerprint for path in (before, after)}) == 1


@pytest.mark.parametrize(
    ("target", "name", "note"),
    [
        ("OpenCV@Ubuntu-24.04", "opencv@4.6.0", None),
        ("opencv@9.9", "opencv@9.9", "those of 5.1 stand in"),
        ("tensorrt@jetpack-6.0", "tensorrt@8.6", None),
        ("barracuda", "barracuda@3.0", "pin it with --target barracuda@3.0"),
    ],
)
def test_the_report_says_which_version_a_target_means(target, name, note, example, check):
    result = check(example("clean"), target, probe="never")
    assert result.target == name
    assert (note in " ".join(result.notes)) if note else not result.notes


@pytest.mark.parametrize("target", ["opnecv", "opencv@ubuntu-24.4", "opencv@3.4", "opencv@"])
def test_an_unknown_target_is_refused(target, example):
    with pytest.raises(UsageError):
        compatlint.check(example("clean"), target)


def test_a_fact_that_is_not_verified_on_a_version_only_warns(model, check, tmp_path):
    keys = 'id: tensorrt/mine\ntitle: T\nwhy: W.\nremedy: R.\neffect: load\nops: [Relu]\nunverified: ">=11"'
    (tmp_path / "mine.yaml").write_text(keys)
    path = model("(float[1,4,8,8] x) => (y) { y = Relu(x) }")
    results = [check(path, f"tensorrt@{version}", probe="never", rules=[tmp_path]) for version in ("10.1", "11.1")]
    assert [result.findings[0].severity for result in results] == ["error", "warning"]


def test_dynamic_dims_on_tensorrt_give_a_quoted_command(model, check):
    result = check(
        model("(float[N,4] x) => (y) { y = Relu(x) }", "a b.onnx"), "tensorrt@10.3", probe="never", dims={"N": "1..8"}
    )
    assert result.verdict == "compatible"
    assert "a b.engine' --minShapes=x:1x4 --optShapes=x:8x4 --maxShapes=x:8x4" in result.findings[0].remedy


DYNAMIC = """(float[N,4,H,6] x) => (y) <int64[1] a = {0}, int64[1] b = {1}, int64[1] m = {-1}, float[6] c> {
    s = Shape(x) n = Slice(s, a, b) t = Concat<axis=0>(n, m)
    v = Identity(c) p = Add(x, v) e = Erf(p) y = Reshape(e, t) }"""


def test_a_term_whose_answer_changes_with_the_sizes_says_that_it_read_them(model):
    """Otherwise its rule would be tried at the first sizes only."""
    plan = plan_sizes(load(model(DYNAMIC)), Options(), {})
    version, varying = WatchedVersion(Version("4.10")), set()
    arguments = [(), (0,), (1,), ("x",), ("y",), ("max",)]
    for node, name, given in itertools.product(plan.model.nodes, BUILT_IN, arguments):
        answers, evaluations = set(), [Evaluation(plan, shapes, version, {}, {}) for shapes in plan.tried]
        for evaluation in evaluations if len(given) in BUILT_IN[name] else ():
            with contextlib.suppress(UnknownError):
                answers.add(repr(evaluation.subject(node).term(name, given)))
        if len(answers) > 1:
            varying.add(name)
            assert evaluations[0].has_read_sizes, name
    assert {"shape", "value", "out_shape", "shape_of"} <= varying


def test_a_predictor_that_moves_through_the_versions_answers_as_a_new_one(model):
    plan, book = plan_sizes(load(model(DYNAMIC)), Options(), {}), load_rulebook("opencv")
    moving, answers = Predictor(book, Version("4.5.4"), plan), set()
    for release in find_backend("opencv").releases:
        moving.move_to(release.number)
        findings = [prediction.finding for prediction in moving.predict()]
        assert findings == [prediction.finding for prediction in Predictor(book, release.number, plan).predict()]
        answers.add(repr(findings))
    assert len(answers) > 3


def test_a_remembered_answer_is_dropped_when_a_term_that_it_used_changes_with_the_version(model, tmp_path):
    """The second rule gets the term's answer from the cache, and must still inherit its dependence."""
    (tmp_path / "terms.yaml").write_text('runtime: opencv\nterms: {old: {doc: D, is: rank(0) > 0 and before("4.8")}}')
    for name in ("first", "second"):
        rule = f"id: opencv/{name}\ntitle: T\nops: [Erf]\nwhen: old\neffect: load\nwhy: W\nremedy: R\n"
        (tmp_path / f"{name}.yaml").write_text(rule)
    plan = plan_sizes(load(model(DYNAMIC)), Options(), {})
    (node,) = (node for node in plan.model.nodes if node.op == "Erf")
    predictor = Predictor(load_rulebook("opencv", (tmp_path,)), Version("4.6"), plan)
    for version, expected in [("4.6", True), ("4.7", True), ("4.8", False), ("4.9", False), ("4.6", True)]:
        predictor.move_to(Version(version))
        assert [predictor.may_apply(f"opencv/{name}", node) for name in ("first", "second")] == [expected] * 2


def test_a_fault_stays_on_each_version_that_lies_in_the_ranges_which_its_rule_tested(model):
    plan, book = plan_sizes(load(model(DYNAMIC)), Options(), {}), load_rulebook("opencv")
    found = {each.number: Predictor(book, each.number, plan).predict() for each in find_backend("opencv").releases}
    alike = [
        (prediction, other)
        for version, other in itertools.permutations(found, 2)
        for prediction in found[version]
        if all(covers(each, version) == covers(each, other) for each in prediction.version_ranges)
    ]
    assert alike
    for prediction, other in alike:
        assert Predictor(book, other, plan).may_apply(prediction.rule.id, prediction.node)


def test_a_vector_is_followed_along_a_chain_of_any_length(model, check):
    chain = " ".join(f"v{k + 1} = Relu(v{k})" for k in range(2000))
    graph = f"(float[2,2] x, float[4] z) => (y) <int64[1] s = {{4}}> {{ v0 = Reshape(x, s) {chain} y = Add(v2000, z) }}"
    assert [finding.rule for finding in check(model(graph), "opencv@4.10").errors] == ["opencv/vector-as-column"]


def test_a_range_whose_limit_is_a_vector_of_one_is_valid(model, check):
    graph = """(float[4] x) => (float[4] y) <int64 a = {0}, int64 b = {1}> {
        n = Shape(x) r = Range(a, n, b) f = Cast<to=1>(r) y = Add(x, f) }"""
    assert check(model(graph), "opencv@5.1").verdict == "compatible"


def test_a_users_rule_keeps_its_id_when_a_release_brings_one_of_that_name(model, tmp_path):
    rule = "id: opencv/pool-dilations\ntitle: Ours\nops: [Relu]\neffect: wrong\nwhy: W\nremedy: R\n"
    (tmp_path / "ours.yaml").write_text(rule)
    path = model("(float[1,2,8,8] x) => (y) { r = Relu(x) y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(r) }")
    (result,) = compatlint.check(path, "opencv@4.10", probe="never", rules=[tmp_path])
    assert [finding.node.op for finding in result.findings] == ["Relu", "MaxPool"]
    (tmp_path / "copy.yaml").write_text(rule)
    with pytest.raises(compatlint.UsageError, match="is taken"):
        compatlint.check(path, "opencv@4.10", probe="never", rules=[tmp_path])


@pytest.mark.parametrize(("severity", "effect"), [("", "load"), ("severity: warning\n", "wrong")])
def test_a_warning_names_the_effect_that_would_go_unnoticed(severity, effect, lint):
    (finding,) = lint(RULE.replace("effect: wrong\n", f"effect: [load, wrong]\n{severity}")).findings
    assert finding.effect == effect
