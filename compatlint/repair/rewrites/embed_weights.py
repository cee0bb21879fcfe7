from __future__ import annotations

from typing import TYPE_CHECKING

from compatlint.model.write import fits_in_one_file
from compatlint.repair.rewrite import changes_model, require

if TYPE_CHECKING:
    from compatlint.repair.draft import Draft


@changes_model()
def rewrite(draft: Draft) -> None:
    """Moves external weights into the model's own file."""
    require(draft.keeps_weights_apart and fits_in_one_file(draft.model.proto, draft.model.weights))
    draft.keeps_weights_apart = False
