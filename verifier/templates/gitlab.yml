# The three gates for levels.toml. The last two need levels.lock and levels.baseline.json to be committed:
#
#   tileproof hash levels.toml --lock levels.lock --update
#   tileproof bench levels.toml --baseline levels.baseline.json --save
.tileproof:
  stage: test
  image: python:3.13-slim
  variables:
    # A folder that holds tileproof's wheel for this runner, or the wheel's URL with #sha256=... after it.
    # It is in the file because a project's CI/CD variables do not reach the pipelines of forks.
    TILEPROOF_WHEELS: tools
  before_script:
    - python -m pip install --no-index --find-links "$TILEPROOF_WHEELS" tileproof=={version}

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

tileproof-time:
  extends: .tileproof
  script:
    - tileproof bench levels.toml --baseline levels.baseline.json
