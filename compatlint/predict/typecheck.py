"""Finds the parts of a condition that cannot work on any node, such as `shape(0) > 3`."""

from __future__ import annotations

import ast
import contextlib
import itertools
import operator
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from compatlint.predict.backend_terms import BackendTerm
from compatlint.predict.builtin_terms import BUILT_IN
from compatlint.predict.builtin_terms.node import NodeTerms
from compatlint.predict.expression import FUNCTIONS, OPERATORS, ExpressionError, parse
from compatlint.predict.schema import Term


@dataclass(frozen=True)
class Kind:
    """The type of an expression. Truth values count as numbers, and `element` is set for a list."""

    name: str
    element: Kind | None = None

    def __str__(self) -> str:
        return (
            f"a list of {self.element.name.removeprefix('a ')}s" if self.element and self.element != ANY else self.name
        )


ANY, NUMBER, TEXT, NODE = Kind("a value"), Kind("a number"), Kind("a string"), Kind("a node")
_KINDS: dict[Any, Kind] = {bool: NUMBER, int: NUMBER, float: NUMBER, str: TEXT, NodeTerms: NODE}
_SAMPLES: dict[Kind, list[Any]] = {
    NUMBER: [1],
    TEXT: ["11"],
    NODE: [object()],
    ANY: [1, "11", object(), [], [1, 1], ["11", "11"]],
}
_MAX_TRIES = 1000
Scope = dict[str, Kind]


class TypeChecker:
    """Infers kinds in expressions that compile, and raises ExpressionError for one that is sure to be a mistake.

    An operation is tried on samples of its operands' kinds, with the very function that evaluates it, and refused only
    if no sample fits. Equality between different kinds, which is never true, is refused as well.

    Left alone: whatever has a kind that only a model can tell, such as an attribute or the argument of a defined term.
    """

    def __init__(self, terms: dict[str, Term], outer: TypeChecker | None, backend: Mapping[str, BackendTerm]) -> None:
        self._terms, self._outer, self._backend = terms, outer, backend
        self._results: dict[str, Kind] = {}

    def check(self, source: str, variables: Iterable[str] = ()) -> Kind:
        """Returns an expression's kind. Raises ExpressionError if a part of it cannot work."""
        try:
            return self._kind(parse(source), dict.fromkeys(variables, ANY))
        except RecursionError:  # a chain of terms that only the evaluator can follow
            return ANY

    def _kind(self, node: ast.expr, scope: Scope) -> Kind:
        def each(*children: ast.expr) -> list[Kind]:
            return [self._kind(child, scope) for child in children]

        match node:
            case ast.Constant(value=constant):
                return _KINDS.get(type(constant), ANY)
            case ast.Name(id=name) if name in scope:
                return scope[name]
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return _list_of(_common(each(*items)))
            case ast.BoolOp(values=values):
                return _common(each(*values))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return _common(each(test, body, orelse)[1:])
            case ast.UnaryOp(op=op, operand=operand):
                return _tried(node, OPERATORS[type(op)], each(operand))
            case ast.BinOp(op=op, left=left, right=right):
                return _tried(node, OPERATORS[type(op)], each(left, right))
            case ast.Compare(left=left, ops=ops, comparators=comparators):
                for comparison, pair in zip(ops, itertools.pairwise(each(left, *comparators)), strict=True):
                    _compare(node, comparison, *pair)
                return NUMBER
            case ast.Subscript(value=value, slice=ast.Slice(lower=lower, upper=upper, step=step)):
                whole, *bounds = each(value, *filter(None, (lower, upper, step)))
                _tried(node, lambda items, *ends: [items[:end] for end in ends or [1]], [whole, *bounds])
                return whole
            case ast.Subscript(value=value, slice=index):
                return _tried(node, operator.getitem, each(value, index))
            case ast.ListComp(elt=element, generators=[loop]) | ast.GeneratorExp(elt=element, generators=[loop]):
                items_kind = _tried(loop.iter, list, each(loop.iter), "has no items to loop over")
                inner = scope | {ast.unparse(loop.target): items_kind.element or ANY}
                for test in loop.ifs:
                    self._kind(test, inner)
                return _list_of(self._kind(element, inner))
            case ast.Call(func=ast.Name(id="any" | "all" | "known"), args=[argument]):
                each(argument)
                return NUMBER
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in FUNCTIONS:
                return _tried(node, FUNCTIONS[name], each(*arguments))
            case ast.Call(func=callee, args=arguments):
                return self._term(node, callee, each(*arguments), scope)
        return self._term(node, node, [], scope)

    def _term(self, node: ast.expr, callee: ast.expr, arguments: list[Kind], scope: Scope) -> Kind:
        if isinstance(callee, ast.Attribute) and (owner := self._kind(callee.value, scope)) not in (NODE, ANY):
            raise ExpressionError(f"`{ast.unparse(node)}`: `.{callee.attr}` needs a node before it, not {owner}")
        name = callee.attr if isinstance(callee, ast.Attribute) else ast.unparse(callee)
        if name in self._terms or name not in BUILT_IN:
            return self._result_of(name)
        *parameters, result = map(_annotated, typing.get_type_hints(getattr(NodeTerms, name)).values())
        for wanted, given in zip(parameters, arguments, strict=False):
            if ANY not in (wanted, given) and wanted.name != given.name:
                raise ExpressionError(f"`{ast.unparse(node)}`: `{name}` takes {wanted} there, not {given}")
        return result

    def _result_of(self, name: str) -> Kind:
        if name in self._backend:
            return _annotated(typing.get_type_hints(self._backend[name].method)["return"])
        if name not in self._terms:
            return self._outer._result_of(name) if self._outer else ANY
        if name not in self._results:
            self._results[name] = ANY  # for as long as the term refers to itself
            with contextlib.suppress(ExpressionError):  # it is reported at the term's own line
                self._results[name] = self.check(self._terms[name].body, self._terms[name].args)
        return self._results[name]


def _list_of(element: Kind) -> Kind:
    return Kind("a list", element)


def _annotated(annotation: Any) -> Kind:
    if typing.get_origin(annotation) is list:
        return _list_of(_annotated(*typing.get_args(annotation)))
    return _KINDS.get(annotation, ANY)


def _common(kinds: list[Kind]) -> Kind:
    if kinds and len(elements := [kind.element for kind in kinds if kind.element]) == len(kinds):
        return _list_of(_common(elements))
    return kinds[0] if len(set(kinds)) == 1 else ANY


def _samples(kind: Kind) -> list[Any]:
    return [[sample, sample] for sample in _samples(kind.element)] if kind.element else _SAMPLES[kind]


def _kind_of(sample: Any) -> Kind:
    if isinstance(sample, list):
        return _list_of(_common([_kind_of(item) for item in sample]))
    return _KINDS.get(type(sample), NODE)


def _tried(node: ast.expr, function: Callable[..., Any], kinds: list[Kind], problem: str = "does not work") -> Kind:
    results = []
    for count, samples in enumerate(itertools.product(*map(_samples, kinds))):
        if count == _MAX_TRIES:
            return ANY
        try:
            results.append(_kind_of(function(*samples)))
        except TypeError:
            continue
        except (ValueError, LookupError, ArithmeticError):  # other values of these kinds may do
            results.append(ANY)
    if not results:
        raise ExpressionError(
            f"`{ast.unparse(node)}` {problem}: it is given {' and '.join(map(str, kinds)) or 'nothing'}"
        )
    return _common(results)


def _compare(node: ast.expr, comparison: ast.cmpop, left: Kind, right: Kind) -> None:
    _tried(node, OPERATORS[type(comparison)], [left, right])
    other = (right.element or ANY) if isinstance(comparison, ast.In | ast.NotIn) else right
    if not _can_be_equal(left, other):
        raise ExpressionError(f"`{ast.unparse(node)}` compares {left} with {other}, which are never equal")


def _can_be_equal(a: Kind, b: Kind) -> bool:
    if a.element and b.element:
        return _can_be_equal(a.element, b.element)
    return a == b or ANY in (a, b) or {a, b} == {NODE, TEXT}
