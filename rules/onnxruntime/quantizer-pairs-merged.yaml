id: onnxruntime/quantizer-pairs-merged
title: Two quantisations in a row are merged into one with another scale
ops: [QuantizeLinear]
when: |
  producer(0) == "DequantizeLinear" and producer(0).has_one_reader
  and producer(0).producer(0) == "QuantizeLinear" and producer(0).producer(0).has_one_reader
  and not graph_output and all(reader == "DequantizeLinear" for reader in consumers)
  and (since("1.17") or (has_one_reader and len(consumers[0].consumers) < 2))
  and literal(1) and literal(2) and producer(0).literal(1) and producer(0).literal(2)
  and size(1) == 1 and producer(0).size(1) == 1 and dtype(1) == "float32" and dtype(2) == producer(0).dtype(2)
  and [value(1), value(2)] != [producer(0).value(1), producer(0).value(2)]
effect: wrong
why: >-
  The optimiser drops the two nodes in the middle, and spreads the levels of the outer two over the range that both
  pairs cover. The results then lie on the steps of neither pair, up to a step away.
remedy: Quantise the tensor once, or set the session option `session.disable_double_qdq_remover` to 1.
fix: quantize-in-float
source: https://github.com/microsoft/onnxruntime/blob/0093de1dc5a7/onnxruntime/core/optimizer/double_qdq_pairs_remover.cc (FindNewZeroPointAndScale)
examples:
  bad: |
    (float[8,6] x) => (y) <float s = {0.03}, float t = {0.05}, uint8 z = {128}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      r = QuantizeLinear(d, t, z) y = DequantizeLinear(r, t, z)
    }
  good: |
    (float[8,6] x) => (y) <float s = {0.03}, uint8 z = {128}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      r = QuantizeLinear(d, s, z) y = DequantizeLinear(r, s, z)
    }
