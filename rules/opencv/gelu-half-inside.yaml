id: opencv/gelu-half-inside
title: GELU written as x * (0.5 * (1 + erf)) crashes the importer
versions: ">=4.8"
ops: [Mul]
when: any(producer(i).scales_erf_sum and not const(1 - i) and (i == 0 or since("4.9")) for i in [0, 1])
effect: crash
why: >-
  The GELU fusion matches this grouping and then reads the half from the wrong node. No single node shows the fault.
  PyTorch's dynamo exporter writes it below opset 20.
remedy: Export at opset 20, or regroup it as (x * (1 + erf)) * 0.5. Swapping operands does not help.
fix: regroup-product
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L675 (GeluSubGraph::match)
examples:
  bad: |
    (float[2,4,6] x) => (y) <float r = {1.4142135}, float one = {1}, float half = {0.5}> {
      d = Div(x, r)
      e = Erf(d)
      p = Add(e, one)
      m = Mul(half, p)
      y = Mul(m, x)
    }
  good: |
    (float[2,4,6] x) => (y) <float r = {1.4142135}, float one = {1}, float half = {0.5}> {
      d = Div(x, r)
      e = Erf(d)
      p = Add(e, one)
      m = Mul(x, p)
      y = Mul(m, half)
    }
