from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.model.write import fits_in_one_file
from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from compatlint.model.load import Model
    from compatlint.repair.draft import Draft


def _fits(model: Model) -> bool:
    return fits_in_one_file(model.proto, model.weights)


@changes_model(suits=_fits)
def rewrite(draft: Draft) -> None:
    """Moves external weights into the model's own file."""
    require(draft.keeps_weights_apart)
    require(_fits(draft.model), "the weights do not fit in one file")
    draft.keeps_weights_apart = False
