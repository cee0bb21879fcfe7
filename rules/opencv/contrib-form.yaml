id: opencv/contrib-form
title: MatMulNBits or GroupQueryAttention has inputs that the importer does not take
versions: ">=5.1"
effect: load
why: The importer reads symmetric weights only, and attention with separate keys and values and no bias or position ids.
remedy: Quantise symmetrically, and export without packed projections.
source:
  - https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_importer2.cpp#L1787 (ONNXImporter2::parseMatMulNBits)
  - https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/onnx/onnx_importer2.cpp#L3355 (ONNXImporter2::parseGroupQueryAttention)
cases:
  - title: The weights have zero points or a bias, or are computed
    ops: [com.microsoft.MatMulNBits]
    when: n_in != 3 or not (literal(1) and literal(2))
    examples:
      bad: |
        (float[2,16] x) => (float[2,4] y) <uint8[4,1,8] w, float[4] s, uint8[4] z> {
          y = com.microsoft.MatMulNBits<K=16, N=4, bits=4, block_size=16>(x, w, s, z)
        }
      good: |
        (float[2,16] x) => (float[2,4] y) <uint8[4,1,8] w, float[4] s> {
          y = com.microsoft.MatMulNBits<K=16, N=4, bits=4, block_size=16>(x, w, s)
        }
  - title: Queries, keys and values are packed, or there are further inputs
    ops: [com.microsoft.GroupQueryAttention]
    when: not given(1) or inputs[-1] > 8
    examples:
      bad: |
        (float[1,4,32] x) => (float[1,4,16] y) <int32[1] last = {3}, int32 total = {4}> {
          y, keys, values = com.microsoft.GroupQueryAttention<num_heads=2, kv_num_heads=1>(x, , , , , last, total)
        }
      good: |
        (float[1,4,16] x, float[1,4,8] k) => (float[1,4,16] y) <int32[1] last = {3}, int32 total = {4}> {
          y, keys, values = com.microsoft.GroupQueryAttention<num_heads=2, kv_num_heads=1>(x, k, k, , , last, total)
        }
