# Attaches the single file and the course's packs to a release.
# The tests run scripts/publish.py. This workflow itself has never been run.
name: Release
on:
  release:
    types: [published]
permissions:
  contents: write
  actions: write
jobs:
  attach:
    runs-on: ubuntu-latest
    env:
      TAG: ${{ github.event.release.tag_name }}
      BRANCH: ${{ github.event.repository.default_branch }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --editable . playwright
      - run: python scripts/publish.py site
      - run: gh release upload "$TAG" site/mototeach.html site/*.pdf --clobber
      # By default, GitHub lets only the default branch deploy to Pages, and a release is a tag.
      - run: gh workflow run site.yml --ref "$BRANCH" --field tag="$TAG"
