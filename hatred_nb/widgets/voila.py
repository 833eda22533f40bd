"""A kernel manager that keeps Voilà from hanging at "Executing". docs/notebooks.md has the setting that names it.

While Voilà runs a cell, nbclient stands in for the page of each ``Output`` widget. It sends the widget's outputs
to the kernel, on the socket on which it also awaits the cell's reply. A ZeroMQ socket signals only once that it has
become readable, and a send can use that signal up. pyzmq's asyncio socket therefore looks again after each of its
own sends, but jupyter_client's ``Session.send`` goes around it. A reply that arrives just before a send is never read.
"""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from traitlets import Type


class ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # This makes pyzmq wake any task that awaits a message that has already arrived.
        self.socket.get(zmq.EVENTS)


class KernelClient(AsyncKernelClient):
    shell_channel_class = Type(ShellChannel)


class KernelManager(ServerKernelManager):
    """The settings name this and not the client, since Binder's jupyter_client 8.6 has no setting for a client."""

    client_factory = Type(KernelClient)
