id: openvino/averagepool-dilations
title: AveragePool ignores its dilations
versions: "<2025.3"
ops: [AveragePool]
when: dilated
effect: [wrong, load, run]
why: The attribute came with opset 19, and the importer does not read it.
remedy: Use a depthwise convolution with equal weights.
fix: pool-to-slices
source: https://github.com/openvinotoolkit/openvino/blob/004ee6718daa/src/frontends/onnx/frontend/src/utils/pooling_factory.cpp (PoolingFactory::make_avg_pool)
examples:
  opset: 19
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3], dilations=[2,2]>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[3,3]>(x) }
