id: ncnn/pixel-order
title: Pixels are shuffled in another order than PyTorch's
effect: load
why: pnnx knows only pixel_shuffle and pixel_unshuffle, which keep the pixels of one channel together.
remedy: Use Reshape and Transpose, or mode CRD.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_level2/F_pixel_shuffle.cpp (F_pixel_shuffle_onnx)
cases:
  - title: DepthToSpace
    ops: [DepthToSpace]
    when: attr("mode", "DCR") == "DCR"
    says: not exists or registered
    message: DepthToSpace has mode DCR
    examples:
      bad: |
        (float[1,8,2,3] x) => (y) { y = DepthToSpace<blocksize=2, mode="DCR">(x) }
      good: |
        (float[1,8,2,3] x) => (y) { y = DepthToSpace<blocksize=2, mode="CRD">(x) }
  - title: SpaceToDepth
    ops: [SpaceToDepth]
    when: shape(0)[1] > 1
    effect: wrong
    message: SpaceToDepth gives its channels in the wrong order
    examples:
      bad: |
        (float[1,2,4,6] x) => (y) { y = SpaceToDepth<blocksize=2>(x) }
      good: |
        (float[1,1,4,6] x) => (y) { y = SpaceToDepth<blocksize=2>(x) }
