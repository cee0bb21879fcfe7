from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any

from compatlint.repair.rewrite import NotApplicableError, changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.draft import Draft


# The opsets just before a setting that importers read as an attribute became an input.
_LANDMARKS = (17, 12, 10)
_OLDEST_IN_USE = 9


@changes_model()
def rewrite(draft: Draft) -> None:
    """Converts the model to an opset that keeps more settings as attributes, or a very old one to opset 9."""
    import onnx.version_converter

    current = draft.model.opset
    wanted = (
        _OLDEST_IN_USE if current < _OLDEST_IN_USE else next((opset for opset in _LANDMARKS if opset < current), None)
    )
    require(wanted and not draft.model.proto.functions)

    def convert(proto: Any) -> Any:
        try:
            converted = onnx.version_converter.convert_version(proto, wanted or current)
        except (RuntimeError, ValueError, onnx.version_converter.ConvertError) as error:
            raise NotApplicableError from error
        # The converter rebuilds the model from the graph, and drops what it has no use for.
        proto.graph.ClearField("node")
        proto.graph.node.extend(converted.graph.node)
        known = {tensor.name for tensor in proto.graph.initializer}
        proto.graph.initializer.extend(tensor for tensor in converted.graph.initializer if tensor.name not in known)
        for entry in proto.opset_import:
            entry.version = wanted if entry.domain in ("", "ai.onnx") else entry.version
        return proto

    convert(deepcopy(draft.model.proto))
    draft.finishers.append(convert)
