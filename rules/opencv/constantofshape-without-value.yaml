id: opencv/constantofshape-without-value
title: ConstantOfShape leaves out its value
versions: ">=5.0,<5.1"
ops: [ConstantOfShape]
when: not has("value")
effect: run
why: The layer has no default.
remedy: Write the value out.
fix: fold-constants
source: survey
examples:
  bad: |
    (float[4,6] x) => (y, z) {
      s = Shape(x)
      z = ConstantOfShape(s)
      y = Add(x, z)
    }
  good: |
    (float[4,6] x) => (y, z) {
      s = Shape(x)
      z = ConstantOfShape<value=float[1] {0}>(s)
      y = Add(x, z)
    }
