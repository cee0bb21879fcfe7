id: opencv/gatherelements-smaller
title: GatherElements has indices smaller than its data
versions: ">=4.9"
ops: [GatherElements]
when: any(shape(0)[k] != shape(1)[k] for k in range(rank(0)) if k != axis)
effect: {"<5": load, ">=5": run}
why: The layer demands equal sizes on every axis that it does not gather.
remedy: Slice the data down first.
fix: [trim-gathered-data, flat-gather]
source: https://github.com/opencv/opencv/issues/29826
examples:
  bad: |
    (float[4,6] x) => (y) <int64[2,2] i> { y = GatherElements<axis=1>(x, i) }
  good: |
    (float[4,6] x) => (y) <int64[4,2] i> { y = GatherElements<axis=1>(x, i) }
