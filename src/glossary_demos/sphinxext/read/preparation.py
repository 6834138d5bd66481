"""Before any page is read: readies the cache, and refuses a stale installation."""

from sphinx.application import Sphinx

from glossary_demos._execution.dependencies import PACKAGE, digest
from glossary_demos.sphinxext.config import cache_folder
from glossary_demos.sphinxext.read.failures import fail


def _prepare_cache(app: Sphinx) -> None:
    """myst-nb names an image by its hash, and would not write a damaged one again."""
    folder = cache_folder(app)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    for image in folder.glob(f"outputs/{'[0-9a-f]' * 64}.*"):
        if digest(image) != image.stem:
            image.unlink()


def _refuse_stale_install(app: Sphinx, *_: object) -> None:
    """In the package's own checkout, the installed copy must be the checkout's."""
    for source in (folder / "src" / PACKAGE.name for folder in app.srcdir.parents[:1]):
        if source.is_dir() and source.resolve() != PACKAGE:
            for file in sorted([*source.rglob("*.py"), *source.glob("datasets/*.*")]):
                if digest(file) != digest(PACKAGE / file.relative_to(source)):
                    advice = "install the checkout with 'pip install -e .'"
                    fail(None, None, f"{file} is not what is installed; {advice}")
                    return


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _prepare_cache)
    app.connect("env-before-read-docs", _refuse_stale_install)
