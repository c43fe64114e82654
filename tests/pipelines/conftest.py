import pytest

# So that an assertion in a helper shows its values.
pytest.register_assert_rewrite("launch", "sound")
