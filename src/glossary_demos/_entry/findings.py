"""What a check found, and the words for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

Language = Callable[..., str]
"""Translates a message, and fills it in."""


def english(message: str, **values: object) -> str:
    return message % values


@dataclass(frozen=True)
class Finding:
    """Its numbers are as people write them. A field that does not apply is empty."""

    what: str = ""
    """The author's words for the measured quantity."""
    code: str = ""
    """Its code, where there are no such words."""
    refusal: str = ""
    """Why there could be no verdict."""
    cases: int = 0
    """The size of the array that was checked. Only its worst entry is quoted."""
    true_cases: int = 0
    measured: str = ""
    relation: str = ""
    """Of the measured value to the target: one of = ≤ < ≥ >."""
    target: str = ""
    tolerance: str = ""
    draws: int = 0
    one_sided: bool = False
    rival: str = ""
    rival_fits: bool = False
    rival_is_elsewhere: bool = False
    frames: int = 0
    """How many a slider has. The other numbers are those of the frame at `place`."""
    checked_frames: int = 0
    failed_frames: int = 0
    place: str = ""

    def without_rows(self) -> "Finding":
        """For a check that passed on private data: an entry may be one person's."""
        if not self.cases:
            return self
        kept = "what", "code", "cases", "frames", "checked_frames", "place"
        finding = Finding(**{name: getattr(self, name) for name in kept})
        return replace(finding, true_cases=self.cases)

    def in_words(self, _: Language) -> str:
        """No failure is ever published, so the words for those are English only."""
        text = self.refusal or (self._compared(_) if self.measured else self._count(_))
        text = f"{self.what}: {text}" if self.what else text
        if self.frames and text:
            text = self._tally(_) + _("; at ") + f"{self.place}, {text}"
        elif self.frames:
            text = self._tally(_) + f", first at {self.place}" * bool(
                self.failed_frames
            )
        return f"{self.code}: {text}" if self.code else text

    def _count(self, _: Language) -> str:
        true, cases = f"{self.true_cases:,}", f"{self.cases:,}"
        return _("true in %(a)s of %(b)s cases", a=true, b=cases) if self.cases else ""

    def _compared(self, _: Language) -> str:
        if self.relation != "=":
            text = _("measured %(a)s, required ", a=self.measured)
            text += f"{self.relation} {self.target}"
            text += _(", tolerance %(a)s", a=self.tolerance) if self.tolerance else ""
        else:
            text = _("measured %(a)s, expected ", a=self.measured)
            if self.tolerance:
                text += f"{self.target} ± {self.tolerance}"
            else:
                text += _("%(a)s exactly", a=self.target)
        if self.draws:
            text += " " + _("(5 standard errors, %(a)s draws)", a=f"{self.draws:,}")
        if self.cases:
            text += _("; worst of %(a)s", a=f"{self.cases:,}")
        if rival := self.rival:
            if self.rival_is_elsewhere:
                rival = _("%(a)s for another entry", a=rival)
            if self.rival_fits:
                text += f"; too loose to rule out {rival}"
            else:
                text += _("; rules out %(a)s", a=rival)
        return text + "; every draw is on one side of it" * self.one_sided

    def _tally(self, _: Language) -> str:
        if self.failed_frames:
            return f"fails in {self.failed_frames} of {self.frames} frames"
        if self.checked_frames == self.frames:
            return _("holds in all %(a)s frames", a=self.frames)
        return _(
            "holds wherever it applies (%(a)s of %(b)s frames)",
            a=self.checked_frames,
            b=self.frames,
        )
