id: opencv/hardswish-fusion
title: A gate made with HardSigmoid is mistaken for HardSwish
ops: [HardSigmoid]
when: >-
  has("beta") and attr("beta") == 0.5 and 0.1666 < attr("alpha") < 0.1667 and consumers == ["Mul"] and not any(same(0,
  consumers[0], i) for i in [0, 1]) and (since("4.9") or consumers[0].producer(1) == "HardSigmoid")
effect: wrong
why: >-
  The fusion does not check that the Mul takes the input of the HardSigmoid, so a squeeze-and-excite block loses its
  feature map. MobileNetV3 from PyTorch's dynamo exporter is hit.
remedy: "Delete the beta attribute: 0.5 is its default."
fix: [drop-default-attributes, decompose]
source: survey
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
      h = HardSigmoid<alpha=0.16666667>(g)
      y = Mul(x, h)
    }
