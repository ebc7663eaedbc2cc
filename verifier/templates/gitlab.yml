# The three gates for levels.toml. They need levels.lock and levels.baseline.json to be committed:
#
#   tileproof hash levels.toml --lock levels.lock --update
#   tileproof bench levels.toml --baseline levels.baseline.json --save
#
# tileproof is not on crates.io, so this builds it from source. Fill in the two values under `variables`.
.tileproof:
  stage: test
  image: rust:1
  variables:
    # These are in the file because a project's CI/CD variables do not reach the pipelines of forks.
    TILEPROOF_GIT: "" # the URL of a git repository that holds tileproof
    TILEPROOF_REV: "" # the commit to build
  cache:
    key: tileproof-$TILEPROOF_REV
    paths: [.tileproof]
    when: always
  before_script:
    - |
      if [ ! -x .tileproof/bin/tileproof ]; then
        cargo install tileproof --locked --root .tileproof \
          --git "${TILEPROOF_GIT:?fill this in, under variables}" --rev "${TILEPROOF_REV:?fill this in, under variables}"
      fi
    - export PATH="$PWD/.tileproof/bin:$PATH"

tileproof-reachability:
  extends: .tileproof
  script:
    - tileproof verify levels.toml --html tileproof-report.html --junit tileproof-junit.xml
  artifacts:
    when: always
    expose_as: level report
    paths: [tileproof-report.html]
    reports:
      junit: tileproof-junit.xml

tileproof-determinism:
  extends: .tileproof
  script:
    - tileproof hash levels.toml --lock levels.lock

tileproof-performance:
  extends: .tileproof
  script:
    - tileproof bench levels.toml --baseline levels.baseline.json
