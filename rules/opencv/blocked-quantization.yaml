id: opencv/blocked-quantization
title: Quantisation has a scale for each block
versions: ">=4.7,<4.11"
ops: [QuantizeLinear, DequantizeLinear]
when: attr("block_size", 0) > 0 and rank(1) > 1
even_if_folded: true
effect: [load, run]
says: broadcast1D2TargetMat|targetShape
why: The layer knows one scale for the tensor or for each channel. block_size came with opset 21, and in OpenCV with 4.11.
remedy: Quantise by channel, or store the weights as floats.
fix: fold-constants
source: [https://github.com/opencv/opencv/issues/26111, "https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/int8layers/quantization_utils.cpp#L18"]
examples:
  opset: 21
  bad: |
    (float[3,4] x) => (y) <int8[4,32] q, float[4,2] s, int8[4,2] z> {
      w = DequantizeLinear<axis=1, block_size=16>(q, s, z)
      y = MatMul(x, w)
    }
  good: |
    (float[3,4] x) => (y) <float[4,32] w> { y = MatMul(x, w) }
