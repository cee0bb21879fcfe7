"""Decompositions, by family. Each module lists its own in `DECOMPOSITIONS`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.repair.inlining import expand_standard_function
from compatlint.repair.rewrite import Replacement, Rewrite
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

if TYPE_CHECKING:
    from compatlint.model.graph import Node


_KNOWN: dict[str, Replacement] = {
    op: function
    for family in (activations, attention, determinant, einsum, fused, ml, normalization, others, sampling)
    for op, function in family.DECOMPOSITIONS.items()
}


def _suits(node: Node | None, _: object) -> bool:
    schema = node and node.schema
    has_body = bool(schema and (schema.has_function or schema.has_context_dependent_function))  # type: ignore[attr-defined]
    return node is not None and (node.op in _KNOWN or (has_body and node.op not in ("Relu", "Softmax", "Clip")))


rewrite = Rewrite(
    "Replaces a compound operator with the simple ones that define it.",
    lambda editor, node: editor.replace(node, _KNOWN.get(node.op, expand_standard_function)),
    _suits,
    otherwise="sample-by-gather",
)
