"""Real data sets, shipped as small files. SOURCES.md gives origins and licences."""

from pathlib import Path

import numpy as np

from glossary_demos.validate import Array

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
PENGUIN_FEATURES = (
    "bill length (mm)",
    "bill depth (mm)",
    "flipper length (mm)",
    "body mass (g)",
)
WEATHER_FEATURES = (
    "precipitation (mm)",
    "maximum temperature (°C)",
    "minimum temperature (°C)",
    "wind speed (m/s)",
)


def _read(name: str, dtype: type = str) -> Array:
    path = Path(__file__).with_name(name)
    return np.loadtxt(path, dtype=dtype, delimiter=",", skiprows=1)


def penguins() -> tuple[Array, Array]:
    """The 342 measured Palmer penguins: the four `PENGUIN_FEATURES`, and each
    bird's species as an index into `SPECIES`."""
    table = _read("penguins.csv")
    return table[:, 1:].astype(float), np.searchsorted(SPECIES, table[:, 0])


def weather() -> tuple[Array, Array]:
    """1461 days in Seattle, 2012 to 2015: the four `WEATHER_FEATURES`, and dates."""
    table = _read("weather.csv")
    return table[:, 1:].astype(float), table[:, 0].astype("datetime64[D]")


def digits() -> tuple[Array, Array]:
    """1797 handwritten digits: 8 × 8 pixels, row by row, from 0 (paper) to 1 (ink),
    and the digit that each shows."""
    table = _read("digits.csv", int)
    return table[:, :-1] / 16, table[:, -1]


def text() -> str:
    """About 100,000 ASCII characters of English: the `documents` with their titles."""
    return Path(__file__).with_name("text.txt").read_text("ascii")


def documents() -> dict[str, str]:
    """Sixty short texts on machine learning by their titles, a paragraph to a line."""
    pairs = (part.split("\n", 1) for part in text().strip().split("\n\n"))
    return dict(pairs)
