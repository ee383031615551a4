# The catalogue's site. The checkout's mkdocs.yml inherits this, and adds the manual.
site_name: Graph breaks
site_description: What each torch.compile graph break means, with examples and fixes that were run.
strict: true
# torch links to gb/gb0170.html.
use_directory_urls: false
# With every break in the navigation, each page would carry all 650 links.
not_in_nav: /gb/
nav:
  - Find a break: index.md
  - All breaks: breaks.md
  - Not a graph break: not-a-break.md
  - Registry health: health.md
  - Lint rules: rules.md
theme:
  name: material
  # No web font and no repo_url: either would make the site call another host.
  font: false
  icon:
    logo: material/graph-outline
  features: [content.code.copy, navigation.tabs, navigation.top, search.highlight]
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
  - search:
      separator: '[\s\-,:!=\[\]()"`/]+|\.(?!\d)|&[lg]t;'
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
