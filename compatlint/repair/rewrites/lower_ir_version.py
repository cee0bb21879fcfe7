from __future__ import annotations

from typing import TYPE_CHECKING

import onnx
from onnx import TensorProto

from compatlint.model.io.weights import tensors
from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from collections.abc import Iterable

    from compatlint.repair.editor.graph_editor import GraphEditor


_OLDEST_NEEDED = 8  # every runtime that checks the version reads this one
# The last element type that each IR version has.
_LAST_TYPES = {8: TensorProto.BFLOAT16, 9: 20, 10: 22, 11: 23, 12: 24, 13: 26}


def needed_ir_version(editor: GraphEditor, opsets: Iterable[onnx.OperatorSetIdProto]) -> int:
    """Metadata counts for nothing: an older reader skips it, and it changes no value."""
    proto = editor.model.proto
    dtypes = [tensor.data_type for tensor in tensors(proto)] + [each.dtype for each in editor.plan.first.types.values()]
    last_type = max(dtypes, default=0)
    needs = [
        next((version for version, last in _LAST_TYPES.items() if last_type <= last), proto.ir_version),
        onnx.helper.find_min_ir_version_for(list(opsets), ignore_unknown=True),
        9 * any(function.attribute_proto for function in proto.functions),
        10 * any(function.overload for function in proto.functions),
    ]
    return min(max(_OLDEST_NEEDED, *needs), proto.ir_version)


@changes_model()
def rewrite(editor: GraphEditor) -> None:
    """Declares the oldest IR version that has everything that the model uses."""
    needed = needed_ir_version(editor, editor.model.proto.opset_import)
    require(needed < editor.model.proto.ir_version, "its opset or its types need this IR version")

    def declare(proto: onnx.ModelProto) -> onnx.ModelProto:
        proto.ir_version = needed
        return proto

    editor.finishers.append(declare)
