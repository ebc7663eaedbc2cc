# The three gates for levels.toml. They need levels.lock and levels.baseline.json to be committed:
#
#   tileproof hash levels.toml --lock levels.lock --update
#   tileproof bench levels.toml --baseline levels.baseline.json --save
#
# tileproof is not on crates.io, so this builds it from source. Fill in the two values under `env`.
name: tileproof

on: [push, pull_request]

permissions:
  contents: read

jobs:
  levels:
    runs-on: ubuntu-latest
    env:
      # These are in the file because repository variables do not reach pull requests from forks.
      TILEPROOF_GIT: "" # the URL of a git repository that holds tileproof
      TILEPROOF_REV: "" # the commit to build
    steps:
      - uses: actions/checkout@v6

      - uses: actions/cache@v5
        with:
          path: ~/.tileproof
          key: tileproof-${{ runner.os }}-${{ runner.arch }}-${{ env.TILEPROOF_REV }}

      - name: Install tileproof
        id: install
        run: |
          if [ ! -x ~/.tileproof/bin/tileproof ]; then
            cargo install tileproof --locked --root ~/.tileproof \
              --git "${TILEPROOF_GIT:?fill this in, under env}" --rev "${TILEPROOF_REV:?fill this in, under env}"
          fi
          echo ~/.tileproof/bin >> "$GITHUB_PATH"

      - name: Reachability
        run: tileproof verify levels.toml --html tileproof-report.html --junit tileproof-junit.xml

      - name: Determinism
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: tileproof hash levels.toml --lock levels.lock

      - name: Performance
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: tileproof bench levels.toml --baseline levels.baseline.json

      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        with:
          name: tileproof
          path: |
            tileproof-report.html
            tileproof-junit.xml
