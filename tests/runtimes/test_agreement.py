"""`compatlint runtimes test`"""

from pathlib import Path

import compatlint.cli

RULE = """
id: opencv/mine-tanh
title: Mine
versions: ">=4.5"
ops: [Tanh]
effect: wrong
message: mine
why: For a test.
remedy: None.
examples:
  bad: "(float[1,3,4,4] x) => (y) { y = Tanh(x) }"
  good: "(float[1,3,4,4] x) => (y) { y = Relu(x) }"
"""


def test_a_runtime_that_agrees_exits_0(cli):
    run = cli("runtimes", "test", "opencv@4.10", "--only", "*/pool-dilations")
    assert run.returncode == 0
    assert run.stdout.startswith("opencv@4.10: executed on OpenCV 4.10.0")
    assert run.stdout.endswith(" agree.\n")


def test_disagreements_on_a_host_are_listed(board, python_with, cli):
    Path("mine").mkdir()
    Path("mine/a.yaml").write_text(RULE)
    python = python_with("opencv@4.10")
    run = cli("runtimes", "test", "opencv", "--host=board", "--python", python, "--rules=mine", "--only=*/mine-*")
    assert run.stdout.splitlines()[-2:] == [
        "disagrees: opencv/mine-tanh, bad example: the rule expects a fault, but it works",
        "Of 2 examples, 1 agree, 1 disagree.",
    ]
    assert run.returncode == 1
    assert board.is_clean()


def test_a_runtime_that_is_not_there_is_no_agreement(cli):
    for target in ("sentis", "opencv@4.10+cuda"):
        run = cli("runtimes", "test", target)
        assert (run.returncode, run.stdout, "cannot be tested" in run.stderr) == (2, "", True)


def test_a_teams_policy_is_tested_on_its_examples_even_if_its_folder_is_named_twice(capsys):
    Path("mine").mkdir()
    policy = (
        RULE.replace("opencv/mine-tanh", "acme/no-tanh").replace("wrong", "policy").replace('versions: ">=4.5"', "")
    )
    arguments = ["runtimes", "test", "sentis", "--rules=mine", f"--rules={Path('mine').absolute()}", "--only=acme/*"]
    Path("mine/a.yaml").write_text(policy)
    assert (compatlint.cli.run(arguments), capsys.readouterr().out.splitlines()[-1]) == (0, "Of 2 examples, 2 agree.")
    Path("other").mkdir()
    Path("other/a.yaml").write_text(policy.replace("y = Relu", "y = Tanh"))
    arguments[3:5] = ["--rules=other"]
    assert (compatlint.cli.run(arguments), "acme/no-tanh, good example" in capsys.readouterr().out) == (1, True)
