import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from click import unstyle
from hypothesis import given, settings, strategies
from markdown_it import MarkdownIt

import compatlint
from compatlint.pipeline.examples import build_example
from compatlint.report import FORMATS, render, spans
from compatlint.report.causes import gist
from compatlint.report.wording import source_line
from compatlint.results import Finding, NodeRef, Result, SourceLine

SCHEMA = json.loads(Path(compatlint.__file__).with_name("report").joinpath("report.schema.json").read_text())
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
RULES_ONLY = ("-t", "opencv@4.10", "--probe", "never")


def many(count, distinct):
    findings = [
        Finding(rule=f"opencv/rule-{k % distinct}", severity="error", effect="load", message="m" * 300, title="t",
                node=NodeRef(name=f"n{k}", op="Det", path=str(k)))
        for k in range(count)
    ]  # fmt: skip
    return [Result(model="m.onnx", target="opencv@4.10", verdict="incompatible", findings=findings)]


@pytest.mark.parametrize("name", FORMATS)
def test_text_from_a_model_stays_text(name, hostile, cli):
    output = cli(hostile, "-t", "opencv@4.10", "--format", name, "-v").stdout
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert not any(trick in output for trick in ("\x1b", "\x07", "\u202e", "##["))
    assert len(commands) == 3 * (name == "github")
    assert all(line.startswith("::error file=m%2C 1.onnx,line=1,title=") for line in commands)
    assert name != "html" or "<script" not in output


def test_markdown_keeps_names_inside_code_spans(hostile, cli):
    output = cli(hostile, *RULES_ONLY, "--format", "markdown").stdout
    assert "- at `a\\n::error::b ## [error]c <script>d</script> (Hardmax, node 0)`" in output
    assert "- at `` `@x | [l](http://e.test) #1 (EyeLike, node 2) ``" in output


@pytest.mark.parametrize("file", ["m.onnx", "my _`model`_ #1 @2.onnx"])
def test_a_command_pasted_from_markdown_or_html_is_the_command(file, example):
    shutil.copy(example("silently-wrong"), file)
    results = compatlint.check(file, "opencv@4.10", probe="never")
    for page in (MARKDOWN.render(render("markdown", results)), render("html", results)):
        assert results[0].findings[0].command in map(html.unescape, re.findall("<code.*?>(.*?)\n?</code>", page))
        assert "`" not in re.sub("<code.*?>.*?\n?</code>|<h2>.*?</h2>|<th .*?</th>", "", page)


@given(strategies.lists(strategies.sampled_from([*"`@#*_ \\|<&.(a", "``", "://", "www.", "[b](c)"])).map("".join))
@settings(max_examples=300)
def test_no_sentence_becomes_markup_or_a_mention_in_markdown(words):
    page = MARKDOWN.render(render("markdown", [Result(model="m.onnx", target="sentis", notes=[f"See {words} here"])]))
    (item,) = re.findall("<li>(.*)</li>", page)
    assert not re.search(r"[<@#]|://|www\.\w", re.sub("<code>.*?</code>", " ", item))
    assert re.sub("[` ]", "", html.unescape(re.sub("</?code>", "", item))) == re.sub("[` ]", "", f"See{words}here")


def test_a_drawing_has_the_sizes_at_which_the_fault_shows(example, cli):
    page = cli(example("dynamic-batch"), *RULES_ONLY, "--dim", "N=1..7", "--format", "html").stdout
    assert re.search('<g class="marked">.*?(float32.*?)</text></g>', page)[1].startswith("float32[7,")


def test_json_keeps_names_exact_and_matches_its_schema(hostile, example, cli):
    done = cli(hostile, "missing.onnx", "-t", "opencv@4.10", "--fix", "--format", "json")
    report = json.loads(done.stdout)
    jsonschema.validate(report, SCHEMA)
    result = report["results"][0]
    assert result["findings"][0]["node"]["name"] == "a\n::error::b ##[error]c <script>d</script>"
    for name, item in (("result", result), ("finding", result["findings"][0]), ("fixed", result["fixed"])):
        assert set(item) == set(SCHEMA["$defs"][name]["properties"])


def test_text_groups_nodes_by_cause():
    output = render("text", many(48, distinct=1))
    assert output.count("error[") == 1
    assert "47 more" in output


def test_versions_are_summed_up(example, cli):
    output = cli(example("dynamic-batch"), "-t", "opencv@all", "--probe", "never").stdout
    assert "opencv: no known problems from 5.0 (not run)" in output
    assert "targets: opencv@4.5 to 4.14\n" in output


def test_rules_alone_do_not_claim_compatibility(example, cli):
    assert "no known problems (not run)" in cli(example("clean"), *RULES_ONLY).stdout


@pytest.mark.parametrize(
    ("variables", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_colour(variables, coloured, example, cli):
    assert ("\x1b[" in cli(example("clean"), *RULES_ONLY, env=os.environ | variables).stdout) == coloured


def test_annotations_stay_within_githubs_limits_and_the_summary_has_the_rest():
    results = many(200, distinct=200)
    annotations = [line for line in render("github", results).splitlines() if line.startswith("::")]
    assert len(annotations) == 10
    assert "191 more" in annotations[-1]
    assert max(map(len, annotations)) < 4096 + 100
    assert "opencv/rule-199" in render("markdown", results)
    assert len(render("markdown", many(5000, distinct=5000)).encode()) < 2**20


def test_sarif_has_what_code_scanning_requires(example, cli):
    (run,) = json.loads(cli(example("silently-wrong"), *RULES_ONLY, "--format", "sarif").stdout)["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert len({result["partialFingerprints"]["compatlint/v1"] for result in run["results"]}) == 2
    assert all(rule["fullDescription"] != rule["shortDescription"] for rule in rules.values())
    for result in run["results"]:
        keys = result["partialFingerprints"]
        assert keys["primaryLocationLineHash"] == keys["compatlint/v1"], "GitHub reads only its own key"
        assert all(rules[result["ruleId"]][key]["text"] for key in ("shortDescription", "fullDescription", "help"))
        assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == 1


@pytest.mark.parametrize("exporter", ["dynamo", "torchscript"])
def test_reports_point_at_the_line_that_made_the_node(exporter, model, cli, tmp_path):
    proto = build_example("(float[2,2] x) => (y) { y = Det(x) }")
    ours, theirs = "/home/ci/project/src/net.py", "/env/site-packages/torch/linalg.py"
    if exporter == "dynamo":
        trace = f'File "{ours}", line 42, in forward\n  det(x)\nFile "{theirs}", line 7, in det\n  ...'
        proto.graph.node[0].metadata_props.add(key="pkg.torch.onnx.stack_trace", value=trace)
    else:
        proto.graph.node[0].doc_string = f"{theirs}(7): det\n{ours}(42): forward\n"
    (tmp_path / "src").mkdir()
    (tmp_path / "src/net.py").touch()
    done = cli(model(proto), *RULES_ONLY, *(f"--format={name}=out.{name}" for name in FORMATS))
    assert done.returncode == 1
    assert all("net.py" in Path(f"out.{name}").read_text() for name in FORMATS)
    assert "file=src/net.py,line=42," in Path("out.github").read_text()
    place = json.loads(Path("out.sarif").read_text())["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("src/net.py", 42)


def test_a_line_in_a_library_gives_way_to_the_modules_name():
    line = SourceLine(file="/env/lib/site-packages/timm/layers/mlp.py", line=7, function="forward")
    node = NodeRef(name="n", op="Gelu", path="0", source=line, module="blocks.0.mlp")
    assert source_line(node) == "blocks.0.mlp (timm.layers.mlp:7)"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "status", "complaint"),
    [
        (">&-", 2, "error: cannot write to stdout: it is closed\n"),
        (">/dev/full", 2, "error: cannot write to stdout: No space left on device\n"),
        ("2>&-", 0, ""),
    ],
)
def test_a_stream_that_takes_nothing(redirection, status, complaint, example):
    command = [sys.executable, "-m", "compatlint", example("clean"), *RULES_ONLY, "--format=json=report.json"]
    done = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], capture_output=True, text=True)
    assert (done.returncode, done.stderr, Path("report.json").exists()) == (status, complaint, True)


@pytest.mark.skipif(sys.platform == "win32", reason="pipes differ")
def test_a_closed_pipe_is_quiet(example):
    command = [sys.executable, "-m", "compatlint", example("clean"), *RULES_ONLY]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_a_backtick_in_an_inputs_name_splits_no_command(model):
    graph = """(float[1,4,H,W] "a`b", int32[1,8] "c`") => (y, z) <int32 d = {60}> {
        y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>("a`b") z = Div("c`", d) }"""
    results = compatlint.check(model(graph).name, "opencv@4.10", probe="never")
    assert "a`b:1x4x" in results[0].next[0].command
    for page in (MARKDOWN.render(render("markdown", results)), render("html", results)):
        spans = [html.unescape(span) for span in re.findall("<code.*?>(.*?)\n?</code>", page)]
        assert {results[0].next[0].command, "--unsafe-fixes"} <= set(spans)


@pytest.mark.parametrize("name", ["a`b", "x` ; y ; `z", "it's `a"])
def test_a_backtick_in_a_quoted_name_opens_no_span(name):
    command = shlex.join(["compatlint", f"--outputs={name}"])
    pieces = spans.split(f"The model's output {name!r} needs `{command}`, or `--fix`.")
    assert [text for text, is_code in pieces if is_code] == [command, "--fix"]


def test_a_files_name_puts_no_control_byte_in_an_annotation(example):
    shutil.copy(example("unsupported"), "a\x1b[2J\x07.onnx")
    output = render("github", compatlint.check("a\x1b[2J\x07.onnx", "opencv@4.10", probe="never"))
    assert (output.startswith("::error file="), re.search("[\0-\t\v-\x1f]", output)) == (True, None)


def test_many_causes_get_a_line_each_and_verbose_shows_them_in_full():
    results = many(8, distinct=8)
    brief, full = (unstyle(render("text", results, verbose=verbose)) for verbose in (False, True))
    assert (brief.count("error["), brief.count("-->"), full.count("-->")) == (8, 0, 8)
    assert len(brief.splitlines()) == 2 + 8 + 1


def test_a_cause_in_one_line_says_whether_a_fix_is_available(model):
    path = model("""(float[1,1,8,8] x, float[4,4] m) => (a, b, c, d) {
        a = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(x) b = Det(m) c = NonZero(m) d = RandomNormalLike(m) }""")
    endings = re.findall(r"(?m)^error\[.*, (.*)\)$", str(compatlint.check(path, "opencv@4.10", probe="never")))
    assert endings == ["fix available", "unsafe fix available", "no fix", "no fix"]


def test_the_inputs_of_a_cache_take_one_line(model):
    names = [f"past.{layer}.{part}" for layer in range(12) for part in ("key", "value")]
    inputs = ", ".join(f'float[1,4,P,8] "{name}"' for name in names)
    joined = ", ".join(f'"{name}"' for name in names)
    graph = f"({inputs}) => (y) {{ c = Concat<axis=1>({joined}) y = MaxPool<kernel_shape=[2,2], dilations=[2,2]>(c) }}"
    results = compatlint.check(model(graph), "opencv@4.10", probe="never")
    assert re.findall("--shape=[^:]*", results[0].next[0].command) == ["--shape=past.*"]
    for name in ("text", "markdown", "html"):
        assert ("past.*" in render(name, results), "past.7" in render(name, results)) == (True, False)


@pytest.mark.parametrize(
    ("message", "essence"),
    [
        ("net.cpp:79: (-2:Unspecified error) No such layer in function 'getLayer'", "No such layer"),
        ("[ONNXRuntimeError] : 1 : FAIL : Non-zero status code. Status Message: Bad axis", "Bad axis"),
        ("the rank is 5", "the rank is 5"),
    ],
)
def test_a_runtimes_error_loses_its_preamble(message, essence):
    assert gist(message) == essence
