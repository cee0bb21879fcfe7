id: opencv/attention-form
title: Attention is not in the one form that OpenCV fuses itself
versions: ">=4.9"
ops: [com.microsoft.Attention]
when: not has("qkv_hidden_sizes") or given(3) or attr("unidirectional", 0) == 1
effect: load
why: The layer needs qkv_hidden_sizes, and takes no mask.
remedy: Export without the fusions of ONNX Runtime.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/attention_layer.cpp#L36 (AttentionLayerImpl)
examples:
  bad: |
    (float[1,4,8] x) => (float[1,4,8] y) <float[8,24] w, float[24] b> {
      y = com.microsoft.Attention<num_heads=2>(x, w, b)
    }
  good: |
    (float[1,4,8] x) => (float[1,4,8] y) <float[8,24] w, float[24] b> {
      y = com.microsoft.Attention<num_heads=2, qkv_hidden_sizes=[8,8,8]>(x, w, b)
    }
