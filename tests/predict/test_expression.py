import pytest

from compatlint.predict.expression import ExpressionError, Language, UnknownError

LANGUAGE = Language({"unknown": range(1), "twice": range(1, 2)})


class Subject:
    def term(self, name, arguments):
        if name == "unknown":
            raise UnknownError("who knows")
        return 2 * arguments[0]

    def spend(self, steps):
        pass


def evaluate(source):
    try:
        return LANGUAGE.compile(source)(Subject(), {})
    except UnknownError:
        return None


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("unknown or True", True), ("unknown or False", None), ("unknown and False", False), ("unknown and True", None),
        ("not unknown", None), ("known(unknown)", False), ("1 if True else unknown", 1), ("[1][4] == 1", None),
        ("any(unknown if k else True for k in [1, 0])", True), ("all(unknown if k else True for k in [1, 0])", None),
        ("1 < twice(2) <= 4", True), ("[twice(k) for k in range(4) if k % 2][::-1]", [6, 2]),
    ],
)  # fmt: skip
def test_three_valued_logic(source, expected):
    assert evaluate(source) == expected


@pytest.mark.parametrize(
    "source",
    ["__import__('os')", "().__class__", "lambda: 1", "open('f')", "9 ** 9", "(x := 1)", "f'{1}'", "twice()", "1 +"],
)
def test_nothing_else_is_in_the_language(source):
    with pytest.raises(ExpressionError):
        LANGUAGE.compile(source)


@pytest.mark.parametrize("source", ["[0] * 10000000000", "range(10000000000)", "'%9999999999d' % 1"])
def test_one_step_cannot_exhaust_memory(source):
    assert evaluate(source) is None
