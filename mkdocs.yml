INHERIT: registry_tools/site/base.yml
site_url: !ENV [REGTOOL_SITE_URL, null]
# Generates the catalogue into docs/. With a builder that ignores hooks, such as Zensical, run
# `regtool docs generate --out docs` first.
hooks: [registry_tools/site/mkdocs_hook.py]
extra:
  regtool:
    torch: !ENV [REGTOOL_TORCH, null]
nav:
  - Find a break: index.md
  - All breaks: breaks.md
  - Not a graph break: not-a-break.md
  - Registry health: health.md
  - regtool manual:
      - Your own graph breaks: triage.md
      - Linting the registry: lint.md
      - Lint rules: rules.md
      - Switching a PyTorch checkout: pytorch-checkout.md
      - Writing a reproducer: reproducers.md
      - Building the site: site.md
      - Options, formats and limits: reference.md
      - Coverage and speed: measurements.md
