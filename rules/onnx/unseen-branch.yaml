id: onnx/unseen-branch
title: A branch was not seen to run
category: coverage
scope: built-in
effect: wrong
why: >-
  The target loaded this subgraph, but no input that the probe tried is known to have entered it. Its values were
  therefore never compared.
remedy: Give --inputs or sizes that take this branch.
