import pytest

from compatlint.config import read_config
from compatlint.errors import UsageError
from compatlint.input_specs import describe_sizes, match_name, parse_dim, parse_input_settings, parse_range, setting_for


@pytest.mark.parametrize("text", ["0", "0..511", "past+seq", "2*h*w+1", "seq"])
def test_a_dim_is_written_as_it_was_given(text):
    assert str(parse_dim(text)) == text


@pytest.mark.parametrize("text", ["", "-1", "8..1", "a+", "a-b", "a..b", "1..4+a", "(a+b)*2", "1.5", "a*" * 20 + "a"])
def test_a_malformed_dim_is_refused(text):
    with pytest.raises(UsageError, match="is not a size"):
        parse_dim(text)


@pytest.mark.parametrize(
    ("given", "expected"),
    [("-1..1", (-1, 1)), ("1e-3...5", (0.001, 0.5)), ([0, 2**63 - 1], (0, 2**63 - 1)), (16000, (16000, 16000))],
)
def test_a_range_of_values_is_exact(given, expected):
    assert parse_range(given) == expected == parse_range(str(parse_range(given)))


@pytest.mark.parametrize("given", ["", "1..0", "0..", "0..inf", "nan", "0..1e999", [1, 2, 3], [], None, "9" * 5000])
def test_a_malformed_range_is_refused(given):
    with pytest.raises(UsageError, match="is not a range of values"):
        parse_range(given)


def test_an_exact_name_wins_over_globs_and_a_later_glob_over_an_earlier():
    table = {"past.0": 1, "*": 2, "past.?": 3, "x[0]": 4}
    assert [setting_for(table, name) for name in ("past.0", "past.1", "past.10", "x[0]", "x0")] == [1, 3, 2, 4, 2]


def test_a_glob_returns_what_its_stars_stand_for():
    assert match_name("past.*.*y", "past.10.key.key") == ("10", "key.ke")
    assert match_name("past", "past.0") is None
    assert match_name("*a" * 40 + "b", "a" * 200) is None


def test_a_state_output_has_the_stars_of_its_input():
    with pytest.raises(UsageError, match="needs the name of the output"):
        parse_input_settings({"state": {"h": "next.*"}})


def test_an_override_adds_ranges_and_state_and_keeps_the_case_of_names(tmp_path):
    path = tmp_path / "compatlint.toml"
    path.write_text(
        'ranges = { Pixel_Values = [0, 255] }\n[[override]]\npaths = ["m.onnx"]\n'
        'ranges = { sr = 16000 }\nstate = { "Past_*" = "Present_*" }\n'
    )
    options = read_config(path).options_for(tmp_path / "m.onnx", {})
    assert options.ranges == {"Pixel_Values": (0, 255), "sr": (16000, 16000)}
    assert options.state == {"Past_*": "Present_*"}


def test_numbered_inputs_of_one_shape_are_described_by_a_glob_that_matches_no_other():
    cache = {f"past.{k}.self.{part}": [1, 0] for k in range(12) for part in ("key", "value")}
    assert describe_sizes({"ids": [1, 4], **cache}) == "ids:1x4, past.*:1x0"
    assert describe_sizes({**cache, "past.0.cross": [1, 9]}) == "past.*.self.*:1x0, past.0.cross:1x9"
    assert describe_sizes({"x1": [2], "x2": [2], "n": []}) == "x1:2, x2:2, n:scalar"
