import asyncio
import json
import select
import sys
import time
from pathlib import Path

import pytest
import zmq
import zmq.asyncio
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.session import Session
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets.config import Config

from hatred_nb.widgets.voila import KernelClient
from tests.helpers import run_async


async def reads_a_reply_that_arrives_just_before_a_send(client_class, seconds):
    session = Session()
    with (
        zmq.Context() as plain,
        zmq.asyncio.Context() as waiting,
        plain.socket(zmq.DEALER) as kernel,
        waiting.socket(zmq.DEALER) as shell,
    ):
        shell.linger = kernel.linger = 0  # or closing would wait for ever to deliver the last message
        shell.connect(f"tcp://127.0.0.1:{kernel.bind_to_random_port('tcp://127.0.0.1')}")
        channel = client_class().shell_channel_class(shell, session)
        channel.send(session.msg("execute_request"))
        kernel.recv_multipart()
        reply = asyncio.ensure_future(channel.get_msg())
        for _ in range(10):  # the event loop polls the socket meanwhile, and finds nothing
            await asyncio.sleep(0)

        session.send(kernel, "execute_reply")
        select.select([shell.fileno()], [], [], 5)  # it arrives while the event loop is busy
        time.sleep(
            0.01
        )  # ZeroMQ's send looks at the signal only if a millisecond or so has passed since the last
        channel.send(session.msg("comm_msg"))
        done, _ = await asyncio.wait([reply], timeout=seconds)
        reply.cancel()
        return bool(done)


# If the stock client passes one day, jupyter_client has been mended, and ours can go.
@pytest.mark.skipif(
    sys.platform == "win32", reason="a thread polls the socket there, so the order cannot be forced"
)
@pytest.mark.parametrize(("client_class", "reads"), [(AsyncKernelClient, False), (KernelClient, True)])
def test_only_our_client_reads_a_reply_that_arrives_just_before_a_send(client_class, reads):
    """On a busy machine the reply sometimes comes too late to be lost, so there are many tries."""
    seconds = 30 if reads else 0.3
    tries = (reads_a_reply_that_arrives_just_before_a_send(client_class, seconds) for _ in range(20))
    assert all(map(run_async, tries)) is reads


def test_our_settings_give_that_client_to_voila_and_to_a_jupyter_server():
    settings = json.loads((Path(__file__).parents[2] / "voila.json").read_bytes())
    manager = AsyncMappingKernelManager(config=Config(settings)).kernel_manager_factory()
    assert type(manager.client()) is KernelClient
