"""Sliders: one function of one parameter, run and checked at each of its values."""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import pairwise
from traceback import walk_stack
from typing import TYPE_CHECKING, Any

import numpy as np

from glossary_demos._entry.payloads import Check, Slider
from glossary_demos.display.numbers import for_people
from glossary_demos.display.output import file_stem, one_line, session
from glossary_demos.display.tables import Column, publish_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_FRAMES, MOST_READOUTS, LONGEST_TEXT = 101, 4, 24
_Value = int | float | str
_Made = list[tuple[object, Check]]
"""One frame's checks, each after the place in the code that made it."""
_DRAWN = {
    "drawn_panel": "the number of the panel, from 1",
    "drawn_series": "a line, a set of points or a set of bars that this frame draws",
    "drawn_x": "the horizontal position of one of its points, or of the end of a bar",
    "drawn_y": "the vertical position",
}


class FrameError(Exception):
    """A slider's function failed, or broke a rule, at the value named."""


def publish_slider(
    figure: Figure,
    name: str,
    frame: Callable[[Any], Mapping[str, Any] | None],
    values: Iterable[Any],
    *,
    label: str,
    caption: str,
    alt: str,
    start: Any = None,
    play: bool = False,
) -> None:
    """Show `figure` with a slider over `values`, which are numbers or short strings.

    Draw what stays still first. `frame(value)` then adds what moves to the same axes,
    makes its checks, and returns the read-outs: numbers or short strings, by name.
    `label` names the parameter. The slider starts at the value `start`, or the first,
    which is also the frame for print. `play` adds a button, for when it is time.
    """
    name, label = file_stem(name), one_line(label, "the label")
    caption, alt = one_line(caption, "the caption"), one_line(alt, "the alt text")
    if isinstance(values, str | set | frozenset):
        raise TypeError(f"give a list of values, in their order, not {values!r:.60}")
    values = list(values)
    plain = [_plain(value, "a slider's value") for value in values]
    texts = _value_texts(plain)
    chosen = 0 if start is None else _index(_plain(start, "start"), plain, texts)
    places = [f"{label} = {text}" for text in texts]
    stage = None
    if session.draws:
        from glossary_demos.display import moving

        stage = moving.Stage(figure)

    checks: list[_Made] = []
    rows: list[dict[str, _Value]] = []
    for value, place in zip(values, places, strict=True):
        with _naming(place), _held_back() as made:
            returned = stage.add(frame, value) if stage else frame(value)
            rows.append(_readouts(returned, label, rows))
        checks.append(made)
    _require_fixed_claims(checks)
    merged = list(_merge(checks, places, chosen))

    if stage:
        points = stage.points()
        shown = {key: [_readout_text(row[key]) for row in rows] for key in rows[0]}
        facts = [places[chosen], *(f"{k} = {v[chosen]}" for k, v in shown.items())]
        printed = f"{caption} Frame shown: {'; '.join(facts)}."
        still, files = stage.render(name, printed, alt, chosen)
        slider = Slider(
            **asdict(still),
            live_caption=caption,
            label=label,
            values=texts,
            readouts=shown,
            start=chosen,
            play=bool(play),
        )
        session.show(slider, files)
        table = [{label: v} | row for v, row in zip(plain, rows, strict=True)]
        _publish_data(name, table, points)
    for check in merged:
        session.record(check)


def _plain(value: Any, what: str) -> _Value:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and 0 < len(value.strip()) <= LONGEST_TEXT:
        return one_line(value, what)
    if isinstance(value, int | float) and math.isfinite(value):
        return value
    raise ValueError(
        f"{what} must be one finite number, or a string of 1 to {LONGEST_TEXT} "
        f"characters, not {value!r:.60}"
    )


def _value_texts(values: list[Any]) -> list[str]:
    """Each value as the reader sees it, with enough digits to tell them apart."""
    if not 2 <= len(values) <= MOST_FRAMES:
        raise ValueError(f"a slider takes 2 to {MOST_FRAMES} values, not {len(values)}")
    numbers = [value for value in values if not isinstance(value, str)]
    if len({a < b for a, b in pairwise(numbers)}) > 1:
        raise ValueError("a slider's numbers must rise or fall, without repeats")
    if numbers and numbers[0] * numbers[-1] < 0:  # a grid may miss 0 by rounding
        tiny = 1e-9 * sorted(map(abs, numbers))[1]
        values = [0 if v in numbers and abs(v) < tiny else v for v in values]
    for digits in range(4, 13):
        texts = [for_people(value, digits=digits) for value in values]
        if len(set(texts)) == len(texts):
            return texts
    raise ValueError("a slider's values must differ from each other")


def _index(start: _Value, values: list[_Value], texts: list[str]) -> int:
    """`start` is a value, or that value rounded as the reader sees it."""
    if start in values:
        return values.index(start)
    if (text := for_people(start, digits=4)) in texts:
        return texts.index(text)
    raise ValueError(f"start={start!r} is not among the values: {'; '.join(texts)}")


def _readouts(
    returned: Any, label: str, earlier: list[dict[str, _Value]]
) -> dict[str, _Value]:
    if not isinstance(returned, Mapping | None):
        raise TypeError(
            'return the read-outs by name, such as {"loss": loss}, or nothing; '
            f"not {returned!r:.60}"
        )
    row = {
        one_line(key, "a read-out's name"): _plain(value, f"the read-out {key!r}")
        for key, value in (returned or {}).items()
    }
    if len(row) > MOST_READOUTS:
        raise ValueError(f"return at most {MOST_READOUTS} read-outs, not {len(row)}")
    if taken := row.keys() & {label, *_DRAWN}:
        raise ValueError(f"{min(taken)!r} is given already, so cannot be a read-out")
    if earlier and row.keys() != earlier[0].keys():
        raise ValueError(
            f"every frame must return the read-outs {[*earlier[0]]}, not {[*row]}"
        )
    return {key: row[key] for key in (earlier or [row])[0]}


def _readout_text(value: _Value) -> str:
    """Trailing zeros stay, so that a rounded 0.9999 does not read as exactly 1."""
    rounded = isinstance(value, float) and 0 < abs(value) < 99.95
    return for_people(value, "#.3g" if rounded else "")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    """Put the value in an error's message, and keep the line where it arose."""
    try:
        yield
    except Exception as error:
        named = FrameError(f"at {place}: {type(error).__name__}: {error}")
        raise named.with_traceback(error.__traceback__) from None


@contextmanager
def _held_back() -> Iterator[_Made]:
    """Collect one frame's checks without showing them."""
    made: _Made = []

    def hold(payload: object, files: object) -> None:
        if not isinstance(payload, Check):
            raise ValueError("publish figures and tables outside the slider's function")
        call = next(
            (frame.f_code.co_filename, line)
            for frame, line in walk_stack(sys._getframe())
            if not frame.f_globals.get("__name__", "").startswith("glossary_demos.")
        )
        made.append(((payload.line, call), payload))

    before = session.checks, session.show, session.stop_at_failure
    session.checks, session.show, session.stop_at_failure = [], hold, False
    try:
        yield made
    finally:
        session.checks, session.show, session.stop_at_failure = before


def _require_fixed_claims(frames: list[_Made]) -> None:
    """No call of `check` may make more claims over all frames than it does in one."""
    for call, first in {c: x for made in frames[::-1] for c, x in made}.items():
        claims = [{x.claim for c, x in made if c == call} for made in frames]
        if set().union(*claims) not in claims:
            raise ValueError(
                f"the claim {first.claim!r} changes with the slider; word it to hold "
                "for every value, and return the numbers as read-outs"
            )


def _merge(frames: list[_Made], places: list[str], chosen: int) -> Iterator[Check]:
    """One verdict for each claim, with the evidence of one frame: the first that
    failed, or else the nearest to the chosen one."""
    claims: dict[tuple[int, str], list[tuple[int, Check]]] = defaultdict(list)
    for number, checks in enumerate(frames):
        for _, check in checks:
            claims[check.line, check.claim].append((number, check))
    for results in claims.values():
        failed = [(number, check) for number, check in results if not check.passed]
        nearest = min(results, key=lambda result: abs(result[0] - chosen))
        number, check = failed[0] if failed else nearest
        finding = replace(
            check.finding,
            frames=len(frames),
            checked_frames=len(dict(results)),
            failed_frames=len(dict(failed)),
            place=places[number],
        )
        sample = any(check.sample for _, check in results)
        yield replace(check, finding=finding, sample=sample)


def _publish_data(
    name: str, readouts: list[dict[str, _Value]], points: list[list[tuple[Any, ...]]]
) -> None:
    """A row for each point that a frame draws, or one row if it draws none."""
    rows = [
        (*numbers.values(), *point)
        for numbers, drawn in zip(readouts, points, strict=True)
        for point in drawn or [(None,) * len(_DRAWN)]
    ]
    label, *names = readouts[0]
    meanings = {label: "the value of the slider"}
    meanings |= dict.fromkeys(names, "a read-out at that value")
    meanings |= _DRAWN if any(points) else {}
    columns = zip(meanings.items(), zip(*rows, strict=True), strict=False)
    publish_table(name, {key: Column(got, text) for (key, text), got in columns})
