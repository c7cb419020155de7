# Attaches the single file and the course's packs to a release, and publishes them as a site.
# The tests run scripts/publish.py. This workflow itself has never been run.
name: Release
on:
  release:
    types: [published]
permissions:
  contents: write
  pages: write
  id-token: write
jobs:
  publish:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --editable . playwright
      - run: python scripts/publish.py site
      - run: gh release upload "$TAG" site/mototeach.html site/*.pdf --clobber
        env:
          TAG: ${{ github.event.release.tag_name }}
          GH_TOKEN: ${{ github.token }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
