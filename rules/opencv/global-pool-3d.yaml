id: opencv/global-pool-3d
title: Global pooling is 3-D
versions: <5.1
ops: [GlobalAveragePool, GlobalMaxPool]
when: rank(0) > 4
effect: {"<4.5.5": wrong, ">=4.5.5,<5": load, ">=5": run}
why: Only 1-D and 2-D are implemented.
remedy: Use a reduction.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/pooling_layer.cpp#L169 (PoolingLayerImpl::finalize)
examples:
  bad: |
    (float[1,2,3,4,6] x) => (y) { y = GlobalAveragePool(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = GlobalAveragePool(x) }
