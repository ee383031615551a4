# pre-commit installs these without torch, and none of them needs it.
# Without `verbose`, a hook that passes could not say which break a commit retires.
- id: regtool-lint
  name: regtool lint
  description: Check the graph break registry against torch's source.
  entry: regtool lint --static
  verbose: true
  language: python
  files: ^torch/(.*\.py|_dynamo/graph_break_registry\.json)$
  pass_filenames: false
- id: regtool-fix
  name: regtool fix
  description: Bring the graph break registry into line with torch's source.
  entry: regtool lint --static --fix
  verbose: true
  language: python
  files: ^torch/(.*\.py|_dynamo/graph_break_registry\.json)$
  pass_filenames: false
- id: regtool-validate
  name: regtool validate
  description: Check the structure of the graph break registry.
  entry: regtool validate
  language: python
  files: (^|/)graph_break_registry\.json$
