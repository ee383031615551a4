# pre-commit installs these without torch, and none of them needs it.
- id: regtool-lint
  name: regtool lint
  description: Check the graph break registry against torch's source.
  entry: regtool lint --static
  language: python
  files: ^torch/(.*\.py|_dynamo/graph_break_registry\.json)$
  pass_filenames: false
- id: regtool-fix
  name: regtool fix
  description: Bring the graph break registry into line with torch's source.
  entry: regtool lint --static --fix
  language: python
  files: ^torch/(.*\.py|_dynamo/graph_break_registry\.json)$
  pass_filenames: false
- id: regtool-validate
  name: regtool validate
  description: Check the structure of the graph break registry.
  entry: regtool validate
  language: python
  files: (^|/)graph_break_registry\.json$
