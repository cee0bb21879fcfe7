id: opencv/gathernd-bool
title: GatherND reads booleans
versions: ">=5.0,<5.1"
ops: [GatherND]
when: dtype(0) == "bool"
effect: run
why: The layer has no kernel for them. Recent transformers build their masks this way.
remedy: Cast to float around the node.
fix: [flat-gather, compute-in-float]
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/gatherND.cpp#L40 (GatherNDLayerImpl::getTypes)
examples:
  bad: |
    (bool[2,4] x) => (y) <int64[3,2] i = {0,1,1,2,0,0}> { y = GatherND(x, i) }
  good: |
    (float[2,4] x) => (y) <int64[3,2] i = {0,1,1,2,0,0}> { y = GatherND(x, i) }
