id: opencv/tile-inner-axis
title: Tile repeats an axis but not the ones before it
versions: ">=4.7,<4.14"
ops: [Tile]
when: any(value(1)[k] > 1 and value(1)[k - 1] == 1 and prod(shape(0)[:k]) > 1 for k in range(1, rank(0)))
effect: wrong
why: The layer skips axes with one repeat without stepping over them.
remedy: Use Concat.
fix: tile-to-concat
source: https://github.com/opencv/opencv/blob/4.10.0/modules/dnn/src/layers/tile_layer.cpp#L59 (TileLayerImpl::forward)
examples:
  bad: |
    (float[4,6] x) => (y) <int64[2] r = {1,2}> { y = Tile(x, r) }
  good: |
    (float[4,6] x) => (y) <int64[2] r = {2,2}> { y = Tile(x, r) }
