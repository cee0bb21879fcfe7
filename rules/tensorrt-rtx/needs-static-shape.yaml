id: tensorrt-rtx/needs-static-shape
extends: tensorrt/needs-static-shape
ops: [EyeLike, Hardmax]
when: axis(-1) in dynamic(0) if op == "Hardmax" else dynamic(0) != []
why: EyeLike needs its whole shape, and Hardmax the size of its axis.
fix: []
source: survey
