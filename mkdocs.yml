INHERIT: registry_tools/site/base.yml
site_url: !ENV [REGTOOL_SITE_URL, null]
# Generates the catalogue into docs/. With a builder that ignores hooks, such as Zensical, run
# `regtool docs generate --out docs` first.
hooks: [registry_tools/site/mkdocs_hook.py]
extra:
  regtool:
    torch: !ENV [REGTOOL_TORCH, null]
    static: !ENV [REGTOOL_STATIC, false]
theme:
  custom_dir: registry_tools/site/theme
