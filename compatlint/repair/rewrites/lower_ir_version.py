from __future__ import annotations

from collections.abc import Iterable

import onnx
from onnx import TensorProto

from compatlint.model.io.weights import tensors
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require

_OLDEST_NEEDED = 8  # every runtime that checks the version reads this one
# The last element type that each IR version has.
_LAST_TYPES = {8: TensorProto.BFLOAT16, 9: 20, 10: 22, 11: 23, 12: 24, 13: 26}


def needed_ir_version(facts: ModelFacts, opsets: Iterable[onnx.OperatorSetIdProto]) -> int:
    """Returns the oldest IR version that can hold the model with these opsets.

    Metadata does not count: an older reader skips it, and it changes no value."""
    proto = facts.model.proto
    dtypes = [tensor.data_type for tensor in tensors(proto)] + [each.dtype for each in facts.plan.first.types.values()]
    last_type = max(dtypes, default=0)
    needs = [
        next((version for version, last in _LAST_TYPES.items() if last_type <= last), proto.ir_version),
        onnx.helper.find_min_ir_version_for(list(opsets), ignore_unknown=True),
        9 if any(function.attribute_proto for function in proto.functions) else 0,
        10 if any(function.overload for function in proto.functions) else 0,
    ]
    return min(max(_OLDEST_NEEDED, *needs), proto.ir_version)


def _preconditions(facts: ModelFacts) -> None:
    require(
        needed_ir_version(facts, facts.model.proto.opset_import) < facts.model.proto.ir_version,
        "its opset or its types need this IR version",
    )


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Declares the oldest IR version that has everything that the model uses.

        Before: ir_version: 10
        After:  ir_version: 8

    Preconditions:
    - The model's opsets, types and functions all exist in an older IR version.
    """
    needed = needed_ir_version(editor, editor.model.proto.opset_import)

    def declare(proto: onnx.ModelProto) -> onnx.ModelProto:
        proto.ir_version = needed
        return proto

    editor.finishers.append(declare)
