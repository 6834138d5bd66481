"""The book's engine, fonts and page. Each yields to the author's `latex_*` settings."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from glossary_demos.sphinxext import _compat
from glossary_demos.sphinxext.builders.assembly import has_entries
from glossary_demos.sphinxext.config import set_defaults

_STYLES = Path(__file__).parent
_ELEMENTS = {
    "papersize": "b5paper",
    "extraclassoptions": "openany",
    "fontpkg": r"\usepackage{glossaryfonts}",
    "cmappkg": "",
    "fncychap": "",
    "fvset": r"\fvset{fontsize=\footnotesize}",
    "maketitle": r"\glossarytitlepage",
    "tableofcontents": r"\glossarycontents",
}
_SETUP = (
    "hmargin={20mm,20mm}, vmargin={24mm,22mm}, marginpar=10mm",
    r"HeaderFamily=\rmfamily\bfseries, TitleColor={HTML}{1B3A5C}",
    "InnerLinkColor={HTML}{1B4F8A}, OuterLinkColor={HTML}{1B4F8A}",
    "VerbatimColor={gray}{0.96}, pre_border-width=0pt, pre_border-radius=0pt",
    r"pre_padding=4pt, pre_TeXextras=\glossarycode, verbatimmaxoverfull=0",
    "verbatimhintsturnover=false",
)


def _configure(app: Sphinx, config: Config) -> None:
    if not has_entries(app):
        return
    # `set_defaults` cannot serve, since Sphinx computes these two defaults.
    if config.latex_engine == "pdflatex" and not _compat.is_set(config, "latex_engine"):
        config.latex_engine = "xelatex"
    if not _compat.is_set(config, "latex_use_xindy"):
        config.latex_use_xindy = False  # Read the Docs runs it without its options
    set_defaults(config, latex_table_style=["booktabs"])
    theirs = config.latex_elements
    options = ", ".join([*_SETUP, theirs.get("sphinxsetup", "")])
    config.latex_elements = _ELEMENTS | theirs | {"sphinxsetup": options}
    app.add_latex_package("glossarybook", after_hyperref=True)


def _copy_styles(app: Sphinx) -> None:
    if app.builder.format == "latex":
        for style in _STYLES.glob("*.sty"):
            shutil.copyfile(style, app.outdir / style.name)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _copy_styles)
