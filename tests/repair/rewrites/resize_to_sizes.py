"""Graphs on which resize-to-sizes must apply."""

from tests.repair.graphs import FIXED_IMAGE, case

CASES = [
    case(FIXED_IMAGE, "float[4] s = {1,1,2,${0.5|1.5}}", 'y = Resize<mode="linear">(x, , s)',
         "13"),
]  # fmt: skip
