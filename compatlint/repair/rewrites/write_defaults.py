from __future__ import annotations

from compatlint.repair.editor.context import Operand, RewriteContext
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.rewrite import replaces, require

_MISREAD = {"Trilu": "upper", "RoiAlign": "sampling_ratio"}


def _preconditions(ctx: NodeFacts) -> None:
    require(_MISREAD[ctx.node.op] not in ctx.attributes)


@replaces(" ".join(_MISREAD), requires=_preconditions)
def rewrite(ctx: RewriteContext) -> list[Operand]:
    """Writes out the standard's default for the `upper` of Trilu, or the `sampling_ratio` of RoiAlign.

        Before: Trilu(x)
        After:  Trilu(x, upper=1)

    Preconditions:
    - The attribute is left out.
    """
    name = _MISREAD[ctx.node.op]
    return list(ctx.again(**{name: ctx.attribute(name)}))
