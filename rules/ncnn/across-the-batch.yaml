id: ncnn/across-the-batch
title: A node works along the batch axis
when: batch_first(0)
effect: [wrong, run, load, crash]
message: "{op} works along the axis that pnnx takes for the batch"
why: >-
  pnnx takes the first axis around a convolution, a pool or a normalisation for the batch, and keeps it apart from the
  axes of a blob. No layer can work along it, and pnnx only prints a warning.
remedy: Transpose, so that another axis comes first, or do this step outside the model.
source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/solve_batch_index.cpp (solve_batch_index)
cases:
  - title: Joining
    ops: [Concat]
    when: axis == 0 and n_in > 1
    source: https://github.com/Tencent/ncnn/blob/20260526/tools/pnnx/src/pass_ncnn/convert_torch_cat.cpp
    examples:
      bad: |
        (float[1,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = Concat<axis=0>(t, x) }
      good: |
        (float[1,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = Concat<axis=1>(t, x) }
  - title: Selecting or normalising
    ops: [Gather, Split, Softmax, LogSoftmax]
    when: axis == 0 and shape(0)[0] > 1
    examples:
      bad: |
        (float[2,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = Softmax<axis=0>(t) }
      good: |
        (float[2,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = Softmax<axis=1>(t) }
  - title: Slicing or reducing
    ops: [Slice, ReduceL1, ReduceL2, ReduceLogSum, ReduceLogSumExp, ReduceMax, ReduceMean, ReduceMin, ReduceProd,
      ReduceSum, ReduceSumSquare]
    when: shape(0)[0] > 1 and (out_shape[0] != shape(0)[0] if op == "Slice" else axes == [] or 0 in positive_axes)
    examples:
      bad: |
        (float[2,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = ReduceMean<axes=[0]>(t) }
      good: |
        (float[2,4,6,6] x) => (y) <float[4,4,1,1] w> { t = Conv<kernel_shape=[1,1]>(x, w)  y = ReduceMean<axes=[1]>(t) }
