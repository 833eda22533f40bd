"""Serve the web page at hatred/, beside JupyterLab."""

c.ServerProxy.servers = {  # noqa: F821 (Jupyter provides c)
    "hatred": {
        "command": [
            *("hatred", "play", "--no-browser", "--host", "127.0.0.1", "--port", "{port}"),
            *("--base-url", "{base_url}hatred/", "--max-visitors", "8"),
        ],
        "absolute_url": True,
        "timeout": 60,
        "launcher_entry": {"title": "Hatred and Malice"},
    }
}
