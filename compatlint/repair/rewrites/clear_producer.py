from __future__ import annotations

import onnx

from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require


def _preconditions(facts: ModelFacts) -> None:
    require(facts.model.proto.producer_name, "the model names no producer")


@changes_model(requires=_preconditions, unsafe=True)
def rewrite(editor: GraphEditor) -> None:
    """Removes the exporter's name, so that an importer treats the model like any other.

        Before: producer_name: "tf2onnx"
        After:  no producer_name

    Preconditions:
    - The model names its producer. Code that reads the name, or relies on that treatment, has to change.
    """

    def clear(proto: onnx.ModelProto) -> onnx.ModelProto:
        proto.ClearField("producer_name")
        return proto

    editor.finishers.append(clear)
