"""Runs a probe in a separate process, and turns the runtime's errors, crashes and hangs into results."""

from __future__ import annotations

import signal
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from compatlint import interrupt
from compatlint.budget import Budget, OutOfTimeError
from compatlint.errors import RuntimeUnavailableError, UsageError
from compatlint.results import Effect
from compatlint.runtimes import selftest
from compatlint.runtimes.channel import PROTOCOL, Channel, Event
from compatlint.runtimes.local import LocalChannel
from compatlint.scratch import Scratch

_START_SECONDS = 120  # also for each stage of the self-test, since --timeout is meant for the user's model
_UNLIMITED = Budget()
Stage = Literal["convert", "load", "build", "run"]
# What loading may take without being a hang. Both are far beyond what a runtime usually needs.
_LOAD_SECONDS_PER_NODE, _LOAD_SECONDS_PER_BYTE = 0.1, 1e-7
_SIGKILL = 9  # Windows has no name for it
_DOING = {"convert": "converting", "load": "loading", "build": "building", "run": "running"}


class RuntimeAbsentError(RuntimeUnavailableError):
    """The runtime is not installed in the interpreter, as opposed to being installed but broken."""


@dataclass(frozen=True)
class Failure:
    """Why a request failed, with the runtime's own message. `index` is that of the feed that was running."""

    effect: Effect
    message: str
    stage: Stage
    index: int = 0


@dataclass
class Reply:
    """The outcome of one request.

    `outputs[index]` lists the output files of each distinct run of that feed. Feeds after a failure are not run.
    """

    outputs: list[list[list[str | None]]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    failure: Failure | None = None
    workarounds: list[list[str]] = field(default_factory=lambda: [[]])
    notes: list[str] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    device: str | None = None
    is_setup_failure: bool = False  # the installation or machine is at fault, not the model
    was_killed: bool = False  # by SIGKILL, which anyone may have sent


@dataclass(frozen=True, kw_only=True)
class Probe:
    """The script that a worker runs, with its settings.

    `compile_limits` gives a time limit for each stage that compiles. Exceeding it is inconclusive, not a hang.
    """

    title: str
    script: Path
    module: str
    executes: bool = True
    is_target: bool = True  # so its failures become findings
    variant: str = ""
    settings: Mapping[str, object] = field(default_factory=dict)  # for the self-test
    self_test: Path = selftest.DEFAULT_FOLDER
    compile_limits: Mapping[Stage, float] = field(default_factory=dict)


@dataclass(frozen=True)
class RuntimeInfo:
    """Describes a runtime that passed the self-test. `caveat` is set if it could build the model but not run it."""

    version: str
    device: str
    executes: bool
    caveat: str | None = None


class Worker:
    """A probe process that starts on demand, handles one request at a time, and restarts after a crash or hang.

    It takes no request until it has passed the self-test. Problems that the model did not cause are raised, not
    returned: RuntimeUnavailableError for the installation, UsageError for a wrong setting, OutOfTimeError and
    HostError.
    """

    def __init__(
        self, python: Path, probe: Probe, connect: Callable[[Path, Path, str, Budget], Channel] = LocalChannel
    ) -> None:
        self.python, self._probe, self._connect = python, probe, connect
        self._channel: Channel | None = None
        self._greeting: Event | None = None
        self._self_test_result: RuntimeInfo | str | None = None  # a string is the reason for a failure
        self._is_greeted = self._is_aborted = False

    def start(self, budget: Budget = _UNLIMITED) -> Channel:
        """Starts the process without waiting, so that the runtime imports while the caller does other work."""
        if self._is_aborted:
            raise KeyboardInterrupt
        if not self._channel or (self._is_greeted and not self._channel.is_open):
            self.close()
            self._channel = self._connect(self.python, self._probe.script, self._probe.module, budget)
        return self._channel

    def version(self, budget: Budget = _UNLIMITED) -> str:
        """Returns the version that the runtime reports."""
        if not self._greeting:
            self._ready(budget)
        assert self._greeting
        return self._greeting["version"]

    def about(self, budget: Budget) -> RuntimeInfo:
        """Describes the runtime, running the self-test on first use. Raises RuntimeUnavailableError if it fails."""
        self._self_test_result = self._self_test_result or self._run_self_test(budget)
        if isinstance(self._self_test_result, str):
            raise RuntimeUnavailableError(self._self_test_result)
        return self._self_test_result

    def ask(self, request: Event, timeout: float, budget: Budget) -> Reply:
        """Sends a request and returns the reply. `timeout` applies separately to each stage and each feed."""
        reply = self._exchange({"execute": self.about(budget).executes, **request}, timeout, budget)
        if reply.failure and reply.is_setup_failure:
            raise RuntimeUnavailableError(reply.failure.message)
        return reply

    def _run_self_test(self, budget: Budget) -> RuntimeInfo | str:
        probe = self._probe
        with closing(Scratch()) as scratch:
            request = selftest.request(probe.self_test, scratch)
            request |= {"settings": probe.settings, "execute": probe.executes}
            reply = self._exchange(request, _START_SECONDS, budget)
            wrong = (
                selftest.check_outputs(probe.self_test, reply.outputs) if probe.executes and not reply.failure else None
            )
        assert self._greeting
        about = RuntimeInfo(self.version(), reply.device or self._greeting["device"], probe.executes)
        if reply.failure and reply.failure.stage == "run" and "build" in reply.stages:
            caveat = f"Built but not run, since running failed the self-test: {reply.failure.message.rstrip('. ')}."
            return replace(about, executes=False, caveat=caveat)
        if problem := reply.failure.message if reply.failure else wrong:
            self.close()
            return f"{probe.title} {about.version} failed its self-test, on a model that is known to work: {problem}"
        return about

    def _ready(self, budget: Budget) -> Channel:
        channel = self.start(budget)
        if self._is_greeted:
            return channel
        try:
            self._greeting, self._is_greeted = _as_greeting(channel.receive(_START_SECONDS, budget)), True
        except BaseException:
            self.close()
            raise
        return channel

    def _exchange(self, request: Event, timeout: float, budget: Budget) -> Reply:
        """Gets the reply to a request. A runtime that was killed gets a second try, to show if the model is why."""
        reply = self._exchange_once(request, timeout, budget)
        if reply.was_killed:
            reply = self._exchange_once(request | {"prefix": f"{request['prefix']}-again"}, timeout, budget)
        if self._probe.is_target and _stalled_while_loading(reply) and _may_load_for(request["model"]) > timeout:
            raise OutOfTimeError(
                f"{self._probe.title} was still loading this large model after {timeout:g} s; --timeout allows more"
            )
        return reply

    def _exchange_once(self, request: Event, timeout: float, budget: Budget) -> Reply:
        budget.check()
        channel = self._ready(budget)
        defaults = {"workarounds": None, "variant": self._probe.variant, "whole": False, "self_test": False}
        try:
            channel.send(defaults | request, budget)
            reply, is_alive = self._listen(channel, timeout, budget)
            named = [file for runs in reply.outputs for files in runs for file in files if file]
            copies = dict(zip(named, channel.fetch(named, budget), strict=True))
        except BaseException:  # the process may be partway through a reply
            self.close()
            raise
        if not is_alive:
            self.close()
        return replace(reply, outputs=[[[f and copies[f] for f in files] for files in runs] for runs in reply.outputs])

    def _listen(self, channel: Channel, timeout: float, budget: Budget) -> tuple[Reply, bool]:
        """Collects the events of one request. Returns the reply, and whether the process can take another."""
        reply, index, compile_limits = Reply(), 0, self._probe.compile_limits
        stage: Stage = "load"
        while event := channel.receive(limit := max(timeout, compile_limits.get(stage, 0)), budget):
            match event:
                case {"stage": stage, "index": index}:
                    reply.stages.append(stage)
                case {"outputs": files, "seconds": seconds}:
                    reply.outputs += [[] for _ in range(index + 1 - len(reply.outputs))]
                    reply.outputs[index].append(files)
                    reply.seconds.append(seconds)
                case {"error": message, "is_crash": is_crash}:
                    effect: Effect = "load" if stage in ("convert", "load") else "run"
                    reply.failure = Failure("crash" if is_crash else effect, message, stage, index)
                case {"broken": message}:
                    reply.failure, reply.is_setup_failure = Failure("run", message, stage, index), True
                case {"refused": message}:
                    raise UsageError(message)
                case {"died": status} | {"closed": status}:
                    interrupt.raise_if_stopped("the runtime", status)
                    reply.failure = Failure("crash", _cause_of_death(status, stage), stage, index)
                    reply.was_killed = status == -_SIGKILL
                    if "closed" in event:
                        return reply, False
                case {"workarounds": choices}:
                    reply.workarounds = choices
                case {"notes": notes}:
                    reply.notes = notes
                case {"device": device}:
                    reply.device = device
                case {"done": _}:
                    interrupt.raise_if_signalled()
                    return reply, not reply.is_setup_failure
        if stage in compile_limits:
            raise OutOfTimeError(f"{self._probe.title} was still compiling after {limit:g} s; --timeout allows more")
        reply.failure = Failure("timeout", f"no answer in {timeout:g} s while {_DOING[stage]}", stage, index)
        return reply, False

    def abort(self) -> None:
        """Stops the worker permanently. Unlike `close`, it may be called while another thread is in `ask`."""
        self._is_aborted = True
        if channel := self._channel:
            channel.abort()

    def close(self) -> None:
        """Ends the process. The next request starts a new one."""
        channel, self._channel, self._is_greeted = self._channel, None, False
        if channel:
            channel.close()


def _stalled_while_loading(reply: Reply) -> bool:
    """Returns whether the time ran out before the first result. Some runtimes set a network up in its first run."""
    return bool(reply.failure and reply.failure.effect == "timeout" and not reply.outputs)


def _may_load_for(path: str) -> float:
    """Returns the seconds of loading that a model's size can explain."""
    from compatlint.model.io.load import load

    model = load(Path(path))
    return len(model.nodes) * _LOAD_SECONDS_PER_NODE + model.size * _LOAD_SECONDS_PER_BYTE


def _as_greeting(event: Event | None) -> Event:
    match event:
        case {"protocol": protocol, "version": version, "device": device} if protocol == PROTOCOL:
            return {"version": version, "device": device}
        case {"protocol": protocol}:
            raise RuntimeUnavailableError(f"its worker speaks protocol {protocol}, and compatlint speaks {PROTOCOL}")
        case {"absent": module}:
            raise RuntimeAbsentError(f"it has no module named {module!r}")
        case {"broken": message}:
            raise RuntimeUnavailableError(message)
        case {"closed": status, "log": log}:
            interrupt.raise_if_stopped("the runtime", status)
            raise RuntimeUnavailableError(log or "it gave no answer")
    raise RuntimeUnavailableError("it gave no answer")


def _cause_of_death(status: int, stage: str) -> str:
    if status >= 0:
        return f"exited with status {status} while {_DOING[stage]}"
    name = signal.Signals(-status).name if -status in set(signal.Signals) else f"signal {-status}"
    hint = ", most likely because it ran out of memory" if name == "SIGKILL" else ""
    return f"killed by {name} while {_DOING[stage]}{hint}"
