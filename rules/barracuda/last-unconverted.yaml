id: barracuda/last-unconverted
title: A layer assumes another layout than its channels-last region has
versions: ">=3"
ops: [MaxPool, AveragePool, GlobalMaxPool, GlobalAveragePool, BatchNormalization, InstanceNormalization, LRN, Resize,
  Upsample, Tile, Expand, TopK]
when: channels_last
effect: [wrong, run]
message: >-
  {op} is not converted for the channels-last part of the graph that it is in
why: >-
  After a convolution and a Transpose to N,H,W,C, the importer keeps tensors channels-last and converts layers
  differently. It has no conversion there for these layers. Pooling, normalisation and Resize take the last axis for
  the channels, and the others keep the parameters of ONNX, which fit rank 4 only.
remedy: >-
  Reshape to rank 3 and transpose with 0,2,1 in place of the Transpose to N,H,W,C, so that the region stays
  channels-first.
fix: transpose-in-3d
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWC/RewriterNHWCToNHWC.cs (InstantiateRewriterNHWCToNHWC)
cases:
  - title: Pooling, normalisation or Resize
    when: |
      op not in ["Tile", "Expand", "TopK"] and rank(0) > 2
      and not (op == "BatchNormalization" and prod(shape(0)[1:]) == 1)
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = GlobalMaxPool(t)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = ReduceMax<axes=[2,3]>(t)
        }
  - title: Tile or Expand at another rank than 4
    ops: [Tile, Expand]
    when: size(1) != 4 and (op == "Tile" or any(v != 1 for v in value(1)))
    effect: [run, load]
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[3] s = {1,56,4}, int64[3] n = {1,2,1}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          r = Reshape(t, s)
          y = Tile(r, n)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[4] n = {1,2,1,1}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = Tile(t, n)
        }
  - title: TopK
    ops: [TopK]
    severity: warning
    examples:
      bad: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w, int64[1] k = {2}> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y, i = TopK<axis=1>(t, k)
        }
      good: |
        (float[1,4,7,8] x) => (y) <float[4,4,1,1] w> {
          c = Conv(x, w)
          t = Transpose<perm=[0,2,3,1]>(c)
          y = ReduceMax<axes=[1]>(t)
        }
