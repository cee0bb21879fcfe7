"""A model that cannot be repaired says why in its first lines."""

import compatlint


def test_a_long_report_starts_with_what_has_no_fix_and_a_later_version(model):
    path = model("""(float[4,4] x, int64[2,1] i) => (a, b, c, d) {
        a = NonZero(x) b = GatherND(x, i) c = RandomNormalLike(x) d = Det(x) }""")
    lines = str(compatlint.fix(path, "opencv@4.10", probe="never")[0]).splitlines()
    first = " ".join(" ".join(lines[1:4]).split())
    assert first.startswith("no fix: OpenCV has no NonZero; OpenCV has no GatherND;")
    assert "instead: Move to OpenCV 5." in first
