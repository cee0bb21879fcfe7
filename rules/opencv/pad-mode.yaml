id: opencv/pad-mode
title: Reflecting Pad is not on the rows and columns of an image
versions: <5
ops: [Pad]
effect: run
why: Reflect and edge are implemented for the last two axes of a rank-4 tensor, and wrap not at all.
remedy: Gather the border from the input.
fix: pad-to-gather
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/padding_layer.cpp#L135 (PaddingLayerImpl::forward)
cases:
  - title: Other axes than the last two of four are padded
    when: attr("mode") != "constant" and (rank(0) != 4 or any(p != 0 for p in pads[:2] + pads[4:6]))
    examples:
      bad: |
        (float[1,4,8] x) => (y) <int64[6] p = {0,0,1,0,0,1}> { y = Pad<mode="reflect">(x, p) }
      good: |
        (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad<mode="reflect">(x, p) }
  - title: The mode is wrap, or before 4.5.5 edge
    when: attr("mode") == "wrap" or (attr("mode") == "edge" and before("4.5.5"))
    examples:
      opset: 19
      bad: |
        (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad<mode="wrap">(x, p) }
      good: |
        (float[1,4,7,8] x) => (y) <int64[8] p = {0,0,1,1,0,0,1,1}> { y = Pad<mode="reflect">(x, p) }
  - title: The edge is repeated more often than the axis is long
    when: attr("mode") == "edge" and not given(3) and any(pads[k] > shape(0)[k % 4] for k in range(len(pads)))
    effect: run
    source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/padding_layer.cpp#L155 (PaddingLayerImpl::forward)
    examples:
      bad: |
        (float[1,4,7,2] x) => (y) <int64[8] p = {0,0,0,0,0,0,0,3}> { y = Pad<mode="edge">(x, p) }
      good: |
        (float[1,4,7,2] x) => (y) <int64[8] p = {0,0,0,0,0,0,0,2}> { y = Pad<mode="edge">(x, p) }
