"""Compare a learner's answer with the right one, and say what probably went wrong."""

import copy
import itertools
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

MOST_LINES = 500_000  # that a learner's function may run on one small case
Case = dict[str, Any]  # a function's arguments, by name and in order


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a checker says."""

    passed: bool
    message: str

    def __repr__(self) -> str:
        return self.message


NOT_TRIED = Verdict(False, "Not tried yet. Replace the ... and run this cell again.")


def right(why: str = "") -> Verdict:
    """The verdict on a right answer."""
    return Verdict(True, f"✓ Right. {why}".strip())


def wrong(*lines: str) -> Verdict:
    """The verdict on a wrong answer."""
    return Verdict(False, "\n".join(["✗ Not yet.", *lines]))


def same(given: Any, expected: Any) -> bool:
    """Whether two answers agree: in shape, and in value up to rounding."""
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().lower() == expected.lower()
    if isinstance(expected, tuple):
        parts = isinstance(given, tuple | list) or np.ndim(given) > 0
        return parts and len(given) == len(expected) and all(map(same, given, expected))
    try:
        a, b = np.asarray(given, complex), np.asarray(expected, complex)
    except (TypeError, ValueError):
        return False
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-6, atol=1e-9)


def untried(answer: Any) -> bool:
    """Whether `answer` is still the stub's `...`, in whole or in part."""
    return answer is ... or (
        isinstance(answer, tuple | list) and any(map(untried, answer))
    )


@dataclass(frozen=True)
class Exercise:
    """Checks a function against `solution` on `cases`, which come smallest first.

    `mistakes` maps advice to a function that makes that mistake. The advice is given if
    the learner's function agrees with that one on every case.
    """

    solution: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def __call__(self, function: Callable[..., Any]) -> Verdict:
        if untried(function):
            return NOT_TRIED
        if not callable(function):
            return wrong("Pass the function itself, with no brackets after its name.")
        function, cases = _bounded(function), list(self.cases())
        for case in cases:
            arguments = copy.deepcopy(case)
            given, expected = (
                _attempt(function, arguments),
                self.solution(*case.values()),
            )
            if untried(given):
                return NOT_TRIED
            inputs = [_line(name, value) for name, value in case.items()]
            if isinstance(given, Exception):
                return wrong(*inputs, _explain(given))
            for name, value in case.items():
                if isinstance(value, np.ndarray) and not same(arguments[name], value):
                    advice = (
                        f"Your function changed its argument. Work on {name}.copy()."
                    )
                    return wrong(*inputs, advice)
            if not same(given, expected):
                outputs = _line("expected", expected), _line("you gave", given)
                advice = self._advice(function, cases) or _shape_advice(given, expected)
                return wrong(*inputs, *outputs, advice)
        return right(f"It passes all {len(cases)} cases.")

    def _advice(self, function: Callable[..., Any], cases: list[Case]) -> str:
        answers = []
        for case in cases:
            answers.append(_attempt(function, copy.deepcopy(case)))
            if isinstance(answers[-1], EndlessLoop):
                return ""
        for advice, mistake in self.mistakes.items():
            theirs = (_attempt(mistake, copy.deepcopy(case)) for case in cases)
            if all(map(same, answers, theirs)):
                return advice
        return ""


@dataclass(frozen=True)
class Question:
    """Checks a value worked out by hand, and never gives it away.

    `mistakes` maps advice to the answer that a mistake leads to. `nudge` meets any other.
    """

    answer: Any
    why: str
    nudge: str
    mistakes: Mapping[str, Any] = field(default_factory=dict)

    def __call__(self, given: Any) -> Verdict:
        if untried(given):
            return NOT_TRIED
        if same(given, self.answer):
            return right(self.why)
        known = (
            advice for advice, value in self.mistakes.items() if same(given, value)
        )
        advice = next(known, "") or f"{_wrong_parts(given, self.answer)} {self.nudge}"
        return wrong(_line("you gave", given), advice.strip())


@dataclass(frozen=True)
class Task:
    """Checks an answer of which there are many: `judge` returns `right` or `wrong`."""

    judge: Callable[..., Verdict]

    def __call__(self, *given: Any) -> Verdict:
        if untried(given):
            return NOT_TRIED
        verdict = _attempt(self.judge, dict(enumerate(given)))
        return wrong(_explain(verdict)) if isinstance(verdict, Exception) else verdict


class EndlessLoop(Exception):
    """Stops a learner's function that would hang the notebook."""


def _bounded(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        lines, usual = itertools.count(), sys.gettrace()

        def watch(*_: Any) -> Any:
            if next(lines) > MOST_LINES:
                raise EndlessLoop(
                    "it did not stop on this case. What should end the loop?"
                )
            return watch

        sys.settrace(watch)
        try:
            return function(*arguments)
        finally:
            sys.settrace(usual)

    return call


def _wrong_parts(given: Any, answer: Any) -> str:
    """Which parts of an answer are off, if it has parts and some are right."""
    if not isinstance(answer, tuple) or not isinstance(given, tuple | list):
        return ""
    off = [
        str(i)
        for i, pair in enumerate(zip(given, answer, strict=False), 1)
        if not same(*pair)
    ]
    if len(given) != len(answer) or len(off) == len(answer):
        return ""
    return f"Of the {len(answer)} parts, look again at number {' and '.join(off)}."


def _attempt(function: Callable[..., Any], arguments: Mapping[Any, Any]) -> Any:
    try:
        with np.errstate(all="ignore"):
            return function(*arguments.values())
    except Exception as error:
        return error


def _explain(error: Exception) -> str:
    """An error in a line or two, pointing at the learner's own code."""
    libraries = Path(__file__).parents[1], Path(np.__file__).parents[1]
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line and not any(map(Path(frame.filename).is_relative_to, libraries))
    ]
    where = f"\nin your line: {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error}{where}"


def _shape_advice(given: Any, expected: Any) -> str:
    if given is None:
        return "Your function returned nothing. Is a `return` missing?"
    if isinstance(expected, tuple):
        count = f"Return {len(expected)} things, in the order asked."
        fits = isinstance(given, tuple | list) and len(given) == len(expected)
        return _wrong_parts(given, expected) or "Compare each part." if fits else count
    shape = (
        np.asarray(given, object).shape if not isinstance(given, tuple | list) else None
    )
    if shape is not None and shape != np.shape(expected):
        wanted = f"shape {np.shape(expected)}" if np.ndim(expected) else "one number"
        return f"Your result has shape {shape}, where {wanted} is needed."
    return "Work this case by hand, and compare each step with your code."


def _line(name: str, value: Any) -> str:
    label = f"  {name:>9}: "
    with np.printoptions(precision=4, suppress=True, threshold=60, legacy="1.25"):
        parts = value if isinstance(value, tuple) else (value,)
        text = ", ".join(f"{p:.6g}" if isinstance(p, float) else str(p) for p in parts)
    return label + text[:600].replace("\n", "\n" + " " * len(label))
