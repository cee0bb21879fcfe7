id: opencv/hardswish-fusion
title: A gate made with HardSigmoid is mistaken for HardSwish
versions: ">=4.5.5"
ops: [HardSigmoid]
when: swish_gate
effect: [wrong, run, crash]
why: >-
  The fusion does not check that the Mul takes the input of the HardSigmoid, so a squeeze-and-excite block loses its
  feature map. It needs alpha to be exactly 1/6, as PyTorch's dynamo exporter writes it for MobileNetV3. Paddle's
  0.1666667 is the next float32 but one, and is safe.
remedy: "Delete the beta attribute: 0.5 is its default."
fix: [drop-default-attributes, decompose]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/onnx/onnx_graph_simplifier.cpp#L1017 (HardSwishSubgraph::match)
cases:
  - title: The gate has another reader, and is deleted all the same
    versions: <4.9
    when: len(consumers) > 1 and any(c.fused_as_swish(this) for c in consumers)
    effect: load
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          h = HardSigmoid<alpha=0.16666667, beta=0.5>(g)
          m = Mul(g, h)
          y = Add(m, h)
        }
      good: |
        (float[1,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          h = HardSigmoid<alpha=0.1666667, beta=0.5>(g)
          m = Mul(g, h)
          y = Add(m, h)
        }
  - title: The gate multiplies another tensor
    when: any(c.fused_as_swish(this) and not same(0, c, 0) and not same(0, c, 1) for c in consumers)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          h = HardSigmoid<alpha=0.16666667, beta=0.5>(g)
          y = Mul(x, h)
        }
      good: |
        (float[1,4,7,8] x) => (y) {
          g = GlobalAveragePool(x)
          h = HardSigmoid<alpha=0.1666667, beta=0.5>(g)
          y = Mul(x, h)
        }
