from hypothesis import Phase, settings

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """The slowest file goes first, so that the others run beside it."""
    items.sort(key=lambda item: item.path.name != "test_dictionary.py")
