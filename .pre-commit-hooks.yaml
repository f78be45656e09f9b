# pre-commit passes the files that changed, and abdsl loads the whole pack of each.
- id: abdsl-validate
  name: abdsl validate
  description: Check Above and Below packs, and explain every fault.
  entry: abdsl validate
  language: python
  files: (?i)(\.abd|(^|/)pack\.yaml)$
  require_serial: true

- id: abdsl-fmt
  name: abdsl fmt
  description: Put .abd files into the canonical layout.
  entry: abdsl fmt
  language: python
  files: (?i)\.abd$
  require_serial: true

- id: abdsl-test
  name: abdsl test
  description: Run the scenarios of Above and Below packs.
  entry: abdsl test
  language: python
  files: (?i)(\.abd|(^|/)pack\.yaml)$
  require_serial: true
