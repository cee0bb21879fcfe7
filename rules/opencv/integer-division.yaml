id: opencv/integer-division
title: Div of integers keeps the fraction
versions: <5
ops: [Div]
when: integer(0)
effect: [wrong, run]
why: Every tensor is float32, so nothing truncates the quotient.
remedy: Follow the Div with Floor.
fix: compute-in-float
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/nary_eltwise_layers.cpp#L716 (NaryEltwiseLayerImpl::opDispatch)
examples:
  bad: |
    (int32[4,6] x) => (y) <int32 c = {2}> { y = Div(x, c) }
  good: |
    (float[4,6] x) => (y) <float c = {2}> { y = Div(x, c) }
