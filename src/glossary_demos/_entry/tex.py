"""Plain text as TeX."""

import unicodedata

_SPECIAL = {c: "\\" + c for c in "&%$#_"} | {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
}


def escape(text: str) -> str:
    """TeX that prints `text`."""
    return text.translate(str.maketrans(_SPECIAL))


def as_script(character: str) -> tuple[str, str] | None:
    """For a raised or lowered character, the command and the plain character."""
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    if kind in ("<super>", "<sub>") and " " not in code and character not in "ªº":
        return rf"\text{kind[1:-1]}script", chr(int(code, 16))
    return None
