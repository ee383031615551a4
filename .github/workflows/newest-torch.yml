name: The newest torch
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  corpus:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --editable '.[torch]'
      - run: regtool corpus record
      - uses: actions/upload-artifact@v6
        with:
          name: records
          path: registry_tools/reproducers/records
      - run: regtool corpus coverage
      - run: python -m benchmarks.claims
      - run: regtool lint --format github --select no-break,wrong-break,case-error,broken-fix,stale-exemption
  run-and-fix:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --editable '.[torch,test]'
      # Ubuntu refuses the user namespaces in which `fix` diverts writes.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: pytest -n auto tests/inprocess/test_internals.py tests/pytest_plugin tests/remedies/test_verifying.py
