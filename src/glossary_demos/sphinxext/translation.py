"""The interface's words, in the message catalogue `glossary`."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sphinx import locale
from sphinx.application import Sphinx
from sphinx.config import Config

from glossary_demos._entry.payloads import Check, Payload, Slider
from glossary_demos.sphinxext import _compat
from glossary_demos.sphinxext.config import cache_folder

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUE = "glossary"
LOCALES = Path(__file__).with_name("locales")


def _(message: str, **values: object) -> str:
    """The message in the site's language, with each `%(name)s` filled in."""
    return locale.get_translator(CATALOGUE).gettext(message) % values


def ngettext(one: str, many: str, num: int) -> str:
    return locale.get_translator(CATALOGUE).ngettext(one, many, num) % {"num": num}


def files(app: Sphinx) -> list[Path]:
    """The catalogues for the site's language. The author's come last, and win."""
    names = dict.fromkeys(
        [re.split("[_-]", app.config.language)[0], app.config.language]
    )
    folders = [LOCALES, *(app.srcdir / folder for folder in app.config.locale_dirs)]
    paths = (f / n / "LC_MESSAGES" / f"{CATALOGUE}.po" for f in folders for n in names)
    return [path for path in paths if path.is_file()]


def messages(app: Sphinx) -> "Catalog | None":
    from babel.messages.pofile import read_po

    merged = None
    for path in reversed(files(app)):
        with path.open("rb") as file:
            catalog = read_po(file)
        merged = catalog if merged is None else merged
        for message in catalog:
            known = merged.get(message.id)
            if message.id and not (known and any(known.string or "")):
                merged.delete(message.id)
                merged[message.id] = message
    return merged


def _install(app: Sphinx, config: Config) -> None:
    _compat.forget_translations(CATALOGUE)
    if (catalog := messages(app)) is not None:
        from babel.messages.mofile import write_mo

        folder = cache_folder(app) / "locales"
        path = folder / config.language / "LC_MESSAGES" / f"{CATALOGUE}.mo"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_mo(file, catalog)
        app.add_message_catalog(CATALOGUE, folder)


def translated(item: Payload) -> Payload:
    """A payload whose stock phrases are in the site's language."""
    if not locale.is_translator_registered(CATALOGUE):
        return item
    if isinstance(item, Check):
        return replace(item, language=_)
    if isinstance(item, Slider):
        frame = item.caption.removeprefix(f"{item.live_caption} Frame shown:")
        return replace(
            item, caption=item.live_caption + " " + _("Frame shown:") + frame
        )
    return item


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _install, priority=410)
