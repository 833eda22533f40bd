"""``hatred play``, which is one Tornado process, and starting Voilà and JupyterLab on our notebooks."""
