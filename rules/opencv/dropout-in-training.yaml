id: opencv/dropout-in-training
title: Dropout drops nothing in training mode
ops: [Dropout]
when: given(2) and (not foldable(2) or value(2)[0]) and not (known(value(1)) and value(1) == [0])
effect: wrong
why: >-
  The layer passes its input on, whatever its ratio and its training_mode say. Monte Carlo dropout gives the same
  answer each time.
remedy: Export in eval mode, or feed the mask as an input and multiply by it.
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_importer2.cpp#L2634 (ONNXImporter2::parseDropout)
examples:
  bad: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {1}> { y = Dropout(x, r, t) }
  good: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {0}> { y = Dropout(x, r, t) }
