id: opencv/gru-form
title: GRU lacks an initial state, or resets in the way that OpenCV does not
ops: [GRU]
effect: wrong
why: >-
  4.x needs a constant initial state, computes PyTorch's variant, linear_before_reset=1, and has no final state. 5.x
  keeps the zeros that it made for a missing initial state in a shape that fails the second forward pass.
remedy: Export from PyTorch with a fixed batch, or unroll the steps.
fix: [fold-constants, unroll-recurrent]
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_importer.cpp#L1718 (ONNXImporter::parseGRU)
  - https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/gru_layer.cpp#L480 (GRULayerImpl::prepareRuntimeState)
cases:
  - title: The initial state is missing or computed
    versions: <5
    when: not const(5)
    effect: load
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b> {
          g = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b)
          y = Relu(g)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
  - title: A batch has no initial state
    versions: ">=5"
    when: not given(5) and shape(0)[1 - attr("layout", 0)] > 1
    effect: run
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b)
          y = Relu(g)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
  - title: The final state is used
    versions: <5
    when: used(1)
    effect: [load, run, wrong]
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Tanh(last)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
  - title: The reset gate is applied before the weights
    versions: <5
    when: attr("linear_before_reset") == 0
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=0>(x, w, r, b, , h)
          y = Relu(g)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
  - title: The direction is reverse
    versions: <5.1
    when: attr("direction") == "reverse"
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1, direction="reverse">(x, w, r, b, , h)
          y = Relu(g)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
  - title: The node lists one output, and gets the final state for it
    versions: ">=5.0,<5.1"
    when: n_out == 1
    examples:
      bad: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
      good: |
        (float[5,2,4] x) => (y) <float[1,9,4] w, float[1,9,3] r, float[1,18] b, float[1,2,3] h> {
          g, last = GRU<hidden_size=3, linear_before_reset=1>(x, w, r, b, , h)
          y = Relu(g)
        }
