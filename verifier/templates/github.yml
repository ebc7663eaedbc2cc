# The three gates for levels.toml. The last two need levels.lock and levels.baseline.json to be committed:
#
#   tileproof hash levels.toml --lock levels.lock --update
#   tileproof bench levels.toml --baseline levels.baseline.json --save
name: tileproof

on: [push, pull_request]

permissions:
  contents: read

jobs:
  levels:
    runs-on: ubuntu-latest
    env:
      # A folder that holds tileproof's wheel for this runner, or the wheel's URL with #sha256=... after it.
      # It is in the file because repository variables do not reach pull requests from forks.
      TILEPROOF_WHEELS: tools
    steps:
      - uses: actions/checkout@v6

      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install tileproof
        id: install
        shell: bash
        run: python -m pip install --no-index --find-links "$TILEPROOF_WHEELS" tileproof=={version}

      - name: Reachability
        run: tileproof verify levels.toml --html tileproof-report.html --junit tileproof-junit.xml

      - name: Determinism
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: tileproof hash levels.toml --lock levels.lock

      - name: Time
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: tileproof bench levels.toml --baseline levels.baseline.json

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        with:
          name: tileproof
          path: |
            tileproof-report.html
            tileproof-junit.xml
