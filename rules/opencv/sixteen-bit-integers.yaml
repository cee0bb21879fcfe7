id: opencv/sixteen-bit-integers
title: A tensor holds 16-bit integers
versions: <5.1
even_if_folded: true
effect: load
why: 4.x cannot read such a constant, and 5.0 dequantises only 8 and 32 bits.
remedy: Quantise to 8 bits, or keep floats.
fix: [fold-constants, widen-constants]
source:
  - https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1857 (getMatFromTensor)
  - https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/dequantizelinear_layer.cpp#L182 (dequantizeLinear)
cases:
  - title: It is a constant
    versions: <5
    when: any(literal(i) and dtype(i) in ["int16", "uint16"] for i in inputs)
    says: INT16
    examples:
      bad: |
        (float[4,6] x) => (y) <int16[4,6] w> {
          f = Cast<to=1>(w)
          y = Add(x, f)
        }
      good: |
        (float[4,6] x) => (y) <int32[4,6] w> {
          f = Cast<to=1>(w)
          y = Add(x, f)
        }
  - title: It is dequantised
    versions: ">=5"
    ops: [DequantizeLinear]
    when: dtype(0) in ["int16", "uint16"]
    effect: [run, load]
    fix: []
    examples:
      opset: 21
      bad: |
        (int16[4,6] x) => (y) <float s = {0.1}> { y = DequantizeLinear(x, s) }
      good: |
        (int8[4,6] x) => (y) <float s = {0.1}> { y = DequantizeLinear(x, s) }
