import sys
import tomllib
from importlib.metadata import version as installed_version
from os import environ
from pathlib import Path
from urllib.parse import urljoin, urlsplit

_about = tomllib.loads(Path(__file__).with_name("dictionary.toml").read_text("utf-8"))
project, author = _about["project"], _about["author"]
copyright = f"{_about['year']} {author}. Text and figures: CC BY 4.0. Code: MIT."
release = installed_version("glossary-demos")

sys.path.append(str(Path(__file__).parent))
extensions = ["glossary_demos.sphinxext", "sphinx.ext.autodoc", "_api"]
autodoc_member_order = "bysource"
autodoc_typehints = "none"
add_module_names = False
default_role = "code"
myst_heading_anchors = 2

latex_documents = [("index", "dictionary.tex", project, author, "manual")]
latex_appendices = ["notation", "background"]
latex_elements = {
    "preamble": r"""
\newcommand{\sphinxbackoftitlepage}{The entries \emph{classification} and
\emph{logistic loss} reproduce the set-ups, checks and data of the \emph{Dictionary of
Applied Machine Learning} by Jung, Olioumtsevits and Schnoor (CC BY 4.0). This book is
independent of it.}
"""
}

glossary_book = "_build/latex/dictionary.pdf"
if site := environ.get("READTHEDOCS_CANONICAL_URL"):  # which serves the PDF itself
    edition = urlsplit(site).path.strip("/") or "en/latest"
    glossary_book = urljoin(site, f"/_/downloads/{edition}/pdf/")
glossary_book_pages = []
if repository := environ.get("READTHEDOCS_GIT_CLONE_URL", ""):
    public = urlsplit(repository).scheme == "https" and "@" not in repository
    glossary_install = f"pip install git+{repository}" if public else ""
glossary_topics, glossary_macros = _about["topics"], _about["macros"]
glossary_courses = {
    name: (course["summary"], course["entries"])
    for name, course in _about["courses"].items()
}
