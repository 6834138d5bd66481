"""Pieces of HTML, each a Jinja template that `templates_path` can override."""

import os
from functools import cache
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

from docutils import nodes
from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    StrictUndefined,
    select_autoescape,
)
from jinja2.bccache import Bucket
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.locale import get_translator
from sphinx.util.osutil import relative_uri

from glossary_demos.sphinxext.config import cache_folder, is_site, page_path, rights
from glossary_demos.sphinxext.domain.catalogue import Term, catalogue
from glossary_demos.sphinxext.translation import CATALOGUE

_FOLDER = Path(__file__).with_name("templates")


def markdown_path(builder: Builder, docname: str) -> str:
    """Where an entry's Markdown is: its page's file, with `.md` added."""
    return f"{page_path(builder, docname)}.md"


class Links:
    """URLs as seen from one place: relative, or absolute where the site's is known."""

    def __init__(self, builder: Builder, origin: str, absolute: bool = False) -> None:
        self.builder, self.origin = builder, origin
        self.base = builder.config.html_baseurl.rstrip("/") if absolute else ""

    def uri(self, uri: str) -> str:
        """`uri` is from the site's root, and quoted already."""
        if self.base:
            return f"{self.base}/{uri}"
        return relative_uri(self.origin, uri) or uri.rpartition("/")[2] or "./"

    def file(self, path: str) -> str:
        return self.uri(quote(path))

    def page(self, docname: str) -> str:
        return self.uri(self.builder.get_target_uri(docname))

    def markdown(self, docname: str) -> str:
        return self.file(markdown_path(self.builder, docname))

    def book(self) -> str:
        """The PDF, or nothing if there is none."""
        book: str = self.builder.config.glossary_book
        return book if "://" in book or not book else self.file(Path(book).name)

    def term(self, term: Term) -> str:
        return self.page(term.docname) + (f"#{term.anchor}" if term.anchor else "")


@cache
def _templates(project: str, *folders: str) -> Environment:
    environment: Any = Environment(
        extensions=["jinja2.ext.i18n"],
        loader=FileSystemLoader([*(Path(project, f) for f in folders), _FOLDER]),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.install_gettext_translations(get_translator(CATALOGUE), newstyle=True)
    return cast(Environment, environment)


def _environment(builder: Builder) -> Environment:
    return _templates(os.fspath(builder.confdir), *builder.config.templates_path)


def render(builder: Builder, docname: str, template: str, **values: Any) -> str:
    """Fill in a template for the page `docname`."""
    index = catalogue(builder.env).index
    shared = {
        "config": builder.config,
        "rights": rights(builder.config),
        "index": index,
        "docname": docname,
        "document": index.documents.get(docname),
        "links": Links(builder, builder.get_target_uri(docname)),
    }
    return _environment(builder).get_template(template).render(shared | values)


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def part(builder: Builder, docname: str, template: str, **values: Any) -> nodes.raw:
    """A filled template as a node."""
    return html(render(builder, docname, template, **values))


class _Compiled(FileSystemBytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:  # a damaged file is a miss
            bucket.reset()


def _keep_compiled_templates(app: Sphinx) -> None:
    _templates.cache_clear()
    folder = cache_folder(app) / "templates"
    folder.mkdir(parents=True, exist_ok=True)
    compiled = _Compiled(str(folder))
    _environment(app.builder).bytecode_cache = compiled
    theme = getattr(app.builder, "templates", None)
    if isinstance(theme, BuiltinTemplateLoader):
        theme.environment.bytecode_cache = compiled


def _compile_early(app: Sphinx, env: object, docnames: list[str]) -> None:
    """While the first entries run, the build has nothing else to do."""
    if is_site(app.builder) and len(docnames) > 1:
        for file in _FOLDER.glob("[!.]*.html"):
            _environment(app.builder).get_template(file.name)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _keep_compiled_templates)
    app.connect("env-before-read-docs", _compile_early, priority=950)
