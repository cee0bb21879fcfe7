"""Finds the inputs of a model whose values nothing reads."""

from __future__ import annotations

from compatlint.model import operators
from compatlint.model.graph import Graph, Value


def unread_inputs(graph: Graph) -> list[Value]:
    """Returns the inputs that are unused, or used only for their shapes."""
    return [
        value
        for value in graph.inputs
        if not value.is_output and all(reader.op in operators.READS_ONLY_SHAPE for reader in value.readers)
    ]
