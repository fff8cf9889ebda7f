# Runs the Rust tests on each system. Those that need the reference data say that they were skipped.
name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      # Python, Node.js and Java run the sample solutions and the starter bots. Each runner has them.
      - run: cargo test --workspace --locked --no-fail-fast
      - if: runner.os == 'Linux'
        run: npm ci --ignore-scripts && npm test
        env:
          CHROMIUM: /usr/bin/google-chrome
