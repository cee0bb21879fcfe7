id: tensorrt-rtx/dropout-training
title: Dropout may be in training mode
ops: [Dropout]
when: given(2) and (not const(2) or value(2)[0])
effect: load
why: The mode must be a constant false.
remedy: Put the model in eval mode before exporting.
fix: fold-constants
source: survey
examples:
  bad: |
    (float[4,6] x) => (y) <float r = {0.5}, bool on = {1}> {
      t = Not(on)
      y = Dropout(x, r, t)
    }
  good: |
    (float[4,6] x) => (y) <float r = {0.5}, bool t = {0}> { y = Dropout(x, r, t) }
