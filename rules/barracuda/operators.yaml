# The operators that each release's importer handles.
runtime: barracuda
supported:
  Abs: ["<0.3", ">=1"]
  Acos: ["<0.3", ">=2"]
  Acosh: ["<0.3", ">=2"]
  Add: ""
  And: ""
  ArgMax: ">=2"
  ArgMin: ">=2"
  Asin: ["<0.3", ">=2"]
  Asinh: ["<0.3", ">=2"]
  Atan: ["<0.3", ">=2"]
  Atanh: ["<0.3", ">=2"]
  AveragePool: ""
  BatchNormalization: ""
  Cast: ">=0.3"
  Ceil: ["<0.3", ">=1"]
  Clip: ""
  Concat: ""
  Constant: ""
  ConstantOfShape: ">=2"
  Conv: ""
  ConvTranspose: ""
  Cos: ["<0.3", ">=2"]
  Cosh: ["<0.3", ">=2"]
  Crop: "<0.3"
  DepthToSpace: ">=1"
  Div: ""
  Dropout: ""
  Elu: ""
  Equal: ""
  Erf: ">=3"
  Exp: ""
  Expand: ">=1"
  Flatten: ""
  Floor: ["<0.3", ">=1"]
  Gather: ">=1"
  Gemm: ""
  GlobalAveragePool: ""
  GlobalMaxPool: ""
  Greater: ""
  GreaterEqual: "<0.3"
  HardSigmoid: ["<0.3", ">=3"]
  Hardmax: "<0.3"
  Identity: ""
  ImageScaler: ">=1"
  InstanceNormalization: ""
  LRN: ["<0.3", ">=1"]
  LSTM: ">=1"
  LeakyRelu: ""
  Less: ""
  LessEqual: "<0.3"
  LessOrEqual: ">=2"
  Log: ""
  LogSoftmax: ""
  MatMul: ""
  Max: ""
  MaxPool: ""
  Mean: ">=0.3"
  Min: ""
  MirrorPad: ">=2"
  Mul: ""
  Multinomial: ["<0.3", ">=1"]
  Neg: ""
  NonMaxSuppression: ">=2"
  NonZero: ">=2"
  Not: ""
  OneHot: ">=1"
  Or: ""
  PRelu: ">=0.3"
  Pad: ""
  Pow: ""
  RandomNormal: ">=0.3"
  RandomNormalLike: ""
  RandomUniform: ">=0.3"
  RandomUniformLike: ""
  Range: ">=2"
  Reciprocal: ""
  ReduceL1: "<0.3"
  ReduceL2: "<0.3"
  ReduceLogSum: "<0.3"
  ReduceLogSumExp: "<0.3"
  ReduceMax: ["<0.3", ">=1"]
  ReduceMean: ["<0.3", ">=1"]
  ReduceMin: ["<0.3", ">=1"]
  ReduceProd: ["<0.3", ">=1"]
  ReduceSum: ["<0.3", ">=1"]
  ReduceSumSquare: "<0.3"
  Relu: ""
  Relu6: "<0.3"
  Reshape: ""
  Resize: ">=1"
  ResizeNearest: "<0.3"
  RoiAlign: ">=3"
  Round: ">=1"
  ScatterND: ">=3"
  Selu: ""
  Shape: ">=1"
  Sigmoid: ""
  Sign: ">=2"
  Sin: ["<0.3", ">=2"]
  Sinh: ["<0.3", ">=2"]
  Slice: ""
  Softmax: ""
  Softplus: ["<0.3", ">=2"]
  Softsign: "<0.3"
  SpaceToDepth: ">=1"
  Split: ">=2"
  Sqrt: ""
  Squeeze: ""
  Sub: ""
  Sum: ""
  Swish: ""
  Tan: ["<0.3", ">=2"]
  Tanh: ""
  Tile: ["<0.3", ">=2"]
  TopK: ">=2"
  Transpose: ["<0.3", ">=1"]
  Unsqueeze: ""
  Upsample: ""
  Where: ">=2"
  Xor: ""
