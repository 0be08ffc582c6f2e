name: Release

# A tag such as v0.1.0 publishes a release. A run by hand builds the same files and publishes nothing.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  command-line:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, platform: linux-x86_64, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, platform: macos-x86_64, target: x86_64-apple-darwin }
          - { runner: macos-latest, platform: macos-arm64, target: aarch64-apple-darwin }
          - { runner: windows-latest, platform: windows-x86_64, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      NAME: gridloom-${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      # With the C library inside, a binary runs on an older Linux, and on a Windows without the Visual C++ runtime.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/set-up
      - name: Build
        run: cargo install --locked --path crates/gridloom --target "$TARGET" --root built
      - name: Run the example
        run: built/bin/gridloom simulate
      - name: Check that the tag is the program's version
        if: github.event_name == 'push'
        run: test "$(built/bin/gridloom --version)" = "gridloom ${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          mkdir "$NAME" packed
          cp built/bin/* LICENSE README.md "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: packed/*
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/set-up
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: |
            dist/gridloom.html
            dist/gridloom-site.tar.gz
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, command-line, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gridloom* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes gridloom* SHA256SUMS
