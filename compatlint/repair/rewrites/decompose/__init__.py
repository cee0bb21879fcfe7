"""Decompositions, by family. Each module lists its own in `DECOMPOSITIONS`."""

from __future__ import annotations

from typing import Any

from compatlint.model.graph import Node
from compatlint.repair.editor.inlining import expand_standard_function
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
_BASIC = ("Relu", "Softmax", "Clip")  # the standard defines these by operators that are no better supported


def _has_function_body(node: Node, _: object) -> bool:
    schema: Any = node.schema
    return bool(schema and (schema.has_function or schema.has_context_dependent_function)) and node.op not in _BASIC


_DECOMPOSITIONS = [each for family in FAMILIES for each in family.DECOMPOSITIONS]
_DECOMPOSITIONS.append(replaces(_has_function_body)(expand_standard_function))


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
