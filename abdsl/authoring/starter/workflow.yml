# Checks the pack on GitHub after every push. It expects pack.yaml at the top of the repository.
name: Check the pack

on: [push, pull_request]

permissions:
  contents: read

env:
  # SET THIS to where you got abdsl: a git URL in the form git+https://HOST/OWNER/abdsl.git@TAG,
  # or the path of a wheel in this repository. abdsl is on no package index, so its name will not do.
  ABDSL_SOURCE: ""

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install abdsl
        run: python -m pip install "${ABDSL_SOURCE:?set it at the top of .github/workflows/check.yml}"
      - run: abdsl validate . --strict --format github
      - run: abdsl fmt . --check
      - run: abdsl test .
