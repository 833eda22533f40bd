"""Starting Voilà and JupyterLab on our notebooks."""
