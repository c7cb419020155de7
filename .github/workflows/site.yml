# Publishes a release's single file and packs as a site. This workflow has never been run.
name: Site
on:
  workflow_dispatch:
    inputs:
      tag:
        description: The release's tag
        required: true
permissions:
  contents: read
  pages: write
  id-token: write
jobs:
  deploy:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - run: gh release download "$TAG" --repo "$GITHUB_REPOSITORY" --dir site
        env:
          TAG: ${{ inputs.tag }}
          GH_TOKEN: ${{ github.token }}
      - run: cp site/mototeach.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
