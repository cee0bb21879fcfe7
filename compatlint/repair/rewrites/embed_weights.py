from __future__ import annotations

from compatlint.model.io.write import fits_in_one_file
from compatlint.repair.editor.facts import ModelFacts
from compatlint.repair.editor.graph_editor import GraphEditor
from compatlint.repair.rewrite import changes_model, require


def _preconditions(facts: ModelFacts) -> None:
    require(facts.model.external)
    require(fits_in_one_file(facts.model.proto, facts.model.weights), "the weights do not fit in one file")


@changes_model(requires=_preconditions)
def rewrite(editor: GraphEditor) -> None:
    """Moves external weights into the model's own file.

        Before: model.onnx, model.onnx.data
        After:  model.onnx

    Preconditions:
    - The model has external weights, and fits in one file with them.
    """
    editor.keeps_weights_apart = False
