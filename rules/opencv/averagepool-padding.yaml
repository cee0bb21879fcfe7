id: opencv/averagepool-padding
title: AveragePool divides border windows by the wrong count
versions: <5
ops: [AveragePool]
when: padded and attr("auto_pad") == "NOTSET" and (attr("count_include_pad", 0) == 1) != (exporter == "pytorch")
effect: wrong
why: >-
  The importer ignores count_include_pad. It counts the padding when the producer is PyTorch, and otherwise does not.
remedy: Pad with zeros in a node of its own.
fix: [separate-padding, pool-to-slices]
source: https://github.com/opencv/opencv/issues/21078
examples:
  bad: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], pads=[1,1,1,1], count_include_pad=1>(x) }
  good: |
    (float[1,4,7,8] x) => (y) { y = AveragePool<kernel_shape=[2,2], pads=[1,1,1,1]>(x) }
