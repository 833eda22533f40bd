import pytest

from tests.online.in_process import InProcessServer


@pytest.fixture
def server(tmp_path):
    made = InProcessServer(tmp_path)
    yield made
    made.router.store.close()


@pytest.fixture
def class_server(tmp_path):
    made = InProcessServer(tmp_path, "7Б")
    yield made
    made.router.store.close()


@pytest.fixture
def teacher(class_server):
    return class_server.teacher()
