name: Site
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency:
  group: pages
jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      # With that torch installed the scripts are run, so the pages show its real messages.
      - name: Install the newest recorded release
        run: |
          release=$(basename -s .json registry_tools/reproducers/records/*.json | cut -d - -f 1 | sort -V | tail -n 1)
          pip install . "torch==$release" numpy
      - name: Build every recorded release
        run: |
          releases=$(basename -s .json registry_tools/reproducers/records/*.json | cut -d - -f 1 | sort -uV)
          regtool docs build --out site --site-url "$SITE_URL" $(printf -- '--torch %s ' $releases)
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
