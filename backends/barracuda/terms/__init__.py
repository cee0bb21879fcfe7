"""The terms that Barracuda's rules get from following the model as the importer of 3.0 does."""

from __future__ import annotations

from functools import cached_property

from compatlint.model import operators
from compatlint.model.graph import Node, Value
from compatlint.predict.backend_terms import BackendTerms
from compatlint.predict.expression import UnknownError

from .folding import GARBLED, TAKES_PARAMETERS, Folding
from .layouts import Layouts, is_readable
from .outputs import corrected
from .regions import Regions
from .slicing import round_half_up, sliced_shape
from .slots import Layout, expected_layout, reshape_slots, slots_of


class Terms(BackendTerms):
    """Each public method is a term."""

    @cached_property
    def _folding(self) -> Folding:
        return Folding(self.context.at_batch_one)

    @cached_property
    def _regions(self) -> Regions:
        return Regions(self._folding, self.context.at_batch_one)

    @cached_property
    def _followed(self) -> Layouts:
        return Layouts(self._folding, self._regions, self.shapes)

    @property
    def _layouts(self) -> Layouts:
        self.context.has_read_sizes = True  # an axis of size 1 can lie anywhere
        return self._followed

    def settled(self, node: Node, i: int) -> bool:
        """Input `i` is known once folding has run. A Shape folds only if nothing but the batch is dynamic before it."""
        return node.input(i) in self._folding.constants

    def taken_shape(self, node: Node, i: int) -> list[int]:
        """The shape that the importer infers for input `i` at a batch of 1, with -1 for a size that it garbles."""
        value = node.input(i)
        if value is None or value not in self._folding.sizes:
            raise UnknownError("the importer does not know the shape")
        return list(self._folding.sizes[value])

    def batch_readers(self, node: Node) -> list[str]:
        """The operators that the batch size in a folded Shape ends up in, with `output` for an output of the model.

        `arithmetic` stands for an elementwise operator that takes it as a number, and not as the length of an axis.
        """
        at_one, now = self.context.at_batch_one, self.shapes
        pending, seen, found = list(node.writes), set(), set()
        while pending:
            value = pending.pop()
            contents = [None if array is None else array.tolist() for array in (at_one.value(value), now.value(value))]
            if value in seen or (contents[0] == contents[1] and at_one.type(value).shape == now.type(value).shape):
                continue
            seen.add(value)
            if value.is_output:
                found.add("output")
            for reader in value.readers:
                if self._folding.constants.issuperset(reader.writes):
                    pending += reader.writes
                else:
                    is_number = at_one.type(value).shape == now.type(value).shape
                    found.add("arithmetic" if is_number and reader.op in operators.BROADCASTING else reader.op)
        return sorted(found)

    def shape_meets_data(self, node: Node) -> bool:
        """A Shape's numbers reach the data or an output. Their use as a parameter, as in Reshape, does not count."""
        static = self.context.model.constness[0]
        pending, seen = list(node.writes), set()
        while pending:
            value = pending.pop()
            if value in seen:
                continue
            seen.add(value)
            if value.is_output or value not in static:
                return True
            for reader in value.readers:
                is_parameter = reader.op == "Range" or (reader.op in TAKES_PARAMETERS and reader.input(0) is not value)
                is_merged = reader.op == "ConstantOfShape" and value.producer is node
                if not is_parameter and not is_merged:
                    pending += reader.writes
        return False

    def slice_shape(self, node: Node) -> list[int]:
        """The shape that the workers give to the result of a Slice."""
        shape = self.shapes.type(node.input(0)).sizes
        result = None if shape is None else sliced_shape(node, shape, self.shapes, round_half_up)
        if result is None:
            raise UnknownError("the bounds or the size of the input are unknown")
        return result

    def copied_size(self, node: Node, k: int) -> int:
        """The size that a 0 at position `k` of a Reshape's target stands for."""
        before, after = self.shapes.type(node.input(0)).sizes, self.shapes.type(node.outputs[0]).shape
        if before is None or after is None:
            raise UnknownError("the size of the input is unknown")
        is_last = self._regions.is_last(node)
        sizes = dict(zip(reshape_slots(len(before), is_last), before))
        return sizes.get(reshape_slots(len(after), is_last)[k], 1)

    def channels_last_mode(self, _: Node | None) -> bool:
        """The importer takes some part of the model to be channels-last already."""
        return self._regions.has_last

    def channels_last(self, node: Node) -> bool:
        """The node is a layer of that part."""
        return self._regions.is_last(node) and not self._regions.is_deleted(node)

    def deleted(self, node: Node) -> bool:
        """The importer takes the node for a change between channels first and last, and drops it."""
        return self._regions.is_deleted(node)

    def detached_inputs(self, _: Node | None) -> list[str]:
        """The names of the model's inputs that no path joins to a convolution."""
        return [value.name for value in self.context.model.graph.inputs if not self._regions.is_reached(value)]

    def misleads(self, node: Node) -> str:
        """Who finds the node's result in the wrong slots: an operator, or `an output`. Empty if nobody does."""
        if node not in self._layouts.blamed:
            return ""
        reader = self._layouts.blamed[node]
        return reader.op if reader else "an output"

    def unity_axes(self, _: Node | None, name: str) -> str:
        """The axes of Unity's tensor that hold those of an input or an output, such as `NCHW`. An unused one is `1`."""
        value = self.context.model.graph.values[name]
        shape, is_last = self.shapes.type(value).shape, self._regions.is_last(value)
        if shape is None:
            raise UnknownError(f"the rank of {name!r} is unknown")
        layout, sizes = self._delivered(value), self.shapes.type(value).sizes
        if layout is not None and sizes is not None:
            usual = [last for last in (is_last, not is_last) if tuple(layout) == expected_layout(sizes, last)]
            if not usual:
                return "".join(f"({slots})" if len(slots) > 1 else slots or "1" for slots in layout)
            is_last = usual[0]
        return slots_of(len(shape), is_last)

    def interface_axes(self, _: Node | None) -> str:
        """`unity_axes` for each input and output that has axes, as in `x is NCHW, y is NC`."""
        graph = self.context.model.graph
        values = [value for value in (*graph.inputs, *graph.outputs) if self.shapes.type(value).shape]
        return ", ".join(f"{value.name} is {self.unity_axes(None, value.name)}" for value in values)

    def scrambled(self, node: Node) -> bool:
        """The node computes an output of a TensorFlow export, and the importer permutes it into no useful order."""
        for value in node.writes:
            layout = self._layouts.of(value) if value.is_output else None
            if layout is not None and is_readable(layout, may_be_last=True):
                delivered = self._delivered(value)
                if delivered is None or not is_readable(delivered, may_be_last=True):
                    return True
        return False

    def _delivered(self, value: Value) -> Layout | None:
        layout, taken = self._layouts.of(value), self._folding.sizes.get(value)
        exporter = str(self.context.model.proto.producer_name)
        if not value.is_output or not any(name in exporter for name in ("tf2onnx", "keras2onnx")):
            return layout
        shape = self.context.at_batch_one.type(value).sizes
        if layout is None or taken is None or shape is None or GARBLED in taken or any(len(s) > 1 for s in layout):
            return layout
        return corrected(layout, shape, taken)
