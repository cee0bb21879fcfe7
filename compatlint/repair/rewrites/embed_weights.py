from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.model.io.write import fits_in_one_file
from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from compatlint.model.io.load import Model
    from compatlint.repair.editor.graph_editor import GraphEditor


def _fits(model: Model) -> bool:
    return fits_in_one_file(model.proto, model.weights)


@changes_model(suits=_fits)
def rewrite(editor: GraphEditor) -> None:
    """Moves external weights into the model's own file."""
    require(editor.keeps_weights_apart)
    require(_fits(editor.model), "the weights do not fit in one file")
    editor.keeps_weights_apart = False
