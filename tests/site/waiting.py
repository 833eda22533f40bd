import time


def wait_until(happened, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := happened()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.1)
    return found
