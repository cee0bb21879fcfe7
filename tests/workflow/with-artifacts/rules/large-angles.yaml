format: 1
id: opencv/large-angles
title: Sin loses its digits on large angles
ops: [Sin]
trigger: {input: 0, values: beyond, limit: 100}
effect: wrong
why: Our build reduces the angle in half precision.
remedy: Wrap the angle first.
