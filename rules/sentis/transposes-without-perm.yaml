id: sentis/transposes-without-perm
title: A Transpose without perm is next to another
ops: [Transpose]
when: not has("perm") and (producer(0) == "Transpose" or "Transpose" in consumers)
effect: load
severity: warning
why: >-
  The optimiser merges the two, and reads both permutations whether or not they are there. This follows from the code
  and has not been observed.
remedy: Write perm out.
fix: explicit-attributes
source: https://github.com/needle-mirror/com.unity.ai.inference/blob/2.4.0/Runtime/Core/Compiler/Passes/ConcatenateTransposesPass.cs (Run)
examples:
  bad: |
    (float[2,3,4] x) => (y) {
      t = Transpose(x)
      y = Transpose<perm=[0,2,1]>(t)
    }
  good: |
    (float[2,3,4] x) => (y) {
      t = Transpose<perm=[2,1,0]>(x)
      y = Transpose<perm=[0,2,1]>(t)
    }
