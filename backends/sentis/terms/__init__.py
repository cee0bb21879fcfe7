"""The terms of Sentis's rules that a condition cannot express."""

from __future__ import annotations

from collections import Counter

import numpy as np

from compatlint.model.graph import Node
from compatlint.model.io.weights import is_external, location
from compatlint.predict.backend_terms import BackendTerms
from compatlint.predict.expression import UnknownError


class Terms(BackendTerms):
    """Each public method is a term."""

    def misread_weights(self, _: Node | None) -> list[str]:
        """The names of the external tensors that do not lie where an importer that ignores offsets looks for them."""
        model = self.context.model
        initializers = [tensor for tensor in model.proto.graph.initializer if is_external(tensor)]
        read: Counter[str] = Counter()
        misread = []
        for tensor in initializers:  # one stream for each file
            span = model.weights.span(tensor)
            has_length = any(entry.key == "length" for entry in tensor.external_data)
            if span.offset != read[location(tensor)] or not (has_length or span.length == span.file.stat().st_size):
                misread.append(tensor.name)
            read[location(tensor)] += span.length
        names = {tensor.name for tensor in initializers}
        in_nodes = (tensor for tensor in model.external if tensor.name not in names)  # each is read from the start
        return misread + [tensor.name for tensor in in_nodes if model.weights.span(tensor).offset]

    def einsum_order(self, node: Node) -> list[int]:
        """The permutation from the MatMul that an Einsum becomes to its output. Empty if it does not become one."""
        operands, arrow, output = node.attribute("equation").replace(" ", "").partition("->")
        labels = operands.split(",")
        if len(labels) != 2 or "." in operands:
            return []
        first, second = labels
        if not arrow:
            output = sorted(set(first) ^ set(second))
        if any(len(set(each)) < len(each) for each in labels) or not set(first) ^ set(second) <= set(output):
            return []
        grouped = sorted(output, key=lambda label: (label not in first, label not in second))
        return [grouped.index(label) for label in output]

    def size_by_scale(self, node: Node) -> list[int]:
        """The shape that results when the sizes of Resize are turned into float32 scales, and those back into sizes."""
        before, after = (self.shapes.type(value).sizes for value in (node.input(0), node.outputs[0]))
        if before is None or after is None or 0 in before:
            raise UnknownError("the size of the input is unknown")
        sizes = np.array(before, np.float32)
        return np.floor(sizes * (np.array(after, np.float32) / sizes)).astype(int).tolist()
