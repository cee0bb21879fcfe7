from xml.etree import ElementTree

from hypothesis import given, settings, strategies

from compatlint.report.context import DiagramNode
from compatlint.report.drawing import draw

EDGES = strategies.sets(strategies.sampled_from([(start, end) for end in range(8) for start in range(end)]))


@given(EDGES)
@settings(max_examples=100)
def test_following_the_lines_gives_the_graph(edges):
    """A line leads from the foot of one box to the head of another, and passes through none."""
    diagram = tuple(
        DiagramNode(path=str(k), name=str(k), op="Add", result="", sources=tuple(str(a) for a, b in edges if b == k))
        for k in range(8)
    )
    svg = ElementTree.fromstring(draw(diagram, ()))
    boxes = {
        int(box.find("title").text): [float(box.find("rect").get(key)) for key in ("x", "y", "width", "height")]
        for box in svg.iter("g")
    }
    leads_to = {}
    for path in svg.iter("path"):
        curve, _, straight = path.get("d").partition("v")
        x1, y1, *_, x2, y2 = map(float, curve[1:].replace("C", " ").split())
        foot = y2 + float(straight or 0)
        leads_to.setdefault((x1, y1), []).append((x2, foot))
        for x, y, width, height in boxes.values():
            assert not (y1 < y + height and y < y2), "a curve stays between two rows"
            assert not (straight and y == y2 and x <= x2 <= x + width)
    heads = {(x + width / 2, y): k for k, (x, y, width, _) in boxes.items()}

    def readers(point):
        return [k for end in leads_to.get(point, ()) for k in ([heads[end]] if end in heads else readers(end))]

    assert {(k, reader) for k, (x, y, w, h) in boxes.items() for reader in readers((x + w / 2, y + h))} == edges
