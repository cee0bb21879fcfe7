id: tensorrt/random-seed
title: A random operator ignores its seed
ops: [RandomNormal, RandomNormalLike, RandomUniform, RandomUniformLike]
when: has("seed")
effect: usage
severity: note
why: The values have the right distribution but are not repeatable.
remedy: Feed the noise as an input if runs must repeat.
source: https://github.com/onnx/onnx-tensorrt/blob/main/docs/operators.md
examples:
  bad: |
    (float[4,6] x) => (y) { y = RandomUniformLike<seed=1.0>(x) }
  good: |
    (float[4,6] x) => (y) { y = RandomUniformLike(x) }
