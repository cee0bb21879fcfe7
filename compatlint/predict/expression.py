"""The language of conditions: a side-effect-free subset of Python's expressions, with three truth values.

Expressions are parsed with `ast` and turned into closures. Nothing is passed to `eval`, and only the names that
the caller lists can be reached.
"""

from __future__ import annotations

import ast
import dataclasses
import operator
import string
from collections.abc import Callable, Collection, Iterable
from functools import reduce
from typing import Any, Protocol, TypeVar

from compatlint.options import did_you_mean


class UnknownError(Exception):
    """The third truth value. The message says what could not be determined."""


class ExpressionError(ValueError):
    """The text is not in the language."""


class TooMuchWorkError(Exception):
    """A rule has used up its steps. Unlike an unknown answer, this is never remembered or outweighed."""


class StepBudget:
    """The steps that one rule may still take on one model.

    It starts with enough to read the largest tensor that a term returns, and gains a little for each node, so a
    condition that ran away on one node still decides the cheap ones.
    """

    __slots__ = ("_left",)

    def __init__(self) -> None:
        self._left = _FIRST_STEPS

    def top_up(self) -> None:
        """Adds the steps for one more node."""
        self._left = max(self._left, 0) + _STEPS_PER_NODE

    def spend(self, steps: int) -> None:
        """Counts steps, and raises TooMuchWorkError when none are left."""
        self._left -= steps
        if self._left < 0:
            raise TooMuchWorkError("the condition takes too many steps")


class Subject(Protocol):
    """What an expression is evaluated against."""

    def term(self, name: str, arguments: tuple[Any, ...]) -> Any:
        """Returns a term's value. Raises UnknownError."""

    def spend(self, steps: int) -> None:
        """Counts steps of work against the current rule."""


T = TypeVar("T")
Variables = dict[str, Any]
Compiled = Callable[[Subject, Variables], Any]
_Scopes = Callable[[Subject, Variables], Iterable[Variables]]
_LONG = list, str
_MISFITS = TypeError, ValueError, LookupError, ArithmeticError
_MAX_RANGE = 100_000
_MAX_BITS = 1024  # Python's integers have no limit, and one step on a huge one can take minutes
_FIRST_STEPS, _STEPS_PER_NODE = 1_200_000, 500
_ITEMS_PER_STEP = 50  # built-in code passes over a list that much faster than a comprehension


def _connective(operands: list[Compiled], *, is_or: bool) -> Compiled:
    """`or` or `and` in Kleene's logic: an operand that decides the result outweighs an unknown one."""

    def evaluate(subject: Subject, variables: Variables) -> Any:
        unknown = None
        for operand in operands:
            try:
                result = operand(subject, variables)
            except UnknownError as error:
                unknown = unknown or error
                continue
            if result if is_or else not result:
                return result
        if unknown:
            raise unknown
        return result

    return evaluate


def _quantifier(element: Compiled, scopes: _Scopes, *, is_any: bool) -> Compiled:
    """`any` or `all`, with the same logic as `_connective`."""

    def evaluate(subject: Subject, variables: Variables) -> bool:
        unknown = None
        for inner in scopes(subject, variables):
            try:
                if bool(element(subject, inner)) is is_any:
                    return is_any
            except UnknownError as error:
                unknown = unknown or error
        if unknown:
            raise unknown
        return not is_any

    return evaluate


def _bounded_range(*bounds: int) -> list[int]:
    if len(range(*bounds)) > _MAX_RANGE:
        raise ValueError("the range is too long")
    return list(range(*bounds))


def _multiply(a: Any, b: Any) -> Any:
    if not isinstance(a, int | float) or not isinstance(b, int | float):
        raise TypeError("only numbers multiply")
    if isinstance(product := a * b, int) and product.bit_length() > _MAX_BITS:
        raise OverflowError("a product is too large")
    return product


def _product(factors: Iterable[Any]) -> Any:
    return reduce(_multiply, factors, 1)


def _modulo(a: Any, b: Any) -> Any:
    if not isinstance(a, int | float):
        raise TypeError("only numbers have remainders")
    return a % b


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs, "int": int, "len": len, "max": max, "min": min, "prod": _product, "range": _bounded_range,
    "split": str.split, "lower": str.lower, "sorted": sorted, "sum": sum,
    "distinct": lambda items: list(dict.fromkeys(items)),
}  # fmt: skip
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: _multiply, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: _modulo, ast.USub: operator.neg, ast.Not: operator.not_,
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt,
    ast.GtE: operator.ge, ast.In: lambda a, b: a in b, ast.NotIn: lambda a, b: a not in b,
}  # fmt: skip


def _misfit(error: Exception) -> UnknownError:
    return UnknownError(f"the condition does not fit this node ({error})")


def _apply(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except _MISFITS as error:
        raise _misfit(error) from None


def charged(subject: Subject, value: T) -> T:
    """Counts the work of making or reading a long list or string."""
    if isinstance(value, _LONG) and len(value) >= _ITEMS_PER_STEP:
        subject.spend(len(value) // _ITEMS_PER_STEP)
    return value


def parse(source: str) -> ast.expr:
    """Parses an expression, which may span several lines."""
    return ast.parse(f"(\n{source}\n)", mode="eval").body


def _term(subject: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    if not hasattr(subject, "term"):
        raise UnknownError(f"`.{name}` follows something that is not a node")
    return subject.term(name, arguments)


@dataclasses.dataclass(frozen=True)
class Language:
    """Compiles expressions over a set of terms.

    `terms` maps each name to the numbers of arguments that it takes. A subject is asked for a term by its name, unless
    `keys` gives another.
    """

    terms: dict[str, range]
    keys: dict[str, str] = dataclasses.field(default_factory=dict)

    def compile(self, source: str, variables: Collection[str] = ()) -> Compiled:
        """Compiles an expression that may use `variables`. Raises ExpressionError."""
        try:
            return self._node(parse(source), frozenset(variables))
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise ExpressionError(getattr(error, "msg", "it is nested too deep")) from None

    def template(self, source: str) -> Callable[[Subject], str]:
        """Compiles text with expressions in braces. One whose value is unknown prints as `?`."""
        try:
            parts = [(text, field and self.compile(field)) for text, field, _, _ in string.Formatter().parse(source)]
        except ValueError as error:
            raise ExpressionError(str(error)) from None

        def fill(subject: Subject, expression: Compiled) -> str:
            try:
                return str(expression(subject, {}))
            except (UnknownError, TooMuchWorkError):
                return "?"

        return lambda subject: "".join(text + (fill(subject, field) if field else "") for text, field in parts)

    def _node(self, node: ast.expr, bound: frozenset[str]) -> Compiled:
        def each(*children: ast.expr) -> list[Compiled]:
            return [self._node(child, bound) for child in children]

        def applied(function: Callable[..., Any], *children: ast.expr) -> Compiled:
            parts = each(*children)
            if len(parts) == 1:
                only = parts[0]
                return lambda s, v: _apply(function, only(s, v))
            return lambda s, v: _apply(function, *[part(s, v) for part in parts])

        def scanning(function: Callable[..., Any], *children: ast.expr) -> Compiled:
            parts = each(*children)
            if len(parts) == 2:
                return _binary(function, *parts)
            return lambda s, v: _apply(function, *[charged(s, part(s, v)) for part in parts])

        match node:
            case ast.Constant(value=constant):
                return lambda s, v: constant
            case ast.Name(id=name) if name in bound:
                return lambda s, v: v[name]
            case ast.List(elts=items) | ast.Tuple(elts=items):
                literals = [item.value for item in items if isinstance(item, ast.Constant)]
                if len(literals) == len(items):
                    return lambda s, v: literals
                return applied(lambda *values: list(values), *items)
            case ast.BoolOp(op=op, values=values):
                return _connective(each(*values), is_or=isinstance(op, ast.Or))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                (negated,) = each(operand)
                return lambda s, v: not negated(s, v)
            case ast.UnaryOp(op=op, operand=operand) if type(op) in OPERATORS:
                return applied(OPERATORS[type(op)], operand)
            case ast.BinOp(op=op, left=left, right=right) if type(op) in OPERATORS:
                return scanning(OPERATORS[type(op)], left, right)
            case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in OPERATORS:
                return scanning(OPERATORS[type(op)], left, right)
            case ast.Compare(left=left, ops=[op, *ops], comparators=[middle, *rest]) if ops:
                halves: list[ast.expr] = [ast.Compare(left, [op], [middle]), ast.Compare(middle, ops, rest)]
                return self._node(ast.BoolOp(ast.And(), halves), bound)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                condition, then, otherwise = each(test, body, orelse)
                return lambda s, v: then(s, v) if condition(s, v) else otherwise(s, v)
            case ast.Subscript(value=value, slice=index):
                return applied(operator.getitem, value, index)
            case ast.Slice(lower=lower, upper=upper, step=step):
                return applied(slice, *(part or ast.Constant(None) for part in (lower, upper, step)))
            case ast.ListComp() | ast.GeneratorExp():
                element, scopes = self._comprehension(node, bound)
                return lambda s, v: [element(s, inner) for inner in scopes(s, v)]
            case ast.Call(func=ast.Name(id="any" | "all" as name), args=[ast.GeneratorExp() as loop], keywords=[]):
                return _quantifier(*self._comprehension(loop, bound), is_any=name == "any")
            case ast.Call(func=ast.Name(id="known"), args=[argument], keywords=[]):
                return _known(*each(argument))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
                return scanning(FUNCTIONS[name], *arguments)
            case ast.Call(func=ast.Name() | ast.Attribute() as callee, args=arguments, keywords=[]):
                return self._term(callee, each(*arguments), bound)
            case ast.Name() | ast.Attribute():
                return self._term(node, [], bound)
        raise ExpressionError(f"`{ast.unparse(node)}` is not allowed in a condition")

    def _term(self, callee: ast.Name | ast.Attribute, arguments: list[Compiled], bound: frozenset[str]) -> Compiled:
        name = callee.id if isinstance(callee, ast.Name) else callee.attr
        if name not in self.terms:
            raise ExpressionError(f"unknown term `{name}`.{did_you_mean(name, [*self.terms, *FUNCTIONS])}")
        if len(arguments) not in self.terms[name]:
            raise ExpressionError(f"`{name}` takes {' or '.join(map(str, self.terms[name]))} argument(s)")
        key = self.keys.get(name, name)
        if isinstance(callee, ast.Name):
            if not arguments:
                return lambda s, v: s.term(key, ())
            if len(arguments) == 1:
                only = arguments[0]
                return lambda s, v: s.term(key, (only(s, v),))
            return lambda s, v: s.term(key, tuple([argument(s, v) for argument in arguments]))
        owner = self._node(callee.value, bound)
        if not arguments:
            return lambda s, v: _term(owner(s, v), key, ())
        return lambda s, v: _term(owner(s, v), key, tuple([argument(s, v) for argument in arguments]))

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, bound: frozenset[str]) -> tuple[Compiled, _Scopes]:
        """Compiles the element, and a loop that gives the variables with which to evaluate it each time."""
        loop, *others = node.generators
        if others or not isinstance(loop.target, ast.Name):
            raise ExpressionError("a comprehension takes one `for`, with one variable")
        name = loop.target.id
        items, element = self._node(loop.iter, bound), self._node(node.elt, bound | {name})
        filters = [self._node(test, bound | {name}) for test in loop.ifs]

        def scopes(subject: Subject, variables: Variables) -> Iterable[Variables]:
            listed, inner = items(subject, variables), variables.copy()
            if type(listed) is not list or len(listed) >= _ITEMS_PER_STEP:
                listed = _apply(list, charged(subject, listed))
            for item in listed:
                subject.spend(1)
                inner[name] = item
                if not filters or all(test(subject, inner) for test in filters):
                    yield inner

        return element, scopes


def _binary(function: Callable[..., Any], left: Compiled, right: Compiled) -> Compiled:
    """The commonest expression by far, so `charged` and `_apply` are written out to save three calls."""

    def evaluate(subject: Subject, variables: Variables) -> Any:
        a = left(subject, variables)
        if type(a) in _LONG and len(a) >= _ITEMS_PER_STEP:
            charged(subject, a)
        b = right(subject, variables)
        if type(b) in _LONG and len(b) >= _ITEMS_PER_STEP:
            charged(subject, b)
        try:
            return function(a, b)
        except _MISFITS as error:
            raise _misfit(error) from None

    return evaluate


def _known(expression: Compiled) -> Compiled:
    def known(subject: Subject, variables: Variables) -> bool:
        try:
            expression(subject, variables)
        except UnknownError:
            return False
        return True

    return known
