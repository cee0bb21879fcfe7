from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from compatlint.repair.inlining import copy_body
from compatlint.repair.rewrite import replaces, require

if TYPE_CHECKING:
    from compatlint.repair.edit import Edit, Operand


_MAX_NODES = 5000


@replaces("Loop")
def rewrite(edit: Edit) -> list[Operand]:
    """Repeats the body of a Loop that runs a fixed number of times."""
    body, turns = edit.node.bodies["body"], int(edit.constant(edit.input(0)).item())
    require(0 < turns * max(len(body.nodes), 1) <= _MAX_NODES)
    if start := edit.node.input(1):
        goes_on = body.outputs[0]
        while goes_on.producer and goes_on.producer.op in ("Identity", "Cast"):
            goes_on = goes_on.producer.reads[0]
        require(edit.constant(start).item() and (goes_on is body.inputs[1] or edit.constant(goes_on).item()))
    carried: list[Operand] = list(edit.node.inputs[2:])
    scans: list[list[Operand]] = []
    for turn in range(turns):
        _, *results = copy_body(edit, body, [np.array(turn, np.int64), np.array(True), *carried])
        carried = results[: len(carried)]
        scans.append([edit.with_axes("Unsqueeze", result, [0]) for result in results[len(carried) :]])
    return carried + [edit.concat(parts, 0) for parts in zip(*scans, strict=True)]
