id: onnxruntime/quantized-averagepool
title: A quantised AveragePool counts the cells that ceil_mode adds
ops: [AveragePool]
when: >-
  attr("count_include_pad", 0) == 1 and producer(0) == "DequantizeLinear" and producer(0).dtype(0) in ["int8", "uint8"]
  and len(consumers) == 1 and consumers[0] == "QuantizeLinear" and not graph_output and rounds_up
effect: wrong
why: The optimiser fuses the three nodes into QLinearAveragePool, which divides by the whole window.
remedy: Leave the pool out of the quantisation, or pad in a node of its own.
fix: pool-to-slices
source: https://github.com/microsoft/onnxruntime/blob/0f3b710f93c9/onnxruntime/contrib_ops/cpu/quantization/qlinear_pool.cc (QLinearPool2DTask)
examples:
  bad: |
    (float[1,3,15,15] x) => (y) <float s = {0.03}, uint8 z = {128}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      p = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(d)
      r = QuantizeLinear(p, s, z) y = DequantizeLinear(r, s, z)
    }
  good: |
    (float[1,3,16,16] x) => (y) <float s = {0.03}, uint8 z = {128}> {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z)
      p = AveragePool<kernel_shape=[2,2], strides=[2,2], ceil_mode=1, count_include_pad=1>(d)
      r = QuantizeLinear(p, s, z) y = DequantizeLinear(r, s, z)
    }
