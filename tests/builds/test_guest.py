"""In an existing Sphinx project, the author's settings and Sphinx's own pages stay."""

import pytest

from tests.project import Project, entry

CONF = """
import gc, psutil
html_theme, html_copy_source, templates_path = "alabaster", True, ["mine"]
usual = gc.get_threshold()

def unchanged(app, *finished):
    assert gc.get_threshold() == usual and not gc.get_freeze_count()
    assert not (finished and psutil.Process().children())

def setup(app):
    app.connect("builder-inited", unchanged)
    app.connect("build-finished", unchanged, priority=1000)
"""
FILES = {
    "terms/a.md": entry(after="So $x$, too."),
    "index.md": '# Home\n\n"Quoted" {ref}`genindex` {ref}`modindex` {ref}`search`.\n\n'
    "```{py:module} things\n```",
    "mine/check.html": "<p>Verified: {{ check.claim }}</p>",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("guest"), FILES, CONF).succeeds()


def test_explicit_settings_win_even_if_they_are_the_defaults(project):
    assert "alabaster.css" in project.read("terms/a.html")
    assert "thing is defined" in project.read("_sources/terms/a.md.txt")
    assert "“Quoted”" in project.read("index.html")


def test_a_template_of_the_authors_replaces_ours(project):
    assert "<p>Verified: one is one</p>" in project.read("terms/a.html")


@pytest.mark.parametrize("page", ["genindex.html", "py-modindex.html", "search.html"])
def test_the_standard_pages_are_there(project, page):
    assert f'href="{page}"' in project.read("index.html")
    assert "<html" in project.read(page)


def test_a_comma_stays_with_its_formula(project):
    assert "</math>,</span> too." in project.read("terms/a.html")
