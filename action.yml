name: Install tileproof
description: Puts a released build of the tileproof command on the PATH, after checking its checksum

inputs:
  from:
    description: >-
      The URL or folder that holds a release's archives and SHA256SUMS.
      Unless given, the release in this action's repository whose version the action has.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      env:
        FROM: ${{ inputs.from }}
        REPOSITORY: ${{ github.action_repository }}
      run: |
        version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$GITHUB_ACTION_PATH/Cargo.toml")
        from=${FROM:-$GITHUB_SERVER_URL/${REPOSITORY:-$GITHUB_REPOSITORY}/releases/download/v$version}
        bash "$GITHUB_ACTION_PATH/packaging/install" "$from" "$RUNNER_TEMP/tileproof"
        echo "$RUNNER_TEMP/tileproof" >>"$GITHUB_PATH"
