id: opencv/third-operand
title: Sum, Mean, Max or Min misreads its third operand
versions: ">=4.11,<4.13"
ops: [Sum, Mean, Max, Min]
when: any(out_rank > 1 and rank(i) > 0 and shape(i)[-1] > 1 for i in inputs if i > 1)
effect: [wrong, crash]
why: From the third operand on, a step in bytes is taken for one in elements, so the layer reads past the tensor.
remedy: Combine two operands at a time.
source: https://github.com/opencv/opencv/blob/4.11.0/modules/dnn/src/layers/nary_eltwise_layers.cpp#L484 (NaryEltwiseLayerImpl::nary_forward_impl)
examples:
  bad: |
    (float[4,6] x, float[4,6] a) => (y) { y = Sum(x, a, x) }
  good: |
    (float[4,6] x, float[4,6] a) => (y) { y = Sum(x, a) }
