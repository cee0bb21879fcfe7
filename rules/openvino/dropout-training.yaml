id: openvino/dropout-training
title: Dropout is in training mode
ops: [Dropout]
when: given(2) and (not literal(2) or value(2) == [1])
effect: load
why: The importer takes Dropout only for the node that does nothing, and needs a constant that says so.
remedy: Call eval() before the export.
source: https://github.com/openvinotoolkit/openvino/blob/056d31bb1d44/src/frontends/onnx/frontend/src/op/dropout.cpp (dropout)
examples:
  bad: |
    (float[2,4] x) => (y) <float r = {0}, bool t = {1}> { y = Dropout(x, r, t) }
  good: |
    (float[2,4] x) => (y) <float r = {0}, bool t = {0}> { y = Dropout(x, r, t) }
