"""Decompositions, by family. Each module lists its own in `DECOMPOSITIONS`."""

from __future__ import annotations

from compatlint.model.graph import Node
from compatlint.repair.editor.facts import NodeFacts
from compatlint.repair.editor.inlining import expand_standard_function, require_function_body
from compatlint.repair.rewrite import NotApplicableError, Rewrite, replaces
from compatlint.repair.rewrites.decompose import (
    activations,
    attention,
    determinant,
    einsum,
    fused,
    ml,
    normalization,
    others,
    sampling,
)

FAMILIES = activations, attention, determinant, einsum, fused, ml, normalization, others, sampling
# The standard's bodies for these were read and tested. Others can lose precision, or divide by zero.
_WITH_EXACT_BODY = (
    "AffineGrid BlackmanWindow Celu CenterCropPad Elu HammingWindow HannWindow LeakyRelu LogSoftmax "
    "NegativeLogLikelihoodLoss ReduceLogSum RotaryEmbedding Selu SoftmaxCrossEntropyLoss"
)


def _body_preconditions(ctx: NodeFacts) -> None:
    require_function_body(ctx)
    if ctx.node.op == "RotaryEmbedding":  # runtimes take sizes that the body does not
        ctx.require_static(ctx.x, -1)
        if positions := ctx.node.input(3):
            ctx.require_same_size(positions, -1, ctx.x, -2)


_DECOMPOSITIONS = [each for family in FAMILIES for each in family.DECOMPOSITIONS]
_DECOMPOSITIONS.append(replaces(_WITH_EXACT_BODY, requires=_body_preconditions)(expand_standard_function))


def _find(node: Node | None) -> Rewrite | None:
    return next((each for each in _DECOMPOSITIONS if each.suits(node, set())), None)


def _decomposition(node: Node) -> Rewrite:
    if not (found := _find(node)):
        raise NotApplicableError
    return found


rewrite = Rewrite(
    description="""Replaces a compound operator with the simple ones that define it.

    Before: Op(x)
    After:  the formula of its decomposition, or else the function body that the standard gives

Preconditions:
- Those of the decomposition hold.
- The model's opset has every operator that the replacement needs.
""",
    suits=lambda node, _: _find(node) is not None,
    check=lambda facts, node: _decomposition(node).check(facts, node),
    apply=lambda editor, node: _decomposition(node).apply(editor, node),
    otherwise="sample-by-gather",
)
