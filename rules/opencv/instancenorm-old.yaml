id: opencv/instancenorm-old
title: InstanceNormalization is built from layers that do not fit it
versions: <4.9
ops: [InstanceNormalization]
effect: load
why: Before 4.9 it becomes MVN and BatchNorm, which need epsilon written out and a batch of 1.
remedy: Normalise with ReduceMean and arithmetic.
fix: decompose
source: https://github.com/opencv/opencv/blob/4.8.1/modules/dnn/src/onnx/onnx_importer.cpp#L1872 (ONNXImporter::parseInstanceNormalization)
cases:
  - title: epsilon is left out
    when: not has("epsilon")
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization(x, c, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
  - title: The batch is larger than 1
    when: shape(0)[0] > 1
    effect: wrong
    examples:
      bad: |
        (float[2,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
      good: |
        (float[1,4,7,8] x) => (y) <float[4] c> { y = InstanceNormalization<epsilon=0.00001>(x, c, c) }
