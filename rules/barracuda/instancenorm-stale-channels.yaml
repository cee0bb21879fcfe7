id: barracuda/instancenorm-stale-channels
title: InstanceNormalization follows a change in the number of channels
versions: ">=2"
ops: [InstanceNormalization]
when: >-
  producer(0) in ["Reshape", "Concat", "Slice", "Split", "Transpose"] and producer(0).shape(0)[1:2] != shape(0)[1:2]
effect: [run, wrong]
why: >-
  The importer does not track channels through these operators, and resizes the scale and bias to the old count.
  GroupNorm is exported this way.
remedy: Normalise with ReduceMean and arithmetic.
fix: decompose
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/ONNX/ONNXModelConverter.cs
examples:
  bad: |
    (float[1,4,7,8] x) => (y) <int64[3] s = {1,2,-1}, float[2] c> {
      r = Reshape(x, s)
      y = InstanceNormalization(r, c, c)
    }
  good: |
    (float[1,4,7,8] x) => (y) <int64[3] s = {1,4,-1}, float[4] c> {
      r = Reshape(x, s)
      y = InstanceNormalization(r, c, c)
    }
