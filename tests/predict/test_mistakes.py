"""Conditions that are mistyped or run away."""

import pytest

import compatlint
from compatlint import UsageError
from compatlint.predict.rulebook import load_rulebook

RULE = "id: opencv/mine\ntitle: Mine\nwhy: Because.\nremedy: Do not.\neffect: wrong\nops: [Relu]\nwhen: |\n  {}\n"
TERMS = "runtime: opencv\nterms:\n  first: {{doc: d, is: '{0}(1)'}}\n  {0}: {{doc: d, args: [x], is: '{1}'}}\n"
RELU = "(float[4,6] x) => (y) { y = Relu(x) }"


@pytest.fixture
def write(tmp_path):
    def write_rule(when, body="x", term="own"):
        (folder := tmp_path / "mine").mkdir()
        (folder / "rule.yaml").write_text(RULE.format(when))
        (folder / "terms.yaml").write_text(TERMS.format(term, body))
        return (folder,)

    return write_rule


@pytest.fixture
def lint(write, model):
    return lambda *rule, graph=RELU: (
        compatlint.check(model(graph), "opencv@4.10", probe="never", rules=write(*rule))[0].findings
    )


@pytest.mark.parametrize(
    "when",
    [
        "shape(0) > 3", "value(1) > 0", "shape(0) == 3", "dtype(0) == 1", "rank(0) in ['4']", "3 in dtype(0)",
        "len(rank(0)) > 1", "rank(0)[0]", "rank(0)[1:]", "shape(0)['a']", "shape(0) + 1", "shape(0) * 2", "-op",
        "any(d > 1 for d in rank(0))", "any(d > 'a' for d in shape(0))", "[d for d in shape(0) if len(d)]",
        "since(4.7)", "shape('x')", "rank(0).op", "producer(0) > 1", "producer(0).shape(0) < 2", "consumers.op",
        "zoom > 1", "size(0) > 1 or 0 < shape(0) < 3", "max(rank(0))", "len()", "sum(model_inputs)",
    ],
)  # fmt: skip
def test_a_type_error_is_refused_with_its_line(when, write):
    with pytest.raises(UsageError, match=r"rule.yaml:7: when: `"):
        load_rulebook("opencv", write(when))


@pytest.mark.parametrize(
    "when",
    [
        "attr('axis') > 3", "attr('pads')[9] + 1 > attr('a')", "max(attr('pads', [0])) > 1", "producer(0) == 'Conv'",
        "consumers == ['Mul']", "producer(0) in ['Conv']", "slots('Conv')", "shape(0) > [1, 2]", "op < 'M'",
        "'int' in dtype(0)", "shape(0)[7] // (rank(0) - 1) % 2", "int(split(op, '.')[0]) > 1", "attr('a') == None",
        "(shape(0) if given(0) else 3) > 2", "(attr('pads') or [0])[0] > 1", "sum(body_shapes('body'), [])[0] > 1",
        "[op, rank(0)] == ['Relu', 2]", "own(1) > 1 and own('a') > 'a'", "any(rank > 1 for rank in shape(0))",
        "given(0) + given(1) > 1", "shape(0)[:attr('axis')] != []", "max([] + shape(0)) > 1", "value(1)[0] == 'a'",
        "any(c in 'aeiou' for c in op)", "[[1]] < attr('a')", "shape(0)[None:2]",
    ],
)  # fmt: skip
def test_what_works_on_some_node_is_accepted(when, write):
    assert "opencv/mine" in load_rulebook("opencv", write(when)).rules


def test_a_type_error_in_a_term_is_reported_there(write):
    with pytest.raises(UsageError, match=r"terms.yaml:4: is: `shape\(0\) > 3` .* a list of numbers and a number"):
        load_rulebook("opencv", write("first", "shape(0) > 3"))


def test_a_term_takes_nested_lists(lint):
    assert [f.severity for f in lint("own([[1, [2]], shape(0)])", "x == [[1, [2]], [4, 6]]")] == ["error"]


@pytest.mark.parametrize("name", ["folded", "rank"])
def test_a_users_term_hides_a_bundled_one_from_the_users_rules_only(name, lint):
    graph = "(float[1,2,3,4,6] x) => (y) { r = Relu(x) y = GlobalMaxPool(r) }"
    findings = lint(f"{name}(7) == [7]", "[x]", name, graph=graph)
    assert [(f.rule, f.severity) for f in findings] == [("opencv/mine", "error"), ("opencv/global-pool-3d", "error")]


@pytest.mark.parametrize(
    ("when", "body"),
    [
        ("any(any(any(a + b + c < 0 for a in range(9999)) for b in range(9999)) for c in range(9999))", "x"),
        ("any(sum(range(99999)) < a for a in range(99999))", "x"),
        ("own([1])", "len(x) < 0 or own(x + x)"),
        ("own([1])", "own([x])"),
    ],
)
def test_a_condition_that_runs_away_is_cut_off_and_still_decides_cheap_nodes(when, body, write, model, monkeypatch):
    monkeypatch.setattr("compatlint.predict.expression._FIRST_STEPS", 20_000)
    chain = " ".join(f"r{k + 1} = Relu(r{k})" for k in range(30))
    path = model(f"(float[4,6] r0) => (y) {{ {chain} y = Relu(r30) }}")
    (result,) = compatlint.check(path, "opencv@4.10", probe="never", rules=write(f"graph_output or {when}", body))
    assert [f.severity for f in result.findings] == ["error"] + ["warning"] * 30
    assert all("may apply" in f.message for f in result.findings[1:])
