"""onnx's version converter has no way down for most operators after opset 18, so each node is checked here."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import onnx

from compatlint.model.graph import Node, domain_name, find_schema
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require
from compatlint.repair.rewrites.lower_ir_version import needed_ir_version

_ML = "ai.onnx.ml"
_LOWEST = {"": 18, _ML: 3}  # every runtime that checks the opset has kernels for these
_NEWEST_REVIEWED = {"": 28, _ML: 5}  # an operator that changed later may have changed its meaning
_OLD_MODES = {b"linear": b"bilinear", b"cubic": b"bicubic"}


def _overhangs(facts: ModelFacts, node: Node) -> bool:
    """Whether the last window may start in the padding. One that starts past the input is dropped since opset 22."""
    kernel, pads = node.attribute("kernel_shape"), node.attribute("pads") or []
    strides, ends = node.attribute("strides") or [1] * len(kernel), pads[len(kernel) :] or [0] * len(kernel)
    return bool(node.attribute("ceil_mode")) and any(s + p > k for k, s, p in zip(kernel, strides, ends, strict=True))


# Where a version of an operator changed more than its types and its list of attributes: is this node affected?
_CHANGED: dict[tuple[str, int], Callable[[ModelFacts, Node], bool]] = {
    ("Pad", 19): lambda facts, node: node.attribute("mode") == "wrap",
    ("Resize", 19): lambda facts, node: node.attribute("coordinate_transformation_mode") == "half_pixel_symmetric",
    ("DFT", 20): lambda *_: True,
    ("GridSample", 20): lambda facts, node: len(facts.plan.first.type(node.reads[0]).shape or ()) != 4,
    ("GroupNormalization", 21): lambda *_: True,
    ("AveragePool", 22): _overhangs,
    ("MaxPool", 22): _overhangs,
    ("Attention", 24): lambda *_: True,
    ("Mod", 28): lambda facts, node: not node.attribute("fmod"),
}


def _has_same_meaning(facts: ModelFacts, node: Node, opset: int) -> bool:
    new, old = node.schema, find_schema(node.op.rpartition(".")[2], node.domain, opset)
    if not new or new.since_version <= opset:
        return True
    if not old or new.since_version > _NEWEST_REVIEWED[node.domain] or len(node.inputs) > old.max_input:
        return False
    changes = (_CHANGED.get((node.op, version)) for version in range(opset + 1, node.opset + 1))
    added = (given for given in node.proto.attribute if given.name not in old.attributes)
    return (
        not any(affects(facts, node) for affects in changes if affects)
        and all(_is_default(given, new) for given in added)
        and _types_fit(facts, node, old)
    )


def _is_default(given: onnx.AttributeProto, schema: onnx.defs.OpSchema) -> bool:
    if given.name == "dilations":  # its default has a length that only the node tells
        return set(given.ints) == {1}
    default = schema.attributes[given.name].default_value if given.name in schema.attributes else None
    value = onnx.helper.get_attribute_value
    return bool(default and default.type and value(default) == value(given))


def _types_fit(facts: ModelFacts, node: Node, old: onnx.defs.OpSchema) -> bool:
    """Values that share a type parameter must agree too, as a quantiser's input and scale had to before opset 23."""
    allowed = {constraint.type_param_str: constraint.allowed_type_strs for constraint in old.type_constraints}
    bound: dict[str, str] = {}
    for formals, values in ((old.inputs, node.inputs), (old.outputs, node.outputs)):
        for index, value in enumerate(values):
            formal, known = formals[min(index, len(formals) - 1)], facts.plan.first.type(value)
            if known.kind == "tensor" and known.dtype:
                dtype = f"tensor({onnx.TensorProto.DataType.Name(known.dtype).lower()})"
                if dtype not in allowed.get(formal.type_str, [formal.type_str]):
                    return False
                if formal.is_homogeneous and bound.setdefault(formal.type_str, dtype) != dtype:
                    return False
    return True


def _can_step_down(facts: ModelFacts, domain: str, current: int) -> bool:
    nodes = (node for node in facts.model.nodes if node.domain == domain)
    return current > _LOWEST[domain] and all(_has_same_meaning(facts, node, current - 1) for node in nodes)


def _lowest_opset(facts: ModelFacts, domain: str, current: int) -> int:
    while _can_step_down(facts, domain, current):
        current -= 1
    return current


def _walk(graph: onnx.GraphProto) -> Iterator[onnx.NodeProto]:
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            yield from _walk(attribute.g)


def _restate(node: onnx.NodeProto, opset: int) -> None:
    old = find_schema(node.op_type, domain_name(node.domain), opset)
    for given in list(node.attribute) if old else ():
        if old and given.name not in old.attributes:
            node.attribute.remove(given)
        elif (node.op_type, given.name) == ("GridSample", "mode") and opset < 20:
            given.s = _OLD_MODES.get(given.s, given.s)


def _preconditions(facts: ModelFacts) -> None:
    require(not facts.model.proto.functions, "the model has functions of its own")
    opsets = facts.model.graph.opsets
    require(
        any(_can_step_down(facts, domain, opsets[domain]) for domain in _LOWEST if domain in opsets),
        "some node has no older form",
    )


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Declares the oldest opset, down to 18, in which every node means the same.

        Before: opset 22
        After:  opset 18

    Preconditions:
    - The model has no local functions.
    - Every node has the same meaning in the opset before the current one.
    """
    current = editor.model.graph.opsets
    lowest = {domain: _lowest_opset(editor, domain, current[domain]) for domain in _LOWEST if domain in current}
    lowered = {domain: opset for domain, opset in lowest.items() if opset < current[domain]}
    imports = [onnx.helper.make_opsetid(domain, opset) for domain, opset in (current | lowered).items()]
    ir_version = needed_ir_version(editor, imports)

    def declare(proto: onnx.ModelProto) -> onnx.ModelProto:
        for node in _walk(proto.graph):
            if opset := lowered.get(domain_name(node.domain)):
                _restate(node, opset)
        for entry in proto.opset_import:
            entry.version = lowered.get(domain_name(entry.domain), entry.version)
        proto.ir_version = ir_version
        return proto

    editor.finishers.append(declare)
