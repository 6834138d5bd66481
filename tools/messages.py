"""Rewrites the template of the interface's words, and brings each language up to it."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from glossary_demos._execution.dependencies import PACKAGE
from glossary_demos.sphinxext.translation import CATALOGUE, LOCALES

SOURCES = [
    ("_entry/findings.py", "python"),
    ("sphinxext/**.py", "python"),
    ("sphinxext/html/js/*", "javascript"),
    ("sphinxext/**.html", "jinja2"),
]
OPTIONS = {"**.html": {"silent": "false"}, "**/js/*": {"parse_template_string": True}}


def extracted():
    catalog = Catalog(project="glossary-demos", header_comment="#", fuzzy=False)
    # By default, a folder whose name starts with an underscore is passed over.
    for _, _, message, *_ in extract_from_dir(
        PACKAGE, SOURCES, OPTIONS, directory_filter=bool
    ):
        catalog.add(message)
    return catalog


def main():
    template = extracted()
    catalogs = {LOCALES / f"{CATALOGUE}.pot": template}
    for path in LOCALES.rglob("*.po"):
        with path.open("rb") as file:
            catalogs[path] = read_po(file)
        catalogs[path].update(template, no_fuzzy_matching=True)
    for path, catalog in catalogs.items():
        with path.open("wb") as file:
            write_po(file, catalog, 88, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    main()
