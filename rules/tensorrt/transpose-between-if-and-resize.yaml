id: tensorrt/transpose-between-if-and-resize
title: Resize misreads the transposed result of an If
versions: ">=11.1"
unverified: ">=11.3"
ops: [Transpose]
when: producer(0) == "If" and not producer(0).foldable(0) and dynamic(0) != []
effect: wrong
why: >-
  With dynamic sizes, the engine builds and gives wrong values. It was seen with cubic interpolation, and went away when
  the Transpose was moved in front of the If.
remedy: Transpose before the If, or compute both branches and select with Where.
fix: flatten-earlier-if
source: https://github.com/NVIDIA/TensorRT/issues/4846
cases:
  - title: Cubic interpolation
    when: any(reader == "Resize" and reader.attr("mode") == "cubic" for reader in consumers)
    examples:
      bad: |
        (float[1,1,H,W] x, bool c) => (y) <int64[4] s = {1,1,6,5}> {
          v = If(c) <
          then_branch = t () => (float[1,1,H,W] p) { p = Neg(x) },
          else_branch = e () => (float[1,1,H,W] q) { q = Relu(x) }
          >
          w = Transpose<perm=[0,1,3,2]>(v)
          y = Resize<mode="cubic">(w, , , s)
        }
      good: |
        (float[1,1,H,W] x) => (y) <int64[4] s = {1,1,6,5}> {
          w = Transpose<perm=[0,1,3,2]>(x)
          y = Resize<mode="cubic">(w, , , s)
        }
  - title: Other modes, for which it is presumed
    when: any(reader == "Resize" for reader in consumers)
    severity: warning
    examples:
      bad: |
        (float[1,1,H,W] x, bool c) => (y) <int64[4] s = {1,1,6,5}> {
          v = If(c) <
          then_branch = t () => (float[1,1,H,W] p) { p = Neg(x) },
          else_branch = e () => (float[1,1,H,W] q) { q = Relu(x) }
          >
          w = Transpose<perm=[0,1,3,2]>(v)
          y = Resize<mode="linear">(w, , , s)
        }
      good: |
        (float[1,1,H,W] x) => (y) <int64[4] s = {1,1,6,5}> {
          w = Transpose<perm=[0,1,3,2]>(x)
          y = Resize<mode="linear">(w, , , s)
        }
