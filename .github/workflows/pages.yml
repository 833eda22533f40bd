# Publishes the game, the notebooks and the manual. In the repository's settings, set the source of Pages to "GitHub Actions" once.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: python -m pip install --constraint requirements.lock ".[export,docs,rl]"
      - run: sphinx-build --conf-dir docs --fail-on-warning --quiet --doctree-dir build/doctrees --html-define in_site=1 . build/manual
      - run: hatred export site --notebooks --manual build/manual # add --lessons FILE or --live-url URL here
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
