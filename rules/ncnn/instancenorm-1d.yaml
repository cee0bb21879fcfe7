id: ncnn/instancenorm-1d
title: InstanceNormalization has one spatial axis
ops: [InstanceNormalization]
when: rank(0) == 3 and not (producer(0) == "Reshape" and consumers == ["Reshape"])
effect: load
says: not exists or registered
why: pnnx has passes for two and three spatial axes only. Between two Reshapes, it takes the node for a GroupNorm.
remedy: Add an axis of size 1 around the node.
fix: decompose
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/nn_InstanceNorm2d.cpp
examples:
  bad: |
    (float[1,3,8] x) => (y) <float[3] g, float[3] b> { y = InstanceNormalization(x, g, b) }
  good: |
    (float[1,3,8,1] x) => (y) <float[3] g, float[3] b> { y = InstanceNormalization(x, g, b) }
