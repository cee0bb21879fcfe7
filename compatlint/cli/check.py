"""The main command: `compatlint PATH...` checks models, and with `--fix` repairs them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from compatlint.cli.shared import host_option, python_option
from compatlint.errors import UsageError
from compatlint.input_specs import parse_input_settings
from compatlint.options import (
    DEFAULT_BUDGET,
    DEFAULT_TIMEOUT,
    FixOptions,
    did_you_mean,
    parse_image,
)
from compatlint.report import FORMATS, console, render
from compatlint.results import SEVERITIES, Result
from compatlint.version import __version__

if TYPE_CHECKING:
    from compatlint.config import Config
    from compatlint.guard import OutputGuard
    from compatlint.run import Run

_PATH = click.Path(path_type=Path, readable=False)
_POSITIVE = click.FloatRange(min=0, min_open=True)
_GROUPS = {
    "Targets": ("targets", "probe", "pythons", "host", "offline", "plugins"),
    "Sizes and inputs": (
        "dims", "shapes", "ranges", "inputs", "image_scale", "image_mean", "image_std", "image_order", "outputs",
    ),
    "Repair": ("fix", "unsafe_fixes", "output", "in_place"),
    "Report": ("formats", "verbose", "base", "repro", "fail_on"),
    "Project": ("config_file", "no_config", "baseline", "write_baseline", "changed", "rule_folders", "no_rules"),
    "Limits": ("tolerance", "timeout", "budget", "jobs"),
}  # fmt: skip
_EPILOG = """\b
Examples:
  compatlint model.onnx -t opencv@4.10                Check a model.
  compatlint model.onnx -t opencv@all                 Find the versions that it works on.
  compatlint model.onnx -t opencv@4.10 --fix          Write model.fixed.onnx.
  compatlint new.onnx -t opencv --base old.onnx       Say what changed.
  compatlint --fix                                    Make the config's artifacts.

\b
Other commands:
  compatlint rules [RUNTIME]               List the rules.
  compatlint explain RULE                  Describe one, with an example.
  compatlint runtimes list|install|remove  Manage the runtimes that probes use.
  compatlint runtimes test TARGET          Measure the rules on a runtime.

Exit status: 0 if all is well, 1 if a model is incompatible or invalid, 2 if something could not be checked."""


class _GroupedCommand(click.Command):
    """Lists its options under the headings of `_GROUPS`."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = {option.name: row for option in self.get_params(ctx) if (row := option.get_help_record(ctx))}
        sections = {title: [rows.pop(name) for name in names] for title, names in _GROUPS.items()}
        for title, section in (sections | {"Other options": list(rows.values())}).items():
            with formatter.section(title):
                formatter.write_dl(section)


@click.command(cls=_GroupedCommand, epilog=_EPILOG, context_settings={"max_content_width": 120})
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "-t",
    "--target",
    "targets",
    metavar="NAME[@VERSION][+VARIANT]",
    multiple=True,
    help="opencv, tensorrt, tensorrt-rtx, onnxruntime, openvino, ncnn, or for Unity barracuda or sentis; "
    "@4.10, @ubuntu-24.04 or @all; +fp16 or +cuda. Repeatable.",
)
@click.option(
    "--probe",
    type=click.Choice(["auto", "never", "always"]),
    help="Run the real runtime: where it can be had (the default), never, or else fail.",
)
@python_option
@host_option
@click.option("--offline/--online", default=None, help="Install no runtime, or install what is missing (the default).")
@click.option(
    "--dim", "dims", metavar="NAME=SIZE", multiple=True, help="Size a dynamic dim: N=1, N=0..8 or total=past+seq."
)
@click.option(
    "--shape",
    "shapes",
    metavar="INPUT:SHAPE",
    multiple=True,
    help="Size an input: x:1x3x640x640. An axis may be a range, or -1 to stay as declared. INPUT may be a glob.",
)
@click.option(
    "--range", "ranges", metavar="INPUT=LOW..HIGH", multiple=True, help="The values that an input takes: x=0..255."
)
@click.option(
    "--inputs",
    type=_PATH,
    metavar="PATH",
    help="Probe with a picture, a .npy or .npz file, or a folder. Arrays named after outputs are expected values.",
)
@click.option("--image-scale", metavar="NUMBER", help="Multiply a picture's pixels by this.  [default: 1/255]")
@click.option("--image-mean", metavar="N[,N,N]", help="Then subtract this.")
@click.option("--image-std", metavar="N[,N,N]", help="Then divide by this.")
@click.option("--image-order", metavar="rgb|bgr", help="The order of a picture's channels.  [default: rgb]")
@click.option("--outputs", metavar="TENSOR", multiple=True, help="End the model at this tensor. Repeatable.")
@click.option("--tolerance", type=_POSITIVE, metavar="NUMBER", help="The relative error allowed.  [default: 1e-3]")
@click.option(
    "--timeout",
    type=_POSITIVE,
    metavar="SECONDS",
    help=f"Call a runtime hung after this long.  [default: {DEFAULT_TIMEOUT:g}]",
)
@click.option(
    "--budget",
    type=_POSITIVE,
    metavar="SECONDS",
    help=f"Report what is known after this long on one model.  [default: {DEFAULT_BUDGET:g} for each target]",
)
@click.option("--plugin", "plugins", type=_PATH, metavar="LIB", multiple=True, help="Load a TensorRT plugin library.")
@click.option("--rules", "rule_folders", type=_PATH, metavar="DIR", multiple=True, help="Add your own rules.")
@click.option("--no-rules", is_flag=True, help="Rely on the probe alone.")
@click.option("--fix", is_flag=True, help="Write a repaired model, as NAME.fixed.onnx or as its artifacts.")
@click.option("--unsafe-fixes", is_flag=True, help="Also allow fixes that change precision or input types.")
@click.option(
    "-o",
    "--output",
    type=_PATH,
    metavar="FILE",
    help="Write the repaired model here. {stem} is the model's name. With {target}, each target gets its own repair.",
)
@click.option("--in-place", is_flag=True, help="Replace the model with the repaired one.")
@click.option(
    "--format",
    "formats",
    metavar="FORMAT[=FILE]",
    multiple=True,
    help=f"{', '.join(FORMATS)}. Repeatable; all but one need a file.",
)
@click.option(
    "--base", type=_PATH, metavar="PATH", help="Say what changed since this earlier model, or folder of them."
)
@click.option("--repro", type=_PATH, metavar="DIR", help="Save a small reproduction of each confirmed fault.")
@click.option("--fail-on", type=click.Choice([*SEVERITIES, "never"]), help="The mildest severity that exits 1.")
@click.option("--baseline", type=_PATH, metavar="FILE", help="Accept the findings that this file records.")
@click.option("--write-baseline", is_flag=True, help="Record this run's findings in the baseline.")
@click.option("--config", "config_file", type=_PATH, metavar="FILE", help="Use this config file.")
@click.option("--no-config", is_flag=True, help="Use no config file.")
@click.option("--changed", is_flag=True, help="PATHs are changed files: check the models that they affect.")
@click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Probe this many models at once.")
@click.option("-v", "--verbose", is_flag=True, help="Show every cause in full, and refuted and accepted findings.")
@click.option("--debug", is_flag=True, help="Log each run and each step of a search to stderr.")
@click.version_option(__version__, message="compatlint %(version)s")
def check(paths: tuple[str, ...], **flags: Any) -> int:  # fmt: skip
    """Check that ONNX models load and give the right answers on the runtime that you ship on.

    Each PATH is a model, or a folder to search for models. The default is the config's `paths` and artifacts.
    """
    from compatlint.pipeline.verdict import exit_status

    if flags["debug"]:
        console.show_debug_log()
    reports, run = _reports(flags["formats"]), _run(paths, flags)
    for name, file in ((name, file) for name, file in reports if file):
        run.guard.claim(file, f"the {name} report")
    with console.progress_display() as progress:
        results = run.results(flags["jobs"], progress)
    if run.writes_baseline:
        console.show(f"Wrote {run.baseline}; name it with --baseline or in the config.\n", to_stderr=True)
    _emit(reports, results, flags["verbose"], run.guard)
    return exit_status(results, run.fail_on)


def _run(paths: tuple[str, ...], flags: dict[str, Any]) -> Run:
    from compatlint.baseline import DEFAULT_NAME
    from compatlint.planning import select
    from compatlint.run import Run

    settings, fix = _changes(flags), _fix_options(flags)
    config = _config(flags, Path(*paths[:1]))
    if not paths and not config.paths and not config.artifacts:
        _ask_for_a_path()
    baseline = flags["baseline"] or config.baseline
    if flags["write_baseline"] and not flags["baseline"]:
        baseline = baseline or config.root / DEFAULT_NAME
        config.require_inside(baseline, "the baseline")
    return Run(
        config=config,
        invocation=config.invocation(settings, _repeated_flags(flags), fix),
        selection=select(config, paths, fix, are_changed=flags["changed"]),
        fail_on=flags["fail_on"] or config.content.fail_on,
        base=flags["base"],
        baseline=baseline,
        writes_baseline=flags["write_baseline"],
        checks_names=not flags["changed"],
    )


def _repeated_flags(flags: dict[str, Any]) -> list[str]:
    """Returns the flags that set no field of `Options`, and that a suggested command must keep."""
    given = {"--config": flags["config_file"], "--baseline": flags["baseline"], "--fail-on": flags["fail_on"]}
    kept = [f"{flag}={value}" for flag, value in given.items() if value]
    return [*kept, "--no-config"] if flags["no_config"] else kept


def _changes(flags: dict[str, Any]) -> dict[str, Any]:
    """Returns the options that the flags set."""
    same_name = (
        "targets",
        "probe",
        "pythons",
        "host",
        "offline",
        "inputs",
        "outputs",
        "tolerance",
        "timeout",
        "budget",
        "plugins",
        "rule_folders",
        "repro",
    )
    changes = {key: flags[key] for key in same_name if flags[key] not in (None, ())}
    changes |= parse_input_settings(
        {
            "dims": dict(_pairs(flags["dims"], "=", "--dim N=1")),
            "shapes": dict(_pairs(flags["shapes"], ":", "--shape x:1x3x640x640")),
            "ranges": dict(_pairs(flags["ranges"], "=", "--range x=0..255")),
        }
    )
    if image := {key: flags[f"image_{key}"] for key in ("scale", "mean", "std", "order") if flags[f"image_{key}"]}:
        changes["image"] = parse_image(**image)
    return changes | {"use_rules": not flags["no_rules"]}


def _pairs(texts: Sequence[str], separator: str, example: str) -> list[tuple[str, str]]:
    """Splits at the last separator, since names such as `input:0` hold them too."""
    pairs = [text.rpartition(separator) for text in texts]
    for name, _, value in pairs:
        if not name:
            raise UsageError(f"{value!r} has no name; write it like {example}")
    return [(name, value) for name, _, value in pairs]


def _fix_options(flags: dict[str, Any]) -> FixOptions | None:
    if flags["output"] and flags["in_place"]:
        raise UsageError("give -o or --in-place, not both")
    if flags["fix"]:
        return FixOptions(unsafe=flags["unsafe_fixes"], output=flags["output"], in_place=flags["in_place"])
    if flags["output"] or flags["in_place"] or flags["unsafe_fixes"]:
        raise UsageError("-o, --in-place and --unsafe-fixes go with --fix; to save a report, use --format FORMAT=FILE")
    return None


def _config(flags: dict[str, Any], first: Path) -> Config:
    from compatlint.config import Config, find_config, read_config

    if flags["no_config"]:
        return Config()
    return read_config(flags["config_file"]) if flags["config_file"] else find_config(Path.cwd(), first)


def _ask_for_a_path() -> NoReturn:
    context = click.get_current_context()
    if all(context.get_parameter_source(name) == click.core.ParameterSource.DEFAULT for name in context.params):
        raise click.exceptions.NoArgsIsHelpError(context)
    raise UsageError("name a model or a folder, or list `paths` in compatlint.toml")


def _reports(formats: Sequence[str]) -> list[tuple[str, Path | None]]:
    parts = [text.partition("=") for text in formats]
    reports = [(name.lower(), Path(file) if file else None) for name, _, file in parts]
    for name, _ in reports:
        if name not in FORMATS:
            raise UsageError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}.{did_you_mean(name, FORMATS)}")
    on_stdout = sum(file is None for _, file in reports)
    if on_stdout > 1:
        raise UsageError("only one format can go to stdout; send the others to files, as in --format sarif=out.sarif")
    return reports if on_stdout else [("text", None), *reports]


def _emit(reports: list[tuple[str, Path | None]], results: list[Result], verbose: bool, guard: OutputGuard) -> None:
    from compatlint.pipeline.report_context import report_context_for

    # Files first, so that a closed pipe does not cost them.
    for name, file in sorted(reports, key=lambda report: report[1] is None):
        text = render(name, results, verbose=verbose, context=report_context_for(name, results))
        if file:
            guard.write_text(file, click.unstyle(text), f"the {name} report")
        else:
            console.show(text)
            if name != "text":
                console.echo_problems(results)
