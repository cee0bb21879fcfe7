from tests.precision.helpers import found, keeping, kept, layernorm


def test_the_square_inside_a_normalisation_counts(half):
    result = half(layernorm(150))
    assert found(result) == [("overflow", "error", "square")]
    assert kept(result) == ["square", "variance"]
    assert "this set is minimal" in keeping(result).message
