id: opencv/gathernd-negative-index
title: GatherND reads outside its input for a negative index
versions: ">=5"
ops: [GatherND]
trigger: {input: 1, values: below}
severity: note
effect: [wrong, crash]
why: The layer multiplies each index by its stride, without first counting a negative one from the end.
remedy: If an index can be negative, add the size of its axis first.
source: https://github.com/opencv/opencv/blob/5.1.0/modules/dnn/src/layers/gatherND.cpp (GatherNDLayerImpl::forward_impl)
examples:
  bad: |
    (float[4,6] x, int64[3,2] i) => (y) { y = GatherND(x, i) }
  good: |
    (float[4,6] x) => (y) <int64[2,2] i = {0,1,3,5}> { y = GatherND(x, i) }
