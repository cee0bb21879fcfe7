"""Derives the relations between a model's dynamic dimensions, such as `total = past + seq`.

They only say which sizes to try. Nothing is proved from them, and shape inference checks each choice.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

from compatlint.errors import UsageError
from compatlint.input_specs import DimSpec, SizeExpression, parse_dim
from compatlint.model.graph import Value
from compatlint.model.shapes.algebra import Size, linear_terms
from compatlint.model.shapes.equations import ATTENTION, attended_length, equations
from compatlint.model.shapes.plan import Relations, SizePlan, Terms, Tie
from compatlint.model.shapes.symbolic import SymbolicShapes
from compatlint.model.types import Dim, symbol

_MAX_ROUNDS = 4
Linear = dict[Tie | None, Fraction]  # the coefficient of each dimension; under None, the constant


def stated_relations(plan: SizePlan, dims: Mapping[str, DimSpec]) -> Relations:
    """Returns the user's expressions, each after those that it uses. Raises UsageError if one cannot be evaluated."""
    ties = plan.ties
    stated = {name: spec for name, spec in dims.items() if isinstance(spec, SizeExpression) and name in ties}
    for name, expression in stated.items():
        if unknown := [other for other in expression.names if other not in ties]:
            raise UsageError(f"--dim {name}={expression}: the model has no dim named {unknown[0]!r}")
    try:
        order = list(TopologicalSorter({name: each.names for name, each in stated.items()}).static_order())
    except CycleError as error:
        raise UsageError(f"the size of the dim {error.args[1][0]!r} is given in terms of itself") from None
    return {name: stated[name].terms for name in order if name in stated}


def empty_caches(plan: SizePlan) -> Relations:
    """Returns the cache axes that the file declares as 0, which here means a first step and not a dynamic size."""
    declared = {info.name: info.type.tensor_type.shape.dim for info in plan.model.proto.graph.input}
    dims = {(name, k): declared[name][k] for name, k in plan.cache_axes if (name, k) not in plan.given}
    return {axis: ((0,),) for axis, dim in dims.items() if dim.HasField("dim_value") and dim.dim_value == 0}


def derived_relations(plan: SizePlan, *, allows_constants: bool) -> Relations:
    """Solves the equations that the operators impose. With `allows_constants`, a dimension may get one fixed size."""
    unnamed = [axis for axis in plan.cache_axes if plan.tie(axis) == axis]  # the layers of a cache grow together
    solved: dict[Tie, Linear] = {axis: {unnamed[0]: Fraction(1)} for axis in unnamed[1:]}
    relations: Relations = {tie: _terms(linear) for tie, linear in solved.items()}
    taken = plan.switch and plan.switch.branch(has_past=True)
    for _ in range(_MAX_ROUNDS):  # the equations after a broadcast show only once its two sizes are known to be equal
        reader = _LinearReader(plan, relations)
        needed = sorted(equations(reader.symbolic, taken), key=lambda equation: equation.broadcasts)
        differences = dict.fromkeys(each.left - each.right for each in needed)
        for difference in [*differences, *_from_declarations(plan, reader.symbolic)]:
            equation = _substituted(reader.read(difference) or {}, solved)
            if solution := _solution(plan, equation, allows_constants):
                solved = {tie: _substituted(linear, solution) for tie, linear in solved.items()} | solution
        relations = {tie: _terms(linear) for tie, linear in solved.items()}
        if _aliases(relations) == reader.aliases:
            break
    return relations


def cache_lengths(plan: SizePlan) -> list[Terms]:
    """Returns the sums of dimensions that occur as the length of joined tensors, such as `past + seq`."""
    reader, found = _LinearReader(plan, plan.relations), []
    for node in (node for node in plan.model.nodes if node.op == "Concat" or node.op in ATTENTION):
        joined = reader.symbolic.dims(node.writes[0]) if node.op == "Concat" and node.writes else None
        sizes = [*(joined or ()), attended_length(reader.symbolic.operands(node))]
        sums = (reader.read(size) for size in sizes if size is not None)
        found += [_terms(each) for each in sums if each and len(each) > 1 and min(each.values()) > 0]
    return list(dict.fromkeys(found))


def named_relations(plan: SizePlan) -> Relations:
    """Returns the relations that an exporter wrote as the name of a dimension, such as `past + seq`."""
    found: dict[Tie, Terms] = {}
    for name in (tie for tie in plan.ties if isinstance(tie, str) and "+" in tie):
        with suppress(UsageError):
            spec = parse_dim(name)
            if isinstance(spec, SizeExpression) and all(other in plan.ties for other in spec.names):
                found[name] = spec.terms
    return found


def step_dimensions(plan: SizePlan) -> list[Tie]:
    """Returns the dimensions that count one step's new tokens, by which a cache grows."""
    aliases = _aliases(plan.relations)
    caches = {aliases.get(plan.tie(axis), plan.tie(axis)) for axis in plan.cache_axes}
    sums = [{tie for term in terms for tie in term if not isinstance(tie, int)} for terms in cache_lengths(plan)]
    if growing := [ties - caches for ties in sums if ties & caches]:
        return [tie for tie in plan.ties if any(tie in ties for ties in growing)]
    first = plan.model.graph.inputs[0].name
    return [plan.tie((name, k)) for name, k in plan.dynamic_input_axes if name == first and k == 1]


def _aliases(relations: Relations) -> dict[Tie, Tie]:
    """Returns the dimensions that simply equal another."""
    single = {tie: terms[0][0] for tie, terms in relations.items() if len(terms) == len(terms[0]) == 1}
    return {tie: other for tie, other in single.items() if not isinstance(other, int)}


class _LinearReader:
    """Converts formulas to linear combinations of the input dimensions, taking equal dimensions for one."""

    def __init__(self, plan: SizePlan, relations: Relations) -> None:
        values, self.aliases = plan.model.graph.values, _aliases(relations)
        ties = {axis: self.aliases.get(plan.tie(axis), plan.tie(axis)) for axis in plan.dynamic_input_axes}
        inputs: dict[str, list[Dim]] = {
            name: list(values[name].declared.shape or [None] * rank) for name, rank in plan.ranks.items()
        }
        for (name, k), tie in ties.items():
            inputs[name][k] = repr(tie)
        self.symbolic = SymbolicShapes(plan.model, inputs) if self.aliases else plan.symbolic
        self._ties: dict[Size | None, Tie | None] = {None: None}
        self._ties |= {(self.symbolic.dims(values[name]) or [])[k]: tie for (name, k), tie in ties.items()}

    def read(self, size: Size) -> Linear | None:
        terms = linear_terms(size)
        if terms is None or not all(atom in self._ties for atom in terms):
            return None
        return {self._ties[atom]: Fraction(factor) for atom, factor in terms.items()}


def _from_declarations(plan: SizePlan, symbolic: SymbolicShapes) -> list[Size]:
    """Returns the differences that must be 0 for each output to have the input dimension that the file names."""

    def named(values: Iterable[Value]) -> list[tuple[str | None, Size]]:
        pairs = (zip(each.declared.shape or (), symbolic.dims(each) or (), strict=False) for each in values)
        return [(symbol(dim), size) for pair in pairs for dim, size in pair if symbol(dim)]

    inputs = dict(named(plan.model.graph.inputs))
    caches = {plan.tie(axis) for axis in plan.cache_axes}
    outputs = named(pair.output for pair in plan.state if pair.axis is not None)
    return [inputs[name] - size for name, size in outputs if name in inputs and name not in caches]


def _substituted(linear: Linear, solved: Mapping[Tie, Linear]) -> Linear:
    total: Linear = {}
    for tie, factor in linear.items():
        for other, coefficient in (solved[tie] if tie is not None and tie in solved else {tie: 1}).items():
            total[other] = total.get(other, Fraction(0)) + factor * coefficient
    return {tie: factor for tie, factor in total.items() if factor}


def _solution(plan: SizePlan, equation: Linear, allows_constants: bool) -> dict[Tie, Linear] | None:
    """Solves for one dimension: by preference one that the user left open, and that is a sum of the others."""
    given = {plan.tie(axis): size for axis, size in plan.given.items()}
    options = []
    for order, tie in enumerate(plan.ties):
        if tie not in equation or tie in plan.relations:
            continue
        rest = {other: -factor / equation[tie] for other, factor in equation.items() if other != tie}
        is_whole = all(factor.denominator == 1 for factor in rest.values())
        if is_whole and max(rest.values(), default=0) > 0 and (allows_constants or rest.keys() - {None}):
            is_pinned = tie in given and given[tie].low == given[tie].high
            options.append(((is_pinned, tie in given, min(rest.values()) < 0, -order), {tie: rest}))
    return min(options, key=lambda option: option[0])[1] if options else None


def _terms(linear: Linear) -> tuple[tuple[Tie | int, ...], ...]:
    terms: list[tuple[Tie | int, ...]] = []
    for tie, factor in sorted(linear.items(), key=lambda item: (item[0] is None, item[1] < 0, str(item[0]))):
        terms.append((int(factor),) if tie is None else (tie,) if factor == 1 else (int(factor), tie))
    return tuple(terms)
