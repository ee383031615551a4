"""The site: plain Markdown is generated first, and MkDocs (or Zensical) then builds it."""
