# The site. The checkout's mkdocs.yml inherits this.
site_name: Graph breaks
site_description: What each torch.compile graph break means, with examples and fixes that were run.
strict: true
# torch links to gb/gb0170.html.
use_directory_urls: false
# With every break in the navigation, each page would carry all 650 links.
not_in_nav: |
  /gb/
  /recompile/
nav:
  - Find a break: index.md
  - All breaks: breaks.md
  - Functions that do not compile: functions.md
  - Not a graph break: not-a-break.md
  - Registry health: health.md
  - regtool manual:
      - Finding your graph breaks: triage.md
      - Fixing them: fix.md
      - Recompiles and their cost: recompiles.md
      - Slow compiles: slow-compiles.md
      - Your files during a fix: containment.md
      - Graph breaks in CI: ci.md
      - From Python and notebooks: python.md
      - Which logs are read: logs.md
      - Linting the registry: lint.md
      - Lint rules: rules.md
      - Switching a PyTorch checkout: pytorch-checkout.md
      - Writing a reproducer: reproducers.md
      - The survey of real models: survey.md
      - The sweep of torch's own samples: sweep.md
      - Building the site: site.md
      - Options, formats and limits: reference.md
      - Glossary: glossary.md
      - Coverage and speed: measurements.md
theme:
  name: material
  custom_dir: theme
  # No web font and no repo_url: either would make the site call another host.
  font: false
  icon:
    logo: material/graph-outline
  features: [content.code.copy, navigation.tabs, navigation.top]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      accent: deep orange
      toggle: {icon: material/weather-night, name: Use the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      accent: deep orange
      toggle: {icon: material/weather-sunny, name: Use the light theme}
plugins:
  - search
markdown_extensions:
  - attr_list
  - md_in_html
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
extra_css: [assets/regtool.css]
