id: tensorrt/random-like-constant
title: A random operator copies the shape of a constant
versions: <10.11
ops: [RandomNormalLike, RandomUniformLike]
when: const(0)
effect: load
why: The importer wants a tensor to take the shape from.
remedy: Use RandomNormal or RandomUniform with a shape.
source: https://github.com/onnx/onnx-tensorrt/blob/10.1-GA/onnxOpImporters.cpp
examples:
  bad: |
    (float[4,6] x) => (y) <float[4,6] c> {
      r = RandomUniformLike(c)
      y = Add(x, r)
    }
  good: |
    (float[4,6] x) => (y) <float[4,6] c> {
      r = RandomUniformLike(x)
      y = Add(x, r)
    }
