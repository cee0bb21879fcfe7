"""The built-in terms of conditions. Each public method of `NodeTerms` is one, and its docstring is its manual."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from onnx import SparseTensorProto, TensorProto

from compatlint.model.graph import FUNCTION_BODY, Node, Value
from compatlint.model.io.weights import location, tensors
from compatlint.model.types import dtype_name, text
from compatlint.predict.expression import Subject, UnknownError, charged
from compatlint.predict.kernels import missing_type
from compatlint.quoting import quote

if TYPE_CHECKING:
    from compatlint.predict.evaluation import Evaluation

_MAX_VALUES = 1 << 20


class NodeTerms:
    """One node as a rule sees it. `node` is None for the model as a whole, and for the producer of an input."""

    __slots__ = ("_context", "_node")

    def __init__(self, context: Evaluation, node: Node | None) -> None:
        self._context, self._node = context, node

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        if name in self._context.defined:
            return self._context.defined_term(self._node, name, arguments)
        try:
            return getattr(self, name)(*arguments)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
            raise UnknownError(f"`{name}` does not fit this node ({error})") from None

    def spend(self, steps: int) -> None:
        self._context.allowance.spend(steps)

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

    def _dims(self, value: Value | None) -> tuple[Any, ...]:
        shape = self._context.shapes.type(value).shape
        if shape is None:
            raise UnknownError(f"the rank of {value.name!r} is unknown" if value else "an input is missing")
        return shape

    def _sizes(self, value: Value | None) -> list[int]:
        self._note_sizes(value)
        shape = self._dims(value)
        if value and not all(isinstance(dim, int) for dim in shape):
            raise UnknownError(f"the size of {value.name!r} is unknown")
        return list(shape)

    def _note_sizes(self, value: Value | None) -> None:
        if value and not value.is_constant:
            self._context.has_read_sizes = True

    def _dtype(self, value: Value | None) -> str:
        known = self._context.shapes.type(value)
        if value and not known.known:
            raise UnknownError(f"the type of {value.name!r} is unknown")
        return "" if not value else dtype_name(known.dtype) if known.kind == "tensor" else known.kind

    def _dynamic(self, value: Value | None) -> list[int]:
        self._dims(value)
        return (value and self._context.plan.dynamic_axes(value)) or []

    def _terms(self, node: Node | None) -> NodeTerms:
        return NodeTerms(self._context, node)

    def since(self, version: str) -> bool:
        """The target is this version or a later one."""
        return self._context.version.is_in(f">={version}")

    def before(self, version: str) -> bool:
        """The target is older than this version."""
        return not self.since(version)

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
        return (
            missing_type(node, context.shapes, context.gaps.get(node.op, ()), context.version.reveal()) if node else ""
        )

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

    def unknown_attrs(self) -> list[str]:
        """The attributes that the standard does not define for this operator."""
        schema = self._node and self._node.schema
        written = [text(a.name) for a in self._node.proto.attribute] if self._node and schema else []
        return [name for name in written if schema and name not in schema.attributes and not name.startswith("_")]

    def given(self, i: int) -> bool:
        """Input `i` is there."""
        return self._input(i) is not None

    def input_name(self, i: int) -> str:
        """The name of input `i`; empty if it is not given."""
        return text(value.name) if (value := self._input(i)) else ""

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
        return self._input(i) in self._context.static_values

    def sized(self, i: int) -> bool:
        """Input `i` is computed from shapes, and changes with the sizes that the file leaves open."""
        value = self._input(i)
        return bool(value and value in self._context.shape_values and self._context.plan.depends_on_sizes(value))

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
        """The axes of input `i` whose size the file leaves open."""
        return self._dynamic(self._input(i))

    def first_shape(self, i: int) -> list[int]:
        """The shape of input `i` when the model's open first axes are 1, as importers that fold shapes assume."""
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
        """The axes of output `i` whose size the file leaves open."""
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
        """Input `i` is the very value that `other` takes as input `j`."""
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
        return all(_has_declared_shape(value) for body in bodies for value in (*body.inputs, *body.outputs))

    def model_inputs(self) -> list[str]:
        """The names of the model's inputs."""
        return [value.name for value in self._context.model.graph.inputs]

    def model_outputs(self) -> list[str]:
        """The names of the model's outputs."""
        return [value.name for value in self._context.model.graph.outputs]

    def dtype_of(self, name: str) -> str:
        """The type of the main graph's value called `name`."""
        return self._dtype(self._context.model.graph.values[name])

    def rank_of(self, name: str) -> int:
        """The rank of the main graph's value called `name`."""
        return len(self._dims(self._context.model.graph.values[name]))

    def shape_of(self, name: str) -> list[int]:
        """The shape of the main graph's value called `name`, at the sizes being checked."""
        return self._sizes(self._context.model.graph.values[name])

    def declares_shape(self, name: str) -> bool:
        """The file gives at least a rank for the main graph's tensor called `name`."""
        return _has_declared_shape(self._context.model.graph.values[name])

    def dynamic_of(self, name: str) -> list[int]:
        """The open axes of the main graph's value called `name`."""
        return self._dynamic(self._context.model.graph.values[name])

    def readers_of(self, name: str) -> list[NodeTerms]:
        """The nodes that read the main graph's value called `name`."""
        return [self._terms(node) for node in self._context.model.graph.values[name].readers]

    def sizes_given(self) -> bool:
        """The user gave a size or a range for every open axis."""
        return all(axis in self._context.plan.given for axis in self._context.plan.dynamic_input_axes)

    def open_axes(self) -> list[int]:
        """The positions at which any input of the model has an open size."""
        return sorted({axis for _, axis in self._context.plan.dynamic_input_axes})

    def profile(self, end: str) -> str:
        """The `min` or `max` sizes being checked of the inputs with open axes, as `x:1x3x8x8,y:1x4`."""
        plan = self._context.plan
        names = dict.fromkeys(name for name, _ in plan.dynamic_input_axes)
        shapes = {
            n: map({"min": min, "max": max}[end], zip(*(t.sizes[n] for t in plan.tried), strict=True)) for n in names
        }
        return ",".join(f"{name}:{'x'.join(map(str, shape)) or 'SIZES'}" for name, shape in shapes.items())

    def quoted(self, words: str) -> str:
        """`words`, quoted for the user's shell."""
        return quote(words)

    def model_path(self) -> str:
        """The path of the model, as the user gave it."""
        return self._context.model.name

    def model_bytes(self) -> int:
        """The size of the model with its weights."""
        return self._context.model.size

    def external_tensors(self) -> int:
        """The number of tensors that lie in other files."""
        return len(self._context.model.external)

    def weight_files(self) -> list[str]:
        """The files that hold external tensors, with `{model}` in place of the name of the model's own file."""
        model = self._context.model
        return sorted({location(tensor).replace(model.path.name, "{model}", 1) for tensor in model.external})

    def sparse_tensors(self) -> int:
        """The number of sparse initializers in the main graph."""
        return len(self._context.model.proto.graph.sparse_initializer)

    def initializer_dtypes(self) -> list[str]:
        """The types of the main graph's initializers."""
        return sorted({dtype_name(tensor.data_type) for tensor in self._context.model.proto.graph.initializer})

    def storage(self) -> list[str]:
        """How the model's tensors hold their values, as pairs such as `float16:int32_data` or `int64:raw_data`."""
        return sorted({f"{dtype_name(t.data_type)}:{_storage_field(t)}" for t in tensors(self._context.model.proto)})

    def largest_initializer_rank(self) -> int:
        """The largest rank among the main graph's initializers."""
        return max((len(tensor.dims) for tensor in self._context.model.proto.graph.initializer), default=0)

    def metadata_keys(self) -> list[str]:
        """The keys of the model's metadata, in order."""
        return [text(entry.key) for entry in self._context.model.proto.metadata_props]

    def exporter(self) -> str:
        """The model's `producer_name`."""
        return text(self._context.model.proto.producer_name)

    def ir_version(self) -> int:
        """The model's IR version."""
        return self._context.model.proto.ir_version

    def opset_of(self, domain: str) -> int:
        """The opset that the model imports for `domain`; 0 if it imports none."""
        return self._context.model.graph.opsets.get(domain, 0)

    def nodes_sorted(self) -> bool:
        """Each node of the main graph is listed after those that it reads from."""
        return self._context.model.graph.is_sorted


def _has_declared_shape(value: Value) -> bool:
    return value.declared.shape is not None or value.declared.kind != "tensor"


def _storage_field(tensor: TensorProto) -> str:
    typed = ("float_data", "int32_data", "int64_data", "double_data", "uint64_data", "string_data")
    return next((name for name in typed if len(getattr(tensor, name))), "raw_data")


def _arity(method: Any) -> range:
    most = method.__code__.co_argcount - 1
    return range(most - len(method.__defaults__ or ()), most + 1)


BUILT_IN = {
    name: _arity(method) for name, method in vars(NodeTerms).items() if name[0] != "_" and name not in vars(Subject)
}
