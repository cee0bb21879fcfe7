from __future__ import annotations

from copy import deepcopy

import onnx.version_converter

from compatlint.model.io.load import Model
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import NotApplicableError, changes_model, require

# The opsets just before a setting that importers read as an attribute became an input.
_ATTRIBUTE_OPSETS = (17, 12, 10)
_OLDEST_IN_USE = 9


def _next_opset(model: Model) -> int | None:
    if model.opset <= _OLDEST_IN_USE:
        return max(model.opset + 1, _OLDEST_IN_USE)
    return next((opset for opset in _ATTRIBUTE_OPSETS if opset < model.opset), None)


def converted(proto: onnx.ModelProto, wanted: int) -> onnx.ModelProto:
    """Converts the model in place to another opset, and returns it."""
    try:
        rebuilt = onnx.version_converter.convert_version(proto, wanted)
    except (RuntimeError, ValueError, onnx.version_converter.ConvertError) as error:
        raise NotApplicableError(f"onnx cannot convert the model to opset {wanted}") from error
    # The converter rebuilds the model from the graph, and drops what it has no use for.
    proto.graph.ClearField("node")
    proto.graph.node.extend(rebuilt.graph.node)
    known = {tensor.name for tensor in proto.graph.initializer}
    proto.graph.initializer.extend(tensor for tensor in rebuilt.graph.initializer if tensor.name not in known)
    for entry in proto.opset_import:
        entry.version = wanted if entry.domain in ("", "ai.onnx") else entry.version
    return proto


def _preconditions(facts: ModelFacts) -> None:
    require(
        _next_opset(facts.model) and not facts.model.proto.functions, "onnx cannot convert the model to another opset"
    )


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Converts the model to an opset that keeps more settings as attributes, or a very old one to opset 9 or 10.

        Before: opset 18 and later, 13 to 17, 11 or 12
        After:  opset 17, 12, 10

        Before: opset 8 and earlier, 9
        After:  opset 9, 10

    Preconditions:
    - The model has no local functions, and is not at opset 10.
    - onnx's version converter can convert every node.
    """
    wanted = _next_opset(editor.model)
    assert wanted
    converted(deepcopy(editor.model.proto), wanted)  # declines now, while another rewrite can still be tried
    editor.finishers.append(lambda proto: converted(proto, wanted))
