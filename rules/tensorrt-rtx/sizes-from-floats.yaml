id: tensorrt-rtx/sizes-from-floats
title: A size follows from a float that is only known at run time
ops: [Range, Upsample, Resize, Slice, Reshape, Expand, Tile, Pad, Split, TopK, ConstantOfShape]
effect: load
why: >-
  The shape analyser cannot follow such a value. It also traces each size back through arithmetic and reductions, and
  takes any input of a fixed shape that it reaches for a shape tensor, which has to be int32 or int64.
remedy: Export the value as a constant, or work the size out on the host and pass it as an int64 input.
source: survey
cases:
  - title: A bound of Range, or the scales of Resize
    ops: [Range, Upsample, Resize]
    when: >-
      floating(0) and any(graph_input(i) for i in inputs) if op == "Range"
      else n_in in [2, 3] and not foldable(n_in - 1)
    examples:
      bad: |
        (float x) => (float[N] y) <float b = {9}, float d = {1}> { y = Range(x, b, d) }
      good: |
        (float[9] x) => (y) <float a = {0}, float b = {9}, float d = {1}> {
          r = Range(a, b, d)
          y = Add(x, r)
        }
  - title: A size is computed from a float or boolean input
    unverified: <1.7
    when: any(given(i) and from_float_input(i) for i in size_inputs)
    message: The size of {op}'s result is computed from an input that is not an integer
    examples:
      bad: |
        (float[8] x, bool[6] mask) => (float[A] y) <int64[1] z = {0}, int64[1] o = {1}> {
          ones = Cast<to=7>(mask)  count = ReduceSum(ones)  end = Add(count, o)  y = Slice(x, z, end)
        }
      good: |
        (float[8] x, float[N] like) => (float[A] y) <int64[1] z = {0}> { end = Shape(like)  y = Slice(x, z, end) }
