"""When two names are the same name, and how one says which meaning it has."""

import re
import unicodedata

_PLURALS = [
    *(("s", ""), ("es", ""), ("ies", "y"), ("ices", "ix"), ("ices", "ex")),
    *(("es", "is"), ("ves", "f"), ("a", "um"), ("a", "on"), ("ae", "a"), ("i", "us")),
    *(("ora", "us"), ("ata", "a"), ("ata", "aton"), ("children", "child")),
]


def fold(name: str) -> str:
    """A name without case, accents, spaces or punctuation: k-NN is KNN. A dot at the
    start stays, as in .NET."""
    text = unicodedata.normalize("NFKD", name).lower()
    return re.sub(r"(?!^\.\w)[^\w+#*]|_", "", text)


def letter_name(letter: str) -> str:
    """é is e, ß is ss and β is beta. Empty if Unicode has no name for it."""
    name = unicodedata.name(letter, "").split(" WITH ")[0]
    return name.replace("SHARP S", "SS").rpartition(" ")[2].lower()


def singulars(key: str) -> list[str]:
    """A folded name, and then each name of which it could be the plural."""
    endings = (pair for pair in _PLURALS if key.endswith(pair[0]) and key != pair[0])
    return [key, *(key.removesuffix(many) + one for many, one in endings)]


def plural(name: str) -> str:
    """In English, by the usual rules."""
    endings = {
        "(?<=[^aeiou])y": "ies",
        "(?<=matr)ix|(?<=vert)ex": "ices",
        "(?<=[sx])is": "es",
        "(?<=im)um|(?<=criteri)on": "a",
        "(?<=[sxz])|(?<=[cs]h)": "es",
        "": "s",
    }
    forms = (re.sub(f"(?:{one})$", many, name) for one, many in endings.items())
    return next(form for form in forms if form != name)


def split_field(written: str) -> tuple[str, str]:
    """The name and the field in `bias (statistics)`. The field may be empty.

    An abbreviation, as in `mean squared error (MSE)`, is part of the name.
    """
    match = re.fullmatch(r"(.+?)\s+\(([^()]+)\)", written, re.DOTALL)
    if not match or not fold(match[2]):
        return written, ""
    name, aside = match.groups()
    is_short = re.fullmatch(r"\S*[A-Z]\S*[A-Z]\S*", aside)
    return (
        (written, "")
        if is_short and fold(name)[:1] == fold(aside)[0]
        else (name, aside)
    )
