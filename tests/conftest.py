"""Property tests are seeded and quick."""

from hypothesis import settings

settings.register_profile("course", derandomize=True, max_examples=100, deadline=None)
settings.load_profile("course")
