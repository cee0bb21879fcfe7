id: opencv/constantofshape-without-value
title: ConstantOfShape leaves out its value
versions: ">=5.0,<5.1"
ops: [ConstantOfShape]
when: not has("value")
effect: run
why: The layer has no default.
remedy: Write the value out.
fix: fold-constants
source: https://github.com/opencv/opencv/blob/5.0.0/modules/dnn/src/layers/constantofshape_layer.cpp#L96 (ConstantOfShapeLayerImpl::getTypes)
examples:
  bad: |
    (float[1,4,6] x) => (y) {
      s = Shape(x)
      c = ConstantOfShape(s)
      y = Add(x, c)
    }
  good: |
    (float[1,4,6] x) => (y) {
      s = Shape(x)
      c = ConstantOfShape<value=float[1] {0}>(s)
      y = Add(x, c)
    }
