"""A read-only view of a model in which values know their producers and their readers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import onnx
from onnx import AttributeProto, NodeProto, SparseTensorProto, TensorProto
from onnx.defs import OpSchema

from compatlint.model.types import UNKNOWN, Type, text

FUNCTION_BODY = "function"
NEWEST_OPSET = onnx.defs.onnx_opset_version()  # of which the installed onnx has the schemas


@dataclass(eq=False, slots=True)
class Value:
    """A named tensor or other value, with the node that produces it and the nodes that read it."""

    name: str
    declared: Type = UNKNOWN
    producer: Node | None = None
    tensor: TensorProto | SparseTensorProto | None = None
    readers: list[Node] = field(default_factory=list)
    is_input: bool = False
    is_output: bool = False
    is_overridable: bool = False  # an input with a default value: `tensor` holds unless the caller gives another
    is_constant: bool = False  # an initializer, or the output of a Constant node

    @property
    def is_used(self) -> bool:
        """Whether a node reads the value, or it is an output of its graph."""
        return bool(self.readers or self.is_output)


@dataclass(eq=False, slots=True)
class Node:
    """One node of a graph, connected to its values and its subgraphs."""

    proto: NodeProto
    op: str  # with its domain in front, unless that is the default one
    path: str
    graph: Graph
    inputs: list[Value | None] = field(default_factory=list)
    outputs: list[Value | None] = field(default_factory=list)
    bodies: dict[str, Graph] = field(default_factory=dict)
    captures: list[Value] = field(default_factory=list)  # what its subgraphs read from outside
    reads: list[Value] = field(default_factory=list)  # the inputs that are given, and then the captures
    writes: list[Value] = field(default_factory=list)  # the outputs that are not blank
    order: int = 0
    # Reading a proto's field is slow, and rules ask for these of every node, many times over.
    domain: str = field(init=False)
    opset: int = field(init=False)
    schema: OpSchema | None = field(init=False)
    _given: dict[str, AttributeProto] | None = field(init=False, default=None)
    _settings: tuple[object, ...] | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.domain = domain_name(self.proto.domain)
        self.opset = self.graph.opsets.get(self.domain, 0)
        self.schema = find_schema(text(self.proto.op_type), self.domain, self.opset)

    @property
    def name(self) -> str:
        """The node's name in the file, which may be empty."""
        return text(self.proto.name)

    @property
    def settings(self) -> tuple[object, ...]:
        """A hashable key that is equal for nodes that compute the same function of their inputs."""
        if self._settings is None:
            attributes = map(AttributeProto.SerializeToString, self.proto.attribute)
            self._settings = (
                self.op,
                self.opset,
                tuple(map(bool, self.inputs)),
                tuple(map(bool, self.outputs)),
                *attributes,
            )
        return self._settings

    @property
    def top(self) -> Node:
        """The node of the main graph that contains this one, or this node itself."""
        return self.graph.owner.top if self.graph.owner else self

    @property
    def attributes(self) -> dict[str, Any]:
        """The attributes that the file states, without the operator's defaults."""
        return {attribute.name: self.attribute(attribute.name) for attribute in self.proto.attribute}

    def input(self, index: int) -> Value | None:
        """Returns an input, or None if it is blank or missing."""
        return self.inputs[index] if -len(self.inputs) <= index < len(self.inputs) else None

    def given(self, name: str) -> AttributeProto | None:
        """Returns an attribute if the file states it."""
        if self._given is None:
            self._given = {attribute.name: attribute for attribute in reversed(self.proto.attribute)}
        return self._given.get(name)

    def attribute(self, name: str, default: Any = None) -> Any:
        """Returns an attribute's value as written, else the operator's default, else `default`."""
        found = self.given(name)
        if found is None and self.schema:
            found = attribute_defaults(self.schema).get(name)
        if found is None or not found.type or found.ref_attr_name:
            return default
        value = onnx.helper.get_attribute_value(found)
        if found.type == AttributeProto.STRINGS:
            return [text(item) for item in value]
        return text(value) if found.type == AttributeProto.STRING else value


@dataclass(eq=False, slots=True)
class Graph:
    """The main graph, a subgraph, or a function's body as one call sees it."""

    opsets: dict[str, int]
    owner: Node | None = None
    nodes: list[Node] = field(default_factory=list)  # each after those it reads from
    inputs: list[Value] = field(default_factory=list)  # without weights that are also declared as inputs
    outputs: list[Value] = field(default_factory=list)
    values: dict[str, Value] = field(default_factory=dict)
    is_sorted: bool = True

    @property
    def defaults(self) -> list[Value]:
        """The inputs that have a default value. `inputs` leaves them out."""
        return [value for value in self.values.values() if value.is_overridable]

    def walk(self) -> Iterator[Node]:
        """Yields every node in execution order, each followed by the nodes of its subgraphs."""
        for node in self.nodes:
            yield node
            for body in node.bodies.values():
                yield from body.walk()


class InvalidModelError(Exception):
    """The model breaks the ONNX standard, so no runtime is to blame."""

    def __init__(self, rule: str, message: str, node: Node | None = None, signature: str = "") -> None:
        super().__init__(message)
        self.rule, self.node, self.signature = rule, node, signature


def domain_name(domain: str) -> str:
    """Normalises a domain, so that the default one is always the empty string."""
    return "" if domain == "ai.onnx" else text(domain)


@cache
def attribute_defaults(schema: OpSchema) -> dict[str, AttributeProto]:
    """Returns every attribute that an operator defines, with its default."""
    return {name: attribute.default_value for name, attribute in schema.attributes.items()}


@cache
def find_schema(op_type: str, domain: str, opset: int) -> OpSchema | None:
    """Returns an operator's schema at an opset, or None if onnx has none."""
    try:
        return onnx.defs.get_schema(op_type, opset, domain)
    except (onnx.defs.SchemaError, TypeError):
        return None
