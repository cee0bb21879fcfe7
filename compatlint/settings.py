"""Writes settings back in the forms in which users give them: as flags, and as keys of a config file."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from compatlint.input_specs import ShapeSpec
from compatlint.options import ImageOptions, Options

# The options that decide what a repair contains and what it was verified for. The others only say how to check.
REPAIR_SETTINGS = ("targets", "dims", "shapes", "ranges", "state", "outputs", "tolerance")
_TABLE_FLAGS = {"dims": ("dim", "="), "shapes": ("shape", ":"), "ranges": ("range", "=")}
_LIST_FLAGS = {"outputs": "outputs", "pythons": "python", "rule_folders": "rules", "plugins": "plugin"}
_PLAIN_FLAGS = ("probe", "host", "inputs", "tolerance", "timeout", "budget")


def as_flags(settings: Mapping[str, Any]) -> list[str]:
    """Returns the flags that set these fields of `Options`. Fields that have no flag are left out."""
    flags = [word for target in settings.get("targets", ()) for word in ("--target", target)]
    flags += [f"--{flag}={each}" for key, flag in _LIST_FLAGS.items() for each in settings.get(key, ())]
    for key, (flag, separator) in _TABLE_FLAGS.items():
        flags += [f"--{flag}={name}{separator}{value}" for name, value in _table(key, settings.get(key, {})).items()]
    flags += [f"--{key}={_shortest(settings[key])}" for key in _PLAIN_FLAGS if settings.get(key) is not None]
    flags += _image_flags(settings.get("image", ImageOptions()))
    if "offline" in settings:
        flags.append("--offline" if settings["offline"] else "--online")
    if not settings.get("use_rules", True):
        flags.append("--no-rules")
    return flags


def as_config(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Returns those of these fields of `Options` that decide a repair, as a config file has them."""
    given = {key: settings[key] for key in REPAIR_SETTINGS if settings.get(key)}
    return {
        key: _table(key, value) if isinstance(value, Mapping) else list(value) if isinstance(value, tuple) else value
        for key, value in given.items()
    }


def repair_settings(options: Options, *, unsafe: bool) -> dict[str, Any]:
    """Returns the settings that a repair records. Defaults are left out, so that a new setting changes no record."""
    settings = as_config(vars(options)) | {"targets": sorted({name.strip().lower() for name in options.targets})}
    return settings | {"unsafe-fixes": True} if unsafe else settings


def as_toml(table: Mapping[str, Any]) -> str:
    """Formats keys and values as lines of TOML."""
    return "\n".join(f"{_toml_key(key)} = {_toml_value(value)}" for key, value in table.items())


def _table(key: str, table: Mapping[str, Any]) -> dict[str, str]:
    return {name: _shape(value) if key == "shapes" else str(value) for name, value in table.items()}


def _shape(shape: ShapeSpec) -> str:
    return "x".join("-1" if size is None else str(size) for size in shape)


def _shortest(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _image_flags(image: ImageOptions) -> list[str]:
    defaults = asdict(ImageOptions())
    changed = {key: value for key, value in asdict(image).items() if value != defaults[key]}
    return [
        f"--image-{key}={','.join(map(str, value)) if isinstance(value, tuple) else _shortest(value)}"
        for key, value in changed.items()
    ]


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml_value(key)


def _toml_value(value: object) -> str:
    """JSON's strings, numbers, booleans and lists of them are TOML's too."""
    if isinstance(value, Mapping):
        return "{ " + as_toml(value).replace("\n", ", ") + " }"
    return json.dumps(value, ensure_ascii=False)
