"""A Sphinx extension for the API reference."""


def skip(app, what, name, member, skipped, options):
    """A named tuple's fields are in its signature, with no text of their own."""
    return str(member.__doc__).startswith("Alias for field number") or None


def setup(app):
    app.connect("autodoc-skip-member", skip)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
