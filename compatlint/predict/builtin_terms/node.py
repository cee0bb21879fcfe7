"""The built-in terms that describe a node, its values and its neighbours."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from onnx import SparseTensorProto, TensorProto

from compatlint.model.graph import FUNCTION_BODY, Node, Value, attribute_defaults
from compatlint.model.types import dtype_name, text
from compatlint.predict.builtin_terms.base import has_declared_shape
from compatlint.predict.builtin_terms.model import ModelTerms
from compatlint.predict.expression import UnknownError, charged
from compatlint.predict.kernels import missing_type

_MAX_VALUES = 1 << 20


class NodeTerms(ModelTerms):
    """One node as a rule sees it."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return self._node is other._node if isinstance(other, NodeTerms) else self.op() == other

    def __hash__(self) -> int:
        return id(self._node)

    def __bool__(self) -> bool:
        return self._node is not None

    def __repr__(self) -> str:
        return self.op()

    def _input(self, i: int) -> Value | None:
        return self._node.input(i) if self._node else None

    def _output(self, i: int) -> Value | None:
        return self._node.outputs[i] if self._node and i < len(self._node.outputs) else None

    def _terms(self, node: Node | None) -> NodeTerms:
        return NodeTerms(self._context, node)

    def op(self) -> str:
        """The operator, after its domain if it has one: `Conv`, `com.microsoft.Gelu`."""
        return self._node.op if self._node else ""

    def op_type(self) -> str:
        """The operator without its domain."""
        return text(self._node.proto.op_type) if self._node else ""

    def domain(self) -> str:
        """The operator's domain; empty for the default one."""
        return self._node.domain if self._node else ""

    def opset(self) -> int:
        """The opset of the node's domain, or of the default domain for the model."""
        return self._node.opset if self._node else self._context.model.opset

    def standard(self) -> bool:
        """The ONNX standard defines the operator at this opset."""
        return bool(self._node and self._node.schema)

    def calls_function(self) -> bool:
        """The node calls a function that the model defines."""
        return bool(self._node and FUNCTION_BODY in self._node.bodies)

    def this(self) -> NodeTerms:
        """The node itself, to compare with another or to pass to a term."""
        return self

    def missing_kernel(self) -> str:
        """The type of this node for which the operator table lists a missing kernel; empty if there is none."""
        context, node = self._context, self._node
        if not node:
            return ""
        return missing_type(node, context.shapes, context.missing_kernels.get(node.op, ()), context.version)

    def parent(self) -> NodeTerms:
        """The node whose subgraph or function holds this one; false in the main graph."""
        return self._terms(self._node and self._node.graph.owner)

    def n_in(self) -> int:
        """The number of inputs, counting blank ones."""
        return len(self._node.inputs) if self._node else 0

    def n_out(self) -> int:
        """The number of outputs, counting blank ones."""
        return len(self._node.outputs) if self._node else 0

    def inputs(self) -> list[int]:
        """The positions of the inputs that are given."""
        return [i for i, value in enumerate(self._node.inputs) if value] if self._node else []

    def has(self, name: str) -> bool:
        """The attribute is written in the node."""
        return bool(self._node and self._node.given(name))

    def attr(self, name: str, default: Any = None) -> Any:
        """The attribute as written, else its default in the standard, else `default`. A tensor gives its type."""
        value = self._node.attribute(name, default) if self._node else default
        if isinstance(value, TensorProto):
            return dtype_name(value.data_type)
        return value if isinstance(value, int | float | str | list | None) else True

    def attrs(self) -> list[str]:
        """The names of the attributes that are written in the node."""
        return [text(attribute.name) for attribute in self._node.proto.attribute] if self._node else []

    def unknown_attrs(self) -> list[str]:
        """The attributes that the standard does not define for this operator."""
        if not self._node or not self._node.schema:
            return []
        known = attribute_defaults(self._node.schema)
        written = [text(attribute.name) for attribute in self._node.proto.attribute]
        return [name for name in written if name not in known and not name.startswith("_")]

    def given(self, i: int) -> bool:
        """Input `i` is there."""
        return self._input(i) is not None

    def input_name(self, i: int) -> str:
        """The name of input `i`; empty if it is not given."""
        return text(value.name) if (value := self._input(i)) else ""

    def output_name(self, i: int = 0) -> str:
        """The name of output `i`; empty if it is not given."""
        return text(value.name) if (value := self._output(i)) else ""

    def blank(self, i: int) -> bool:
        """Input `i` is listed with an empty name."""
        return i < self.n_in() and not self.given(i)

    def literal(self, i: int) -> bool:
        """Input `i` is an initializer or the output of a Constant node."""
        return bool((value := self._input(i)) and value.is_constant)

    def initializer(self, i: int) -> bool:
        """Input `i` is an initializer."""
        return bool((value := self._input(i)) and value.tensor is not None)

    def sparse(self, i: int) -> bool:
        """Input `i` is a sparse initializer."""
        return bool((value := self._input(i)) and isinstance(value.tensor, SparseTensorProto))

    def const(self, i: int) -> bool:
        """The runtime knows input `i` while loading: it is a literal, or its producer is `folded`."""
        value = self._input(i)
        return bool(value and (value.is_constant or self._context.is_folded(value.producer)))

    def foldable(self, i: int) -> bool:
        """Input `i` follows from constants and shapes alone, whether or not the runtime works that out."""
        static, _ = self._context.model.constness
        return self._input(i) in static

    def sized(self, i: int) -> bool:
        """Input `i` is computed from shapes, and changes with the dynamic dimensions."""
        value, (_, from_shapes) = self._input(i), self._context.model.constness
        return bool(value and value in from_shapes and self._context.plan.depends_on_sizes(value))

    def graph_input(self, i: int) -> bool:
        """Input `i` is an input of the model."""
        return self._input(i) in self._context.model.graph.inputs

    def value(self, i: int) -> list[Any]:
        """The elements of input `i`, as a flat list. Unknown unless they follow from constants and shapes."""
        value = self._input(i)
        self._note_sizes(value)
        array = self._context.shapes.value(value)
        if array is None and value and isinstance(value.tensor, TensorProto) and self.size(i) <= _MAX_VALUES:
            array = self._context.model.weights.read(value.tensor)
        if array is None:
            raise UnknownError(f"the value of {value.name!r} is only known at run time" if value else "no such input")
        return charged(self, np.ravel(array).tolist())

    def axes(self, i: int = 1) -> list[int]:
        """The `axes` attribute, or else the value of input `i`, or else an empty list."""
        return self.attr("axes") if self.has("axes") else self.value(i) if self.given(i) else []

    def axis(self, default: int = 0) -> int:
        """The `axis` attribute, counted from the front of the first input."""
        axis = self.attr("axis", default)
        return axis + self.rank(0) if axis < 0 else axis

    def dtype(self, i: int) -> str:
        """The type of input `i`: `float32`, `int64`, `bool`, `sequence` and so on; empty if it is not given."""
        return self._dtype(self._input(i))

    def rank(self, i: int) -> int:
        """The rank of input `i`."""
        return len(self._dims(self._input(i)))

    def shape(self, i: int) -> list[int]:
        """The shape of input `i`, at the sizes being checked."""
        return self._sizes(self._input(i))

    def size(self, i: int) -> int:
        """The number of elements in input `i`."""
        return math.prod(self.shape(i))

    def dynamic(self, i: int) -> list[int]:
        """The dynamic axes of input `i`."""
        return self._dynamic(self._input(i))

    def first_shape(self, i: int) -> list[int]:
        """The shape of input `i` when the model's dynamic first axes are 1, as importers that fold shapes assume."""
        self._note_sizes(self._input(i))
        shape = self._context.at_batch_one.type(self._input(i)).sizes
        return self.shape(i) if shape is None else list(shape)

    def out_dtype(self, i: int = 0) -> str:
        """The type of output `i`."""
        return self._dtype(self._output(i))

    def out_rank(self, i: int = 0) -> int:
        """The rank of output `i`."""
        return len(self._dims(self._output(i)))

    def out_shape(self, i: int = 0) -> list[int]:
        """The shape of output `i`, at the sizes being checked."""
        return self._sizes(self._output(i))

    def out_dynamic(self, i: int = 0) -> list[int]:
        """The dynamic axes of output `i`."""
        return self._dynamic(self._output(i))

    def used(self, i: int) -> bool:
        """Something reads output `i`, or it is an output of the graph."""
        return bool((value := self._output(i)) and value.is_used)

    def graph_output(self, i: int = 0) -> bool:
        """Output `i` is an output of its graph."""
        return bool((value := self._output(i)) and value.is_output)

    def producer(self, i: int) -> NodeTerms:
        """The node that computes input `i`; false if none does. A node compares equal to its operator's name."""
        value = self._input(i)
        return self._terms(value.producer if value else None)

    def slot(self, i: int) -> int:
        """Which of its producer's outputs input `i` is."""
        value = self._input(i)
        return value.producer.outputs.index(value) if value and value.producer else 0

    def consumers(self, i: int = 0) -> list[NodeTerms]:
        """The nodes that read output `i`."""
        value = self._output(i)
        return [self._terms(node) for node in (value.readers if value else ())]

    def slots(self, other: NodeTerms | str) -> list[int]:
        """The positions of the inputs that `other` computes."""
        return [i for i in self.inputs() if self.producer(i) == other]

    def same(self, i: int, other: NodeTerms, j: int) -> bool:
        """Input `i` is the same value that `other` takes as input `j`."""
        return self.given(i) and isinstance(other, NodeTerms) and self._input(i) is other._input(j)

    def earlier_readers(self, i: int) -> list[NodeTerms]:
        """The nodes before this one that also read input `i`."""
        value, node = self._input(i), self._node
        return [self._terms(other) for other in value.readers if other.order < node.order] if value and node else []

    def follows(self, other: NodeTerms) -> bool:
        """The node comes after `other` in the graph, or `other` is no node."""
        return bool(self._node and (not other._node or other._node.order < self._node.order))

    def descends_from(self, i: int, ops: list[str]) -> bool:
        """One of these operators has a part in computing input `i`."""
        pending, seen = [self._input(i)], set()
        while pending:
            if (value := pending.pop()) and (source := value.producer) and source not in seen:
                if source.op in ops:
                    return True
                seen.add(source)
                pending += source.reads
        return False

    def declared(self, i: int) -> bool:
        """The file gives at least a rank for input `i`."""
        return bool((value := self._input(i)) and value.declared.shape is not None)

    def body_reuses(self, name: str) -> list[int]:
        """The positions of the outputs of the subgraph `name` that one of its own nodes reads."""
        return [k for k, value in enumerate(self._node.bodies[name].outputs) if value.readers] if self._node else []

    def body_ranks(self, name: str) -> list[int]:
        """The ranks of the outputs of the subgraph `name`."""
        return [len(self._dims(value)) for value in self._node.bodies[name].outputs] if self._node else []

    def body_shapes(self, name: str) -> list[list[int]]:
        """The shapes of the outputs of the subgraph `name`."""
        return [self._sizes(value) for value in self._node.bodies[name].outputs] if self._node else []

    def bodies_declare_shapes(self) -> bool:
        """The file gives at least a rank for each input and output of the node's subgraphs."""
        bodies = self._node.bodies.values() if self._node else ()
        return all(has_declared_shape(value) for body in bodies for value in (*body.inputs, *body.outputs))

    def readers_of(self, name: str) -> list[NodeTerms]:
        """The nodes that read the main graph's value called `name`."""
        return [self._terms(node) for node in self._context.model.graph.values[name].readers]
