id: ncnn/computed-setting
title: A setting is computed while the model runs
ops: [BatchNormalization, Clip, ConstantOfShape, InstanceNormalization, Pad, Slice]
when: any(computed(i) for i in inputs if i > 0 or op == "ConstantOfShape")
effect: [load, run, crash, wrong]
message: pnnx does not convert {op} with settings that are computed
why: pnnx turns these inputs into parameters or weights of the layer, and only where they are constants.
remedy: Make them constants, or for Clip use Max and Min.
fix: clip-to-min-max
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_onnx/fuse_constant_as_attribute.cpp (fuse_constant_as_attribute)
examples:
  bad: |
    (float[1,4,6] x, float a) => (y) { y = Clip(x, a) }
  good: |
    (float[1,4,6] x) => (y) <float a = {0.5}> { y = Clip(x, a) }
