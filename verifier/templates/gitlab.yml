# The three gates for levels.toml. They need levels.lock and levels.baseline.json to be committed:
#
#   tileproof hash levels.toml --lock levels.lock --update
#   tileproof bench levels.toml --baseline levels.baseline.json --save
#
# tileproof is not on crates.io, so this builds it from source. Set two CI/CD variables:
# TILEPROOF_GIT, the URL of a git repository that holds it, and TILEPROOF_REV, the commit to build.
.tileproof:
  stage: test
  image: rust:1
  cache:
    key: tileproof-$TILEPROOF_REV
    paths: [.tileproof]
    when: always
  before_script:
    - |
      if [ ! -x .tileproof/bin/tileproof ]; then
        cargo install tileproof --locked --root .tileproof \
          --git "${TILEPROOF_GIT:?set this CI/CD variable}" --rev "${TILEPROOF_REV:?set this CI/CD variable}"
      fi
    - export PATH="$PWD/.tileproof/bin:$PATH"

reachability:
  extends: .tileproof
  script:
    - tileproof verify levels.toml --html tileproof-report.html --junit tileproof-junit.xml
  artifacts:
    when: always
    expose_as: level report
    paths: [tileproof-report.html]
    reports:
      junit: tileproof-junit.xml

determinism:
  extends: .tileproof
  script:
    - tileproof hash levels.toml --lock levels.lock

performance:
  extends: .tileproof
  script:
    - tileproof bench levels.toml --baseline levels.baseline.json
