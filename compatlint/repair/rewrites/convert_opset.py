from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING

import onnx.version_converter

from compatlint.repair.rewrite import NotApplicableError, changes_model, require

if TYPE_CHECKING:
    from compatlint.model.io.load import Model
    from compatlint.repair.editor.graph_editor import GraphEditor


# The opsets just before a setting that importers read as an attribute became an input.
_LANDMARKS = (17, 12, 10)
_OLDEST_IN_USE = 9


def _next_opset(model: Model) -> int | None:
    if model.opset <= _OLDEST_IN_USE:
        return max(model.opset + 1, _OLDEST_IN_USE)
    return next((opset for opset in _LANDMARKS if opset < model.opset), None)


def converted(proto: onnx.ModelProto, wanted: int) -> onnx.ModelProto:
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


def _converts(model: Model) -> bool:
    if not (wanted := _next_opset(model)) or model.proto.functions:
        return False
    try:
        converted(deepcopy(model.proto), wanted)
    except NotApplicableError:
        return False
    return True


@changes_model(suits=_converts)
def rewrite(editor: GraphEditor) -> None:
    """Converts the model to an opset that keeps more settings as attributes, or a very old one to opset 9 or 10."""
    require(_converts(editor.model), "onnx cannot convert the model to another opset")
    editor.finishers.append(lambda proto: converted(proto, _next_opset(editor.model) or editor.model.opset))
