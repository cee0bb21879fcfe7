id: opencv/flatten-last-axis
title: Flatten has an axis equal to the rank
versions: <4.14
ops: [Flatten]
when: attr("axis") == rank(0)
effect: load
why: That is valid, but fails the range check of the importer.
remedy: Reshape to [-1, 1].
fix: to-reshape
source: https://github.com/opencv/opencv/issues/26197
examples:
  bad: |
    (float[4,6] x) => (y) { y = Flatten<axis=2>(x) }
  good: |
    (float[4,6] x) => (y) { y = Flatten<axis=1>(x) }
