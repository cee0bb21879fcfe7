id: barracuda/detached-input
title: An input is not joined to the rest of a channels-last model
versions: ">=3"
scope: model
when: len(model_inputs) > 1 and channels_last_mode and detached_inputs
effect: load
severity: warning
message: No path joins {detached_inputs} to a convolution, in a model that is partly channels-last
why: >-
  Once any part of a model is channels-last, the importer looks up the layout of every input. It has one only for
  those that some path joins to a convolution.
remedy: Remove the input if it is unused, or move its part of the graph into another model.
source: https://github.com/Unity-Technologies/barracuda-release/blob/release/3.0.1/Barracuda/Runtime/Core/Compiler/Passes/NCHWToNHWCPass.cs (Rewrite)
examples:
  bad: |
    (float[1,4,7,8] x, float[1,4] v) => (y, z) <float[4,4,1,1] w> {
      c = Conv(x, w)
      t = Transpose<perm=[0,2,3,1]>(c)
      y = Relu(t)
      z = Relu(v)
    }
  good: |
    (float[1,4,7,8] x, float[1,4] v) => (y) <float[4,4,1,1] w> {
      c = Conv(x, w)
      t = Transpose<perm=[0,2,3,1]>(c)
      y = Add(t, v)
    }
