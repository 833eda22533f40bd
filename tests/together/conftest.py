import pytest

from tests.together.servers import Building


@pytest.fixture
def building(tmp_path):
    made = Building(tmp_path)
    yield made
    made.router.store.close()


@pytest.fixture
def school(tmp_path):
    made = Building(tmp_path, "7Б")
    yield made
    made.router.store.close()
