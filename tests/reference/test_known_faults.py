"""Each listed fault of ONNX Runtime, shown on a release that has it and used as the reference."""

import numpy as np
import pytest

from compatlint.options import Options
from compatlint.pipeline.direct import opened
from compatlint.reference.known_faults import KNOWN_FAULTS, faulty_nodes

EXAMPLES = [
    ("(float[1,2,7,7] x) => (y) { y = AveragePool<count_include_pad=1, kernel_shape=[3,3], pads=[0,0,2,1]>(x) }", 19)
]


@pytest.mark.parametrize(("fault", "example"), list(zip(KNOWN_FAULTS, EXAMPLES, strict=True)))
def test_the_fault_is_real_and_the_evaluator_does_not_share_it(fault, example, model, pool, check, monkeypatch):
    path = model(example[0], opset=example[1])
    assert check(path, "onnxruntime@1.23").errors[0].status == "confirmed"
    with opened(path, Options(), pool) as current:
        right = current.array(current.model.graph.outputs[0], current.samples[0])
    monkeypatch.setattr(pool.reference, "version", lambda: "1.23.2")
    with opened(path, Options(), pool) as overruled:
        np.testing.assert_allclose(
            overruled.array(overruled.model.graph.outputs[0], overruled.samples[0]), right, 1e-5, 1e-6
        )
        assert fault.description in overruled.notes[0]
        assert not faulty_nodes(overruled.model.nodes, lambda: "1.29.0")
