"""`compatlint rules` and `compatlint explain`."""


def test_rules_and_explain(cli):
    listing = cli("rules", "opencv@5.1").stdout
    assert "opencv/gelu-half-inside" in listing
    assert "opencv/pool-dilations" not in listing
    assert "pool-to-slices: Pools one axis" in cli("explain", "opencv/pool-dilations").stdout
    assert "Did you mean" in cli("explain", "opencv/pool-dilation").stderr
