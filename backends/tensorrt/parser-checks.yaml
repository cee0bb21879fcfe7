# What TensorRT's ONNX parser (https://github.com/onnx/onnx-tensorrt) refuses or ignores, and which rule predicts it.
# docs/targets/tensorrt.md says which versions were read. tests/rules/test_tensorrt_parser.py checks this file.
#
#   in        The importers, or the shared functions, that hold the check.
#   refuses   What makes it fail. `ignores` is what it does not read, and `misreads` what it gets wrong.
#   seen      The first and last of the versions that were read, and have it. The default is all that have the operator.
#   rule      The rule under tensorrt/, or else
#   no_rule   one of the reasons below.

reasons:
  invalid: >-
    Only a model that breaks the ONNX standard reaches the check. The rules under onnx/ report such a model where
    onnx's own checker and shape inference notice it.
  internal: It guards the parser's own work, such as a layer that was not created. No property of a model predicts it.
  unreachable: An earlier test takes every model that would fail it down another path.
  not-standard: It concerns NVIDIA's own `TRT_` operators or attributes, which its tools write for it.
  plugin: It depends on a plugin library, which only the probe can load.
  harmless: Ignoring it changes no result that the standard promises.
  rounding: Ignoring it changes only the precision of a computation, or the result of an overflow.
  outside-opsets: Only an opset outside the documented range has it, for which tensorrt/opset-outside-range warns.
  not-written: A valid model can reach it, and no rule predicts that. No exporter is known to write such a node.

checks:
  # The model as a whole
  - {in: [deserialize_onnx_model, parseGraph], refuses: "a file that does not parse, or a cycle", no_rule: invalid}
  - {in: [parseGraph, parseNode], refuses: a name that nothing defines, no_rule: invalid}
  - {in: [registerTensor], refuses: two values with one name, seen: 8.4..10.2, no_rule: invalid}
  - {in: [parseGraph], ignores: sparse initializers, seen: 8.0..10.2, rule: sparse-initializer}
  - {in: [parseGraph], refuses: an initializer of a type that it lacks, seen: 8.0..10.2, rule: constant-type}
  - {in: [importInput], refuses: an input of a type that it lacks, seen: 8.0..10.2, rule: input-type}
  - {in: [importModel], refuses: an output of a type that it lacks, seen: 8.0..10.2, rule: cast-type}
  - {in: [importModel], refuses: an output that is declared with another type than it has, no_rule: invalid}
  - {in: [importModel, importInput, toDims], refuses: more than 8 axes, rule: rank-above-8}
  - {in: [Transpose, insertDimension], refuses: more than 8 axes, rule: rank-above-8}
  - {in: [importModel], refuses: a network with an implicit batch, seen: 8.0..8.6, no_rule: internal}
  - {in: [importModel], refuses: more than 1024 domains, seen: 10.1..10.2, no_rule: not-written}
  - {in: [parseNode], refuses: subgraphs that are nested too deeply, seen: 10.1..10.2, no_rule: not-written}
  - {in: [parseGraph, parseNode], refuses: uint8 between two nodes, seen: 8.6..10.2, rule: uint8-inside}
  - in: [parseGraph, parseNode]
    refuses: the statistics of LayerNormalization
    seen: 8.6..10.15
    rule: layernorm-outputs
  - {in: [count, getTensorOrWeightsSizeBytes], refuses: weights too large to count, no_rule: invalid}
  - {in: [convertDtype], misreads: float64 as float32, rule: float64-narrowed}
  - {in: [convertDtype], misreads: int64 as int32, seen: 8.0..8.6, rule: int64-narrowed}
  - {in: [notInvalidType], refuses: uint8 as the data of about thirty operators, seen: 8.5..10.15, rule: uint8-inside}
  - {in: [convertAxis, normalizeAxes], refuses: an axis that is out of range, no_rule: invalid}
  - {in: [ShapeTensor], refuses: a constant of another type than an integer as a shape, no_rule: invalid}
  - {in: [setStringMap, setTensorLocations], refuses: "`trt_` attributes that disagree", no_rule: not-standard}
  - in: [assertDimsWithSameNameAreEqual, getOSLibraryName, getSubgraphNodes, isSubgraphSupported, scaleHelper,
      parseNodeStaticCheck, Flatten]
    refuses: a layer, a library or an index that is missing
    no_rule: internal

  # Operators that have no importer
  - {in: [FallbackPluginImporter], refuses: a standard operator with no importer, rule: unsupported-operator}
  - {in: [FallbackPluginImporter], refuses: a custom operator with no plugin, rule: needs-plugin}
  - {in: [FallbackPluginImporter], refuses: a call of a local function, seen: 8.0..8.6, rule: local-function}
  - {in: [LocalFunctionImporter], refuses: a call with fewer inputs than the function, no_rule: not-written}
  - in: [addPluginWithCreator, createPlugin, loadFields, scatterPluginHelper, instanceNormPluginHelper]
    refuses: a plugin that is not created, or a field that it cannot take
    no_rule: plugin
  - {in: [QuantDequantLinearHelper, Attention], refuses: the options of the `TRT_` operators, no_rule: not-standard}

  # Inputs that are optional, or must be constants
  - in: [Conv, Gemm, Dropout, Squeeze, Split, Slice, Trilu, Clip, QuantDequantLinearHelper, DeformConv, RotaryEmbedding]
    refuses: an optional input with an empty name
    seen: 10.15..10.15
    rule: blank-input
  - {in: [reduceTensor, assertIsWeights], refuses: computed axes, rule: parameter-not-constant}
  - {in: [Squeeze, Unsqueeze, Slice], refuses: computed axes, seen: 8.0..10.2, rule: parameter-not-constant}
  - {in: [CumSum], refuses: a computed axis, seen: 8.0..10.2, rule: parameter-not-constant}
  - {in: [TopK], refuses: a computed k, seen: 8.0..8.5, rule: parameter-not-constant}
  - {in: [Conv, ConvTranspose], refuses: a computed bias, seen: 8.0..8.4, rule: parameter-not-constant}
  - {in: [Resize, Upsample], refuses: computed scales, seen: 8.0..8.4, rule: parameter-not-constant}
  - {in: [NonMaxSuppression], refuses: computed limits, seen: 8.0..8.4, rule: parameter-not-constant}
  - {in: [InstanceNormalization], refuses: a computed scale or bias, seen: 8.0..8.6, rule: parameter-not-constant}
  - {in: [Pad, Split], refuses: computed amounts, seen: 8.0..8.0, rule: parameter-not-constant}
  - {in: [Pad], refuses: computed axes, seen: 10.1..10.2, rule: parameter-not-constant}
  - {in: [STFT], refuses: "a computed step, window or length", seen: 10.15..10.15, rule: parameter-not-constant}
  - {in: [ConvTranspose], refuses: computed weights, seen: 8.0..8.0, rule: conv-weights-computed}
  - {in: [OneHot], refuses: a depth that is only known at run time, seen: 8.5..8.5, rule: parameter-from-data}
  - {in: [Clip], refuses: computed bounds for the activation layer, no_rule: unreachable}

  # Types
  - {in: [Cast], refuses: a type that it lacks, rule: cast-type}
  - {in: [Cast], refuses: uint8 to or from anything but a float, seen: 8.5..8.5, rule: cast-type}
  - {in: [Constant], refuses: a sparse value or strings, rule: constant-kind}
  - {in: [ConstantOfShape, EyeLike], refuses: a result of a type that it lacks, rule: constant-type}
  - {in: [MatMul, Gemm, PRelu], refuses: integers, rule: integer-operand}
  - {in: [activationHelper], refuses: int32, rule: integer-operand}
  - {in: [unaryHelper], refuses: "integers, except for Abs, Neg and from 10.0 Sign", rule: integer-operand}
  - {in: [elementwiseCheck], refuses: integers in Pow, seen: 8.0..10.2, rule: integer-operand}
  - {in: [argMinMaxHelper, TopK], refuses: int32, seen: 8.0..8.5, rule: integer-operand}
  - {in: [Resize, Upsample], refuses: int32, seen: 8.0..8.4, rule: integer-operand}
  - {in: [Einsum], refuses: int32 and int64, seen: 10.15..10.15, rule: integer-operand}
  - {in: [Range], refuses: floats that are computed, seen: 8.0..8.2, rule: integer-operand}
  - {in: [Range], refuses: int16, rule: constant-type}
  - {in: [Gather, GatherElements, GatherND, Where, elementwiseCheck], refuses: bool, seen: 8.0..8.4, rule: bool-operand}
  - {in: [Tile], refuses: bool, seen: 8.0..8.0, rule: bool-operand}
  - {in: [DepthToSpace, SpaceToDepth, Resize, Upsample, GridSample], refuses: bool, rule: bool-operand}
  - {in: [reduceTensor], refuses: bool, seen: 10.1..10.15, rule: bool-operand}
  - {in: [Clip, Mod], refuses: int8, rule: int8-operand}
  - {in: [Shrink], refuses: int8, seen: 8.4..8.4, no_rule: not-written}
  - {in: [Clip], refuses: float16 with a computed bound, seen: 8.0..8.4, rule: float-type}
  - in: [LpPool, LpNormalization, GlobalLpPool, DeformConv, Mish, HardSwish]
    refuses: bfloat16
    seen: 10.1..10.15
    rule: float-type
  - {in: [InstanceNormalization], refuses: bfloat16, seen: 10.1..10.2, rule: float-type}
  - in: [STFT, HannWindow, HammingWindow, BlackmanWindow]
    refuses: all but float32
    seen: 10.15..10.15
    rule: float-type
  - in: [randomHelper, randomNormalHelper, randomUniformHelper]
    refuses: a `dtype` other than float32 and float16
    rule: float-type
  - {in: [Mean], misreads: its own factor in half precision, seen: 10.1..10.15, rule: mean-in-half}
  - in: [elementwiseCheck, unaryHelper, Hardmax, HardSwish, MeanVarianceNormalization, Shrink, BatchNormalization, Mod]
    refuses: a type that the standard does not allow there
    no_rule: invalid
  - {in: [NonZero], refuses: uint8, rule: uint8-inside}
  # BatchNormalization may mix float types, and the parser converts them.
  - {in: [InstanceNormalization, DeformConv, Range, Where], refuses: operands of different types, no_rule: invalid}
  - {in: [Cast, CastLike, QuantDequantLinearHelper], ignores: "`saturate` and `round_mode`", no_rule: rounding}
  - {in: [GroupNormalization, Range], ignores: "`stash_type`", no_rule: rounding}

  # Arithmetic, reductions and searches
  - {in: [broadcastTensor], refuses: any opset before 7, rule: old-broadcasting}
  - {in: [elementwiseHelper], ignores: "`broadcast` and `axis`, of those opsets", rule: old-broadcasting}
  - {in: [elementwiseHelper, Celu, Where], refuses: ranks that differ after broadcasting, no_rule: internal}
  - {in: [isBroadcastValid], refuses: shapes that do not broadcast, seen: 8.0..8.6, no_rule: invalid}
  - {in: [Gemm, PRelu, Pow], refuses: the wrong rank or number of inputs, no_rule: invalid}
  - {in: [MatMul], misreads: a vector times a batch, rule: vector-times-batch}
  - {in: [Einsum], refuses: capital letters, rule: einsum-capitals}
  - {in: [Gelu], refuses: an unknown `approximate`, no_rule: invalid}
  - {in: [reduceTensor], ignores: "`noop_with_empty_axes`", seen: 8.0..8.6, rule: reduce-noop-ignored}
  - {in: [reduceTensor], ignores: the axes input of opset 18, seen: 8.0..8.6, rule: reduce-axes-input}
  - {in: [ReduceLogSumExp], ignores: the axes input, seen: 8.0..10.2, rule: reduce-axes-input}
  - {in: [argMinMaxHelper, argMinMaxCheckHelper], refuses: "`select_last_index` before opset 12", no_rule: invalid}
  - {in: [TopK], ignores: "`largest`", seen: 8.0..8.4, rule: topk-smallest}
  - {in: [TopK], ignores: "`sorted`, and always sorts", no_rule: harmless}
  - {in: [TopK], refuses: a k that is missing or is not one value, no_rule: invalid}
  - {in: [Hardmax], misreads: a dynamic shape before opset 13, seen: 10.15..10.15, rule: needs-static-shape}
  - {in: [staticFloatRangeImporter], refuses: an empty or a huge range, seen: 8.0..8.2, no_rule: not-written}
  - {in: [Range], refuses: a start or a step that is not one value, no_rule: invalid}

  # Convolution, pooling and normalisation
  - in: [Conv, ConvTranspose, convMultiInput, convDeconvMultiInput, modulatedDeformableConvPluginHelper]
    refuses: weights, a bias or attributes that do not fit the input
    no_rule: invalid
  - {in: [convMultiInput, ConvTranspose], misreads: weights of dynamic shape, rule: needs-static-shape}
  - in: [ConvTranspose, poolingHelper, modulatedDeformableConvPluginHelper, instanceNormPluginHelper]
    refuses: a rank that the layer lacks
    rule: rank-limit
  - {in: [normalizationHelper], refuses: fewer than 3 axes, seen: 8.6..10.15, rule: rank-limit}
  - {in: [getKernelParams], refuses: "`pads` beside a SAME `auto_pad`", seen: 10.1..10.15, rule: pads-beside-auto-pad}
  - {in: [getKernelParams], refuses: an unknown `auto_pad`, no_rule: invalid}
  - {in: [ConvTranspose], refuses: an `output_shape` that needs negative padding, rule: deconvolution-output-shape}
  - {in: [generatePadding], misreads: which end loses the odd element, rule: deconvolution-output-shape}
  - {in: [ConvTranspose], refuses: uneven padding in 3-D, seen: 8.0..8.2, rule: uneven-pads}
  - {in: [ConvTranspose], refuses: "`output_padding` on the first axis of three", seen: 8.0..8.0, no_rule: not-written}
  - {in: [modulatedDeformableConvPluginHelper], refuses: uneven padding, seen: 10.1..10.15, rule: uneven-pads}
  - {in: [poolingHelper], refuses: most uneven padding in AveragePool, seen: 8.0..8.4, rule: uneven-pads}
  - {in: [poolingHelper, poolingCheckHelper], refuses: dilations, rule: pool-dilations}
  - {in: [LpPool], ignores: dilations, seen: 8.0..8.6, rule: pool-dilations}
  - {in: [LpPool], ignores: "`ceil_mode`", seen: 8.0..8.6, rule: lp-pool-ceil-mode}
  - {in: [LpPool, LpNormalization], refuses: an order other than 1 or 2, rule: lp-order}
  - {in: [GlobalLpPool], misreads: negative values at an odd order, rule: global-lp-pool-sign}
  - {in: [MaxPool], refuses: the indices output, rule: maxpool-indices}
  - {in: [MaxPool], ignores: "`storage_order`, which concerns those indices", rule: maxpool-indices}
  - {in: [BatchNormalization], refuses: training mode, seen: 8.5..10.15, rule: batchnorm-training}
  - {in: [BatchNormalization], ignores: training mode, seen: 8.0..8.4, rule: batchnorm-training}
  - {in: [BatchNormalization], refuses: the statistics of `spatial=0`, rule: batchnorm-per-element}
  - {in: [BatchNormalization, batchnormWeightHelper], refuses: statistics of different lengths, no_rule: invalid}
  - {in: [BatchNormalization], ignores: "`momentum`, which is for training", no_rule: harmless}
  - {in: [BatchNormalization], ignores: "`is_test`", no_rule: outside-opsets}
  - {in: [MeanVarianceNormalization], ignores: "`epsilon`", no_rule: outside-opsets}
  - {in: [Dropout], refuses: training mode, rule: dropout-training}
  - {in: [Dropout], ignores: "`ratio` and `seed`, which are for training", no_rule: harmless}
  - {in: [Dropout], refuses: a mask for a constant input, seen: 10.15..10.15, no_rule: not-written}

  # Shapes and indices
  - {in: [Shape], ignores: "`start` and `end`", seen: 8.0..8.6, rule: shape-start-end}
  - {in: [Reshape], refuses: a missing `allowzero`, seen: 8.2..8.2, rule: reshape-without-allowzero}
  - {in: [Squeeze], refuses: a dynamic input without axes, rule: squeeze-dynamic}
  - {in: [Squeeze, Expand, DepthToSpace, SpaceToDepth, EyeLike], refuses: the wrong rank or axis, no_rule: invalid}
  - {in: [SpaceToDepth], ignores: "`mode`", no_rule: outside-opsets}
  - {in: [EyeLike], refuses: a dynamic shape, rule: needs-static-shape}
  - {in: [GatherElements], refuses: a dynamic shape, seen: 8.0..8.0, rule: needs-static-shape}
  - {in: [ReverseSequence], refuses: a dynamic batch, seen: 8.0..8.5, rule: needs-static-shape}
  - {in: [ReverseSequence], ignores: "`time_axis`, which follows from `batch_axis`", seen: 8.0..8.5, no_rule: harmless}
  - {in: [ReverseSequence, OneHot], refuses: "the wrong rank, axis or number of inputs", no_rule: invalid}
  - {in: [Slice], refuses: fewer starts than axes where it names none, rule: slice-without-axes}
  - {in: [Slice], refuses: "repeated axes, or lists of different lengths", no_rule: invalid}
  - {in: [Split], ignores: "`num_outputs`, and rounds the parts down", seen: 8.0..8.6, rule: split-uneven}
  - {in: [Split], refuses: sizes or a count that do not fit the outputs, no_rule: invalid}
  - {in: [Trilu], refuses: more than 3 axes, seen: 8.5..8.5, rule: rank-limit}
  - {in: [Trilu], refuses: fewer than 2 axes, no_rule: invalid}
  - {in: [Trilu], misreads: the default of `upper`, seen: 8.5..10.15, rule: wrong-default}
  - {in: [Pad], refuses: "other modes and values, or three axes", seen: 8.0..8.0, rule: pad-beyond-zeros}
  - {in: [Pad], refuses: the mode `wrap`, seen: 8.0..8.6, rule: pad-wrap}
  - {in: [Pad], refuses: negative constant amounts, seen: 8.2..10.2, rule: pad-negative}
  - {in: [Pad], refuses: the axes input, seen: 8.5..8.6, rule: pad-axes}
  - {in: [Pad], ignores: the axes input, seen: 8.0..8.4, rule: pad-axes}
  - {in: [Pad], refuses: "amounts, axes or a value of the wrong shape", no_rule: invalid}
  - {in: [Pad], ignores: "`paddings`", no_rule: outside-opsets}
  - {in: [ScatterND, ScatterElements], ignores: "`reduction`", seen: 8.2..8.6, rule: scatter-reduction-ignored}
  - {in: [ScatterND], refuses: a reduction, seen: 10.1..10.15, rule: scatternd-reduction}
  - in: [addScatterLayer]
    refuses: indices that are longer than the data
    seen: 8.2..10.15
    rule: scatter-larger-than-data
  - {in: [addScatterLayer], refuses: ranks that differ, no_rule: invalid}

  # Images and detection
  - {in: [Resize], refuses: cubic interpolation, seen: 8.0..8.4, rule: resize-cubic}
  - {in: [Resize], ignores: "`cubic_coeff_a` and `exclude_outside`, for that mode", seen: 8.0..8.4, rule: resize-cubic}
  - {in: [Resize], refuses: "cropping, the symmetric mode, and some roundings", rule: resize-coordinates}
  - {in: [Resize], ignores: "`extrapolation_value` and `roi`, which are for cropping", rule: resize-coordinates}
  - {in: [Resize], ignores: the three attributes of opset 18, seen: 8.0..8.6, rule: resize-opset-18}
  - in: [Resize]
    refuses: "antialiasing, a policy, or axes with computed scales"
    seen: 10.1..10.15
    rule: resize-opset-18
  - in: [Resize]
    misreads: "sizes with `tf_half_pixel_for_nn`, or with `axes`"
    seen: 10.15..10.15
    rule: resize-sizes
  - {in: [Resize, Upsample], refuses: interpolation of an outer axis, rule: resize-outer-axes}
  - {in: [Resize, Upsample], refuses: "an unknown mode, or scales, sizes or axes that do not fit", no_rule: invalid}
  - {in: [Resize, Upsample], refuses: a scalar, no_rule: not-written}
  - {in: [Upsample], ignores: "`height_scale` and `width_scale`", no_rule: outside-opsets}
  - {in: [GridSample], misreads: the mode names of opset 20, seen: 8.5..10.15, rule: gridsample-mode-name}
  - {in: [GridSample, RoiAlign, NonMaxSuppression], refuses: the wrong rank or an unknown mode, no_rule: invalid}
  - {in: [RoiAlign], misreads: the default of `sampling_ratio`, seen: 8.5..10.15, rule: wrong-default}

  # Quantisation
  - {in: [QuantDequantLinearHelper], refuses: a missing zero point, seen: 8.0..8.6, rule: quantize-parameters}
  - {in: [QuantDequantLinearHelper], refuses: a scale that is not positive, rule: quantize-parameters}
  - {in: [QuantDequantLinearHelper], refuses: a zero point other than 0, rule: quantize-zero-point}
  - {in: [QuantDequantLinearHelper], refuses: uint8, seen: 8.5..10.15, rule: quantize-uint8}
  - in: [QuantDequantLinearHelper]
    refuses: the `output_dtype` of DequantizeLinear beside a zero point
    seen: 10.1..10.15
    rule: quantize-parameters
  - in: [QuantDequantLinearHelper]
    refuses: uneven blocks, blocks of one, an odd number of 4-bit values, or another `output_dtype`
    seen: 10.1..10.15
    rule: quantize-layout
  - {in: [QuantDequantLinearHelper], refuses: a scale for each element of a dynamic axis, rule: quantize-layout}
  - {in: [QuantDequantLinearHelper], ignores: "`block_size`, which it infers from the scale", no_rule: harmless}
  - {in: [QuantDequantLinearHelper], ignores: "`precision`", no_rule: rounding}
  - {in: [QuantDequantLinearHelper], refuses: a scale of dynamic shape, seen: 10.1..10.2, no_rule: not-written}
  - in: [QuantDequantLinearHelper]
    refuses: an empty scale, one that does not fit the input or the zero point, or blocks along two axes
    no_rule: invalid

  # Recurrent layers, control flow, attention and the rest
  - {in: [LSTM], refuses: coupled gates, rule: rnn-options}
  - {in: [LSTM, GRU, RNN], refuses: "other activations in each direction, or no `hidden_size`", rule: rnn-options}
  - {in: [activationStringToEnum], refuses: the activation Affine, rule: rnn-options}
  - {in: [LSTM, GRU, RNN], ignores: "`layout`", rule: rnn-layout}
  - {in: [LSTM, GRU, RNN], ignores: "`output_sequence`", no_rule: outside-opsets}
  - {in: [lstmLegacyImporter], refuses: "many options, but nothing calls it", seen: 8.0..8.5, no_rule: unreachable}
  - {in: [If, addIfOutputLayers], refuses: "branches with unlike outputs, or a long condition", no_rule: invalid}
  - {in: [If], refuses: branches whose shapes do not broadcast, seen: 8.0..8.0, rule: if-branches-differ}
  - {in: [If], refuses: branches whose outputs have one name, seen: 8.0..8.2, no_rule: not-written}
  - {in: [Loop], refuses: a count or a condition that is not one value, no_rule: invalid}
  - {in: [Loop], ignores: the body's counter or condition if the loop has none, rule: loop-input-undefined}
  - {in: [Loop], misreads: a scan output with no trip count as 1024 rows, seen: 8.0..10.2, rule: loop-scan-output}
  - {in: [Loop], refuses: a scan output with no trip count, seen: 10.15..10.15, rule: loop-scan-output}
  - {in: [Scan], refuses: "`sequence_lens`, or a body that carries nothing", rule: scan-form}
  - {in: [Scan], misreads: "negative axes, and the `directions` of opset 8", rule: scan-form}
  - in: [Attention]
    refuses: "a cache, a soft cap, a precision or more outputs"
    seen: 10.15..10.15
    rule: attention-options
  - {in: [Attention], ignores: the lengths of the keys, seen: 10.15..10.15, rule: attention-options}
  - {in: [Attention, RotaryEmbedding], refuses: ranks or heads that do not fit, seen: 10.15..10.15, no_rule: invalid}
  - {in: [TensorScatter], refuses: the circular mode, seen: 10.15..10.15, rule: attention-options}
  - {in: [TensorScatter], refuses: another rank than 4 or another axis, seen: 10.15..10.15, rule: rank-limit}
  - {in: [STFT], refuses: a complex signal, seen: 10.15..10.15, rule: stft-complex}
  - {in: [STFT], refuses: a node with neither a window nor a length, seen: 10.15..10.15, no_rule: not-written}
  - {in: [HannWindow, HammingWindow, BlackmanWindow], refuses: a length that is no scalar, no_rule: invalid}
  - {in: [RandomNormalLike, RandomUniformLike], refuses: a constant input, seen: 8.0..10.2, rule: random-like-constant}
  - {in: [randomHelper], ignores: "`seed`", rule: random-seed}
