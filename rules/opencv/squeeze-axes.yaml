id: opencv/squeeze-axes
title: Squeeze has axes that the importer does not read
versions: <5.1
ops: [Squeeze]
when: >-
  (before("4.7") and not has("axes")) or (before("4.8") and min(axes + [0]) < 0) or (axes == [] and dynamic(0) != [])
effect: load
why: >-
  Before 4.7 the axes must be an attribute, and before 4.8 not negative. Without axes, an open batch is taken for a 1
  and dropped.
remedy: Use Reshape.
fix: to-reshape
source: survey
examples:
  bad: |
    (float[4,6,5,1] x) => (y) <int64[1] a = {-1}> { y = Squeeze(x, a) }
  good: |
    (float[4,6,5,1] x) => (y) <int64[3] t = {4,6,5}> { y = Reshape(x, t) }
