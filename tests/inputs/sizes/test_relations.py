import pytest

from compatlint.errors import UsageError
from compatlint.inputs.sizes.edge_cases import edge_case_shapes
from compatlint.inputs.sizes.intended import intended_sizes
from compatlint.model.graph import InvalidModelError

ADDED = "m = Identity(b)"
SLICED = "m = Slice(b, zero, keys, one)"
INDEXED = "o = Squeeze(zero) u = Squeeze(one) l = Squeeze(keys) r = Range(o, l, u) m = Gather<axis=1>(b, r)"


def lengths(shapes):
    """The past, the new tokens and the mask."""
    return tuple(shapes.sizes[name][1] for name in "dab")


@pytest.mark.parametrize("masking", [ADDED, SLICED, INDEXED])
@pytest.mark.parametrize("names", [{}, {"past": "?", "total": "?", "length": "?"}])
def test_a_mask_covers_the_cache_and_the_new_tokens_at_every_size(masking, names, decoder, plan_of):
    plan = plan_of(decoder(masking, **names))
    every = [lengths(shapes) for shapes in (*plan.tried, *edge_case_shapes(plan, plan.model))]
    assert len(every) > 6
    assert all(past + new == total for past, new, total in every)
    assert (0, 1, 1) in every
    assert every[0][0] > 0
    assert intended_sizes(plan) == plan.first.sizes


def test_both_ends_of_the_range_that_the_sizes_span_fit_the_model(decoder, plan_of):
    plan = plan_of(decoder(), dims={"p": "0..511", "s": "1..16", "n": 1})
    every = [lengths(shapes) for shapes in plan.tried]
    assert tuple(map(min, *every)) == (0, 1, 1) in every
    assert tuple(map(max, *every)) == (511, 16, 527) in every
    assert plan.given["b", 1] == (1, 527)


def test_a_relation_is_solved_for_the_dim_that_the_user_left_open(decoder, plan_of):
    assert lengths(plan_of(decoder(), dims={"t": 40, "s": 4}).first) == (36, 4, 40)


def test_a_cache_is_not_tried_empty_against_the_users_range(decoder, plan_of):
    assert min(lengths(shapes)[0] for shapes in plan_of(decoder(), dims={"p": "2..9"}).tried) == 2


def test_the_formulas_allow_for_an_empty_cache(decoder, plan_of):
    plan = plan_of(decoder().replace("dims =", "head = Slice(d, zero, one, one) dims ="))
    assert 1 in plan.dynamic_axes(plan.model.graph.values["head"])


PAIR = "(float[1,A] x, float[1,B] z) => (y) { y = Concat<axis=1>(x, z) }"


def test_an_expression_follows_the_dims_that_it_uses(plan_of):
    plan = plan_of(PAIR, dims={"A": "0..9", "B": "2*A+1"})
    assert {(s.sizes["x"][1], s.sizes["z"][1]) for s in plan.tried} >= {(0, 1), (9, 19)}
    assert all(s.sizes["z"][1] == 2 * s.sizes["x"][1] + 1 for s in plan.tried)


@pytest.mark.parametrize(
    ("dims", "words"), [({"A": "B+C"}, "no dim named 'C'"), ({"A": "B", "B": "A+1"}, "in terms of itself")]
)
def test_an_expression_that_has_no_value_is_refused(dims, words, plan_of):
    with pytest.raises(UsageError, match=words):
        plan_of(PAIR, dims=dims)


def test_a_glob_sizes_inputs_and_an_exact_name_wins(plan_of):
    assert plan_of(PAIR, shapes={"z": "1x5", "*": "1x0"}).first.sizes == {"x": [1, 0], "z": [1, 5]}


def test_a_dim_that_a_weight_fixes_gets_that_size(plan_of):
    assert plan_of("(float[N,F] x) => (y) <float[37,2] w> { y = MatMul(x, w) }").first.sizes == {"x": [1, 37]}


def test_a_first_axis_may_be_time(plan_of):
    graph = """(float[T,4] x) => (y) <float[2,4,5] w, int64[1] a = {0}> {
        t = Transpose(x) u = Unsqueeze(t, a) y = Conv(u, w) }"""
    plan = plan_of(graph)
    assert [shapes.sizes["x"][0] for shapes in plan.tried] == [16, 17]
    assert not plan.notes


def test_sizes_that_can_never_agree_make_the_model_invalid(plan_of):
    with pytest.raises(InvalidModelError, match="never are"):
        plan_of("""(float[2,L] x) => (y) <int64[4] p = {0,0,0,1}> { a = Pad(x, p) y = Concat<axis=0>(a, x) }""")


def test_a_range_to_build_for_ends_at_sizes_that_the_model_takes_together(decoder, plan_of):
    graph = decoder("table = Slice(places, zero, keys) limited = Add(z, table) m = Identity(b)")
    plan = plan_of(graph, dims={"p": "0..599"})
    assert [plan.largest[name][1] for name in "dab"] == [599, 1, 600]


def test_a_cache_is_tried_at_its_longest_where_the_range_goes_past_the_table_of_positions(decoder, plan_of):
    graph = decoder("table = Slice(places, zero, keys) limited = Add(z, table) m = Identity(b)")
    plan = plan_of(graph, dims={"p": "0..2047"})
    assert max(map(lengths, plan.tried)) == (599, 1, 600)
    assert "up to a length of 599" in plan.notes[-1]


def test_a_cache_that_is_declared_empty_stays_empty(decoder, plan_of):
    plan = plan_of(decoder(past="0", total="5", length="5").replace("[n,", "[1,"))
    assert {lengths(shapes) for shapes in plan.tried} == {(0, 5, 5)}


def test_an_axis_that_cannot_be_empty_is_named_and_another_is_still_emptied(plan_of):
    graph = "(float[N,L] x) => (y) <int64 i = {0}> { y = Gather<axis=1>(x, i) }"
    plan = plan_of(graph, dims={"N": "0..4", "L": "0..8"})
    assert [0, 1] in [shapes.sizes["x"] for shapes in plan.tried]
    assert plan.notes == ["The model does not take a size of 0 on axis 1 of 'x', so that was left out."]


@pytest.mark.parametrize(
    ("dims", "corners"),
    [
        ({"t": "1..500"}, {(499, 1, 500), (0, 16, 16)}),
        ({"n": "1..2", "p": "0..63", "s": "1..64", "t": "1..64"}, {(63, 1, 64), (0, 64, 64)}),
    ],
)
def test_a_range_for_the_whole_context_is_reached_by_the_cache_and_by_the_prompt(dims, corners, decoder, plan_of):
    plan = plan_of(decoder(INDEXED), dims=dims)
    assert corners <= {(s.sizes["d"][1], s.sizes["a"][1], s.sizes["b"][1]) for s in plan.tried}
    assert not plan.notes
