# neaten uses all the cores itself, so each hook is serial. The linting ones always run,
# since a commit that only deletes a module names no file, and may break an import.
- id: neaten
  name: neaten
  description: Format Python as Black or Ruff does, by the project's config.
  entry: neaten
  language: python
  types_or: [python, pyi]
  require_serial: true

- id: neaten-check
  name: neaten (check)
  description: Show what formatting would change, and change nothing.
  entry: neaten --check --diff
  language: python
  types_or: [python, pyi]
  require_serial: true

- id: neaten-lint
  name: neaten (format and lint)
  description: Format and lint from a single parse.
  entry: neaten --lint --named-only
  always_run: true
  language: python
  types_or: [python, pyi, jupyter]
  require_serial: true

- id: neaten-fix
  name: neaten (fix, sort and format)
  description: Apply the safe lint fixes, sort imports and format, in one run.
  entry: neaten --fix --named-only
  always_run: true
  language: python
  types_or: [python, pyi, jupyter]
  require_serial: true

- id: neaten-jupyter
  name: neaten (notebooks)
  description: Format Python files and the code cells of notebooks.
  entry: neaten
  language: python
  types_or: [python, pyi, jupyter]
  require_serial: true

- id: neaten-docs
  name: neaten (docs)
  description: Format the Python in Markdown, reStructuredText and doctests.
  entry: neaten --docs
  language: python
  types_or: [markdown, rst, python]
  require_serial: true
