# Builds the offline app, plays on it, and publishes it to this repository's GitHub Pages. In the repository's
# settings, the source of Pages must be "GitHub Actions", and the github-pages environment must allow v* tags.
name: Pages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/build-app "$RUNNER_TEMP/site"
      - name: Test what will be published
        run: |
          python -m pip install ".[test]"
          # The runner has Chromium, and the tests would be skipped without it.
          command -v chromium
          GOURDIAN_APP="$RUNNER_TEMP/site" python -m pytest tests/offline
      - name: Play it in Firefox and in WebKit
        run: .ci/smoke "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
