id: opencv/maxpool-indices
title: The indices of MaxPool are not those of the standard
ops: [MaxPool]
when: used(1) and (any(c != "MaxUnpool" for c in consumers(1)) or graph_output(1))
effect: wrong
why: 4.x counts within each plane, which suits only its own MaxUnpool. 5.x gives indices in 2-D only.
remedy: Do without the indices.
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/maxpool_layer.cpp#L564 (MaxPoolLayerImpl::forward)
cases:
  - title: The pooling is not 2-D
    when: rank(0) != 4
    effect: {"<5": wrong, ">=5": run}
    examples:
      bad: |
        (float[1,4,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2]>(x) }
      good: |
        (float[1,4,8] x) => (y) { y = MaxPool<kernel_shape=[2]>(x) }
  - title: There are several planes
    versions: <5
    when: prod(shape(0)[:2]) > 1
    examples:
      bad: |
        (float[1,4,7,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2]>(x) }
      good: |
        (float[1,1,7,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2]>(x) }
  - title: The indices are to count down the columns
    versions: <5.1
    when: attr("storage_order") == 1
    examples:
      bad: |
        (float[1,1,7,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2], storage_order=1>(x) }
      good: |
        (float[1,1,7,8] x) => (y, z) { y, z = MaxPool<kernel_shape=[2,2], storage_order=0>(x) }
