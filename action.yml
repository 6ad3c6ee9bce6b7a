name: neaten
description: Check Python formatting and lint, with each finding on its line.
branding:
  icon: align-left
  color: green

inputs:
  paths:
    description: Files and folders to check, separated by whitespace; quote as in a shell.
    default: .
  working-directory:
    description: The folder to run in, if the checkout is not at the workspace's root.
    default: .
  args:
    description: More arguments for neaten, such as `-l 100 --docs`.
    default: ""
  lint:
    description: Also run the lint rules (true or false).
    default: "false"
  fix:
    description: Lint, and put the safe fixes into the patch and the suggestions (true or false). No file is written.
    default: "false"
  unsafe-fixes:
    description: With `fix`, the other fixes too (true or false).
    default: "false"
  format:
    description: Check the formatting (true or false).
    default: "true"
  select:
    description: Run only these lint rules. Names, codes and prefixes, separated by commas or whitespace.
    default: ""
  extend-select:
    description: Run these lint rules too.
    default: ""
  disable:
    description: Do not run these lint rules.
    default: ""
  scope:
    description: all, changed-files or changed-lines. The base commit is fetched as needed.
    default: all
  sarif:
    description: A path to write a SARIF report to.
    default: ""
  suggest:
    description: "Post the fixes as one review of suggestions (true or false). Needs `pull-requests: write`."
    default: "false"
  token:
    description: The token that posts the review.
    default: ${{ github.token }}

outputs:
  findings:
    description: How many findings there are.
    value: ${{ steps.check.outputs.findings }}
  files:
    description: How many files have findings.
    value: ${{ steps.check.outputs.files }}
  errors:
    description: How many files could not be processed.
    value: ${{ steps.check.outputs.errors }}
  suggestions:
    description: How many suggestions were posted.
    value: ${{ steps.check.outputs.suggestions }}
  patch:
    description: The path of a patch with all the fixes, for `git apply`.
    value: ${{ steps.check.outputs.patch }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ">=3.11 <3.16"
        update-environment: false

    - id: key
      shell: bash
      env:
        NEATEN_PYTHON: ${{ steps.python.outputs.python-path }}
      run: >-
        bash "$GITHUB_ACTION_PATH/scripts/action-python.sh" "$NEATEN_PYTHON"
        "$GITHUB_ACTION_PATH/hook/neaten/action/install.py" key

    - id: restore
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.key.outputs.key }}
        path: ${{ steps.key.outputs.wheels }}

    - id: install
      shell: bash
      env:
        NEATEN_PYTHON: ${{ steps.python.outputs.python-path }}
      run: >-
        bash "$GITHUB_ACTION_PATH/scripts/action-python.sh" "$NEATEN_PYTHON"
        "$GITHUB_ACTION_PATH/hook/neaten/action/install.py" install

    # Saved now, since a job that fails its check would save nothing afterwards.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.key.outputs.key }}
        path: ${{ steps.key.outputs.wheels }}

    - id: check
      shell: bash
      env:
        NEATEN_PYTHON: ${{ steps.python.outputs.python-path }}
        NEATEN_INSTALLED: ${{ steps.install.outputs.python }}
        NEATEN_PATHS: ${{ inputs.paths }}
        NEATEN_DIRECTORY: ${{ inputs.working-directory }}
        NEATEN_ARGS: ${{ inputs.args }}
        NEATEN_LINT: ${{ inputs.lint }}
        NEATEN_FIX: ${{ inputs.fix }}
        NEATEN_UNSAFE_FIXES: ${{ inputs.unsafe-fixes }}
        NEATEN_FORMAT: ${{ inputs.format }}
        NEATEN_SELECT: ${{ inputs.select }}
        NEATEN_EXTEND_SELECT: ${{ inputs.extend-select }}
        NEATEN_DISABLE: ${{ inputs.disable }}
        NEATEN_SCOPE: ${{ inputs.scope }}
        NEATEN_SARIF: ${{ inputs.sarif }}
        NEATEN_SUGGEST: ${{ inputs.suggest }}
        NEATEN_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-python.sh" "$NEATEN_INSTALLED" -m neaten.action
