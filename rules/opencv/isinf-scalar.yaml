id: opencv/isinf-scalar
title: IsInf or IsNaN of a scalar leaves its result unwritten
versions: ">=5"
ops: [IsInf, IsNaN]
when: rank(0) == 0
effect: wrong
intermittent: true
why: For an input without axes the layer allocates a new result, and the network returns the old one, whatever it holds.
remedy: Test a tensor of shape [1].
fix: decompose
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/is_inf_layer.cpp#L104 (IsInfLayerImpl::forward)
examples:
  bad: |
    (float x) => (y, z) {
      n = Neg(x)
      a = Sqrt(x)
      b = Sqrt(n)
      y = IsNaN(a)
      z = IsNaN(b)
    }
  good: |
    (float[1] x) => (y) { y = IsNaN(x) }
