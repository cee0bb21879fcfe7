"""The terms that ncnn's rules get from following the model as pnnx does."""

from __future__ import annotations

from functools import cached_property

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.predict.backend_terms import BackendTerms

_TAKE_A_BATCH = operators.WINDOWED | {
    "BatchNormalization", "GlobalAveragePool", "GlobalMaxPool", "InstanceNormalization", "Resize", "Upsample",
}  # fmt: skip
_MAY_MOVE_THE_BATCH = operators.REORDERING - {"Identity"} | operators.PRODUCTS | operators.READS_ONLY_SHAPE


class Terms(BackendTerms):
    """Each public method is a term."""

    @cached_property
    def _batched(self) -> set[Value]:
        """The tensors of each layer that takes a batch, and all that nodes which keep the rank connect to them."""
        pending = [
            value for node in self.shapes.model.graph.nodes if node.op in _TAKE_A_BATCH
            for value in (node.reads[0], node.writes[0])
        ]  # fmt: skip
        found = set(pending)
        while pending:
            value = pending.pop()
            for node in (value.producer, *value.readers):
                if node and node.op not in _TAKE_A_BATCH | _MAY_MOVE_THE_BATCH:
                    joined = {each for each in node.reads + node.writes if self._rank(each) == self._rank(value)}
                    pending += joined - found
                    found |= joined
        return found

    def _rank(self, value: Value) -> int:
        return len(self.shapes.type(value).shape or ())

    def batch_first(self, node: Node, i: int) -> bool:
        """pnnx takes the first axis of input `i` for the batch. It is not followed through a Reshape or a Transpose."""
        return node.input(i) in self._batched

    def copies_an_input(self, node: Node) -> bool:
        """The node's first input is an input of the model, once pnnx has removed each Identity and Dropout."""
        return _origin(node.reads[0]).is_input

    def repeats_an_output(self, node: Node) -> bool:
        """Another output of the model is the same tensor as this node's, once pnnx has removed those nodes."""
        own = node.writes[0]
        return any(other is not own and _origin(other) is _origin(own) for other in node.graph.outputs)

    def outputs_without_a_node(self, node: Node) -> list[str]:
        """The names of the model's outputs that are inputs or initializers."""
        return [value.name for value in self.shapes.model.graph.outputs if not value.producer]


def _origin(value: Value) -> Value:
    while value.producer and value.producer.op in ("Identity", "Dropout"):
        value = value.producer.reads[0]
    return value
