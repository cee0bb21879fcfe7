id: opencv/unsupported-operator
title: OpenCV lacks an operator
category: missing-operator
when: not supported(op) and not calls_function and not in_fused_expand
even_if_folded: true
effect: load
message: OpenCV has no {op}
why: >-
  The importer has no layer of this type. It reports only the first such node, and 5.1 returns an empty network
  without naming any.
remedy: Express the step with other operators, move it out of the model, or register a custom layer.
fix: [drop-unused-outputs, fold-constants, flatten-if, unroll-loop, unroll-recurrent, flat-gather, tile-to-concat,
  scatter-to-matmul, scatter-to-concat, mod-by-floor, unpack-sequence, reverse-by-gather, spell-out-quantizer, products-in-float,
  quantize-in-float, where-to-arithmetic, decompose, compute-in-float, dequantize]
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/net_impl.hpp#L108 (Net::Impl::getLayerInstance)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[4] n = {1,2,3,4}> { y = ReverseSequence<batch_axis=0, time_axis=1>(x, n) }
  good: |
    (float[4,6] x) => (y) { y = Relu(x) }
