import numpy as np

from compatlint.inputs.generate import generate
from compatlint.model.io.load import load
from compatlint.model.shapes.inference import Shapes


def test_token_ids_are_in_range_and_varied_and_masks_have_padding(model):
    loaded = load(
        model("""(int64[2,16] ids, int64[2,16] attention_mask) => (y, attention_mask) <float[50,4] table> {
        i = Cast<to=6>(ids) y = Gather(table, i) }""")
    )
    ids, mask = (generate(value, Shapes(loaded)) for value in loaded.graph.inputs)
    assert 0 <= ids.min() < ids.max() < 50
    assert len(np.unique(ids)) > 10
    assert mask[0].tolist() == [1] * 12 + [0] * 4
